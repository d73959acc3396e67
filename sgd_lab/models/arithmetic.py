"""What the "This step" panels share."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from sgd_lab.charts.scene import Chart
from sgd_lab.runs.run import Run
from sgd_lab.text import number

ROWS_SHOWN = 256
FEATURES_SHOWN = 3


@dataclass(frozen=True)
class Arithmetic:
    table: str  # of the batch, in HTML
    equations: list[str]  # in LaTeX, a line each
    chart: Chart | None = None  # to take the last curve's place on the stage


def tex(value: float) -> str:
    r"""Four digits: enough to follow on a calculator. Thousands get a thin space, as commas part a vector's entries.

    >>> tex(-0.5), tex(1.5e-7), tex(12345.6)
    ('-0.5', '1.5 \\cdot 10^{-7}', '12\\,346')
    """
    text = number(value if abs(value) > 1e-14 else 0, 4).replace("−", "-").replace(",", r"\,")
    return re.sub(r"e(-?\d+)", r" \\cdot 10^{\1}", text)


def factor(value: float) -> str:
    """A number that follows an operator."""
    return f"({tex(value)})" if tex(value).startswith("-") else tex(value)


def vector(values: np.ndarray, places: list[int]) -> str:
    """The entries at these places, with dots if there are others."""
    entries = [tex(values[j]) for j in places] + ([r"\ldots"] if len(places) < len(values) - 1 else [])
    return "(" + r",\allowbreak\ ".join(entries) + ")"


def memories(m: Any, s: Any, write: Callable[[Any], str] = tex) -> str:
    """Those that a rule keeps, to go before its update."""
    return "".join(rf"{name} = {write(value)}, \quad " for name, value in (("m", m), ("s", s)) if np.any(value))


def places_shown(before: np.ndarray, after: np.ndarray) -> list[int]:
    """Every feature if there are few, or else those whose weights moved most."""
    moves = np.abs(after - before)[:-1]
    return sorted(np.argpartition(-moves, min(FEATURES_SHOWN, len(moves)) - 1)[:FEATURES_SHOWN].tolist())


def batch_caption(run: Run, t: int) -> str:
    size = run.batch_size
    rows = f"all {size:,} rows" if size == run.rows.train.n_rows else f"a batch of {size:,}"
    shown = f" (the first {ROWS_SHOWN} are shown)" if size > ROWS_SHOWN else ""
    scaling = run.rows.train.scaling
    units = (
        "" if scaling.is_identity else f", with {'standardised' if scaling.rotation is None else 'whitened'} features"
    )
    weighted = " In the sums, each row has a weight." if run.rows.train.costs.size else ""
    return f"Step {t:,} looks at {rows}{shown}{units}.{weighted}"
