"""What to say about new values that the model cannot take as they are."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from sgd_core.data.reading.cells import Cells, Column, as_text
from sgd_core.data.reading.options import quoted
from sgd_core.data.steps import Category, Quantity, Step

Cause = Literal["blank", "unreadable", "unseen", "far out", "in doubt"]


@dataclass(frozen=True)
class Caveat:
    column: str
    cause: Cause
    rows: np.ndarray  # true for each row that it is about
    text: str


def _findings(step: Step, column: Column, values: pd.Series) -> list[tuple[Cause, np.ndarray, str]]:
    unknown = step.unknown(values)
    if not isinstance(step, Quantity):
        blank = values.isna().to_numpy()
        unseen = "is new or rare" if isinstance(step, Category) else "has no word that training saw"
        return [
            ("blank", blank & unknown, f"is blank, so {step.stand_in}"),
            ("blank", blank & ~unknown, "is blank, and counts like the blank ones in training"),
            ("unseen", unknown & ~blank, f"{unseen}, so {step.stand_in}"),
        ]
    is_gap = np.zeros_like(unknown)
    if unknown.any():
        cells = Cells.of(column.filter(unknown))
        is_gap[unknown] = step.format.gaps_among(cells)[cells.codes]
    numbers, reach = step.numbers(values), step.high - step.low
    extent = f"{step.write(step.low)} to {step.write(step.high)}"
    is_far = (numbers < step.low - reach) | (numbers > step.high + reach)
    return [
        ("blank", unknown & is_gap, f"is blank, so {step.stand_in}"),
        (
            "unreadable",
            unknown & ~is_gap,
            f"is not clearly a {step.format.noun} like those in training, so {step.stand_in}",
        ),
        ("far out", is_far, f"is far outside the training rows' range, {extent}"),
        (
            "in doubt",
            step.format.in_doubt(column),
            "was read as in training, but this file seems to write it another way",
        ),
    ]


def caveats_of(steps: dict[str, Step], columns: dict[str, Column], values: dict[str, pd.Series]) -> list[Caveat]:
    """`columns` are the cells as they were written, and `values` what was read from them."""
    caveats = []
    for name, step in steps.items():
        for cause, rows, finding in _findings(step, columns[name], values[name]):
            if rows.any():
                example = as_text(columns[name][int(rows.argmax()) :][:1])[0].as_py().strip()
                where = f" in {rows.sum():,} of {len(rows):,} rows" if len(rows) > 1 else ""
                shown = f" ({quoted(example)})" if example else ""
                caveats.append(Caveat(name, cause, rows, f"{quoted(name)}{shown}{where} {finding}."))
    return caveats
