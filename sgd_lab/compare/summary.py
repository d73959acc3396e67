"""One value's runs, summed up over their seeds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sgd_core.theory.optimum import Optimum
from sgd_lab.compare.sweep import Outcome
from sgd_lab.text import html_table, number, percent

NAMES = {"mse": "loss", "objective": "objective", "error": "error", "margin_violations": "margin violations"}
SHARES = ("error", "margin_violations")


@dataclass(frozen=True)
class Result:
    value: Any
    label: str
    position: float  # among the values compared, from 0 to 1
    runs: list[Outcome]
    optimum: Optimum | None

    @property
    def iterations(self) -> np.ndarray:
        return max((run.iterations for run in self.runs), key=lambda t: t[-1])

    @property
    def examples(self) -> np.ndarray:
        return self.iterations * self.runs[0].batch_size

    @property
    def diverged(self) -> bool:
        return sum(run.diverged for run in self.runs) > len(self.runs) / 2

    @property
    def is_regression(self) -> bool:
        return "mse" in self.runs[0].curves["training"]

    def curves(self, part: str, name: str) -> np.ndarray:
        """One row a seed. A run that ended early holds its last value."""
        t = self.iterations
        return np.array([np.interp(t, run.iterations, run.curve(part, name)) for run in self.runs])

    def median(self, part: str, name: str) -> np.ndarray:
        return np.median(self.curves(part, name), axis=0) if self.runs[1:] else self.runs[0].curve(part, name)

    @property
    def held_out(self) -> float:
        return np.inf if self.diverged else self.median("test", "mse" if self.is_regression else "error")[-1]

    @property
    def gap(self) -> float | None:
        """How far above the optimum the run ends, relative to it."""
        if self.optimum is None:
            return None
        final = self.median("training", "mse" if self.is_regression else "objective")[-1]
        return max(final / max(self.optimum.value, 1e-300) - 1, 0)


def shown(name: str, value: float) -> str:
    return percent(value) if name in SHARES else number(value, 4)


def _gap_text(result: Result) -> str:
    if result.gap is None or result.optimum is None:
        return "…"
    text = percent(result.gap) if result.gap < 10 else f"{number(result.gap + 1)}×"
    return text if result.optimum.certified else f"{text} (best known)"


def table(results: list[Result]) -> str:
    parts = results[0].runs[0].curves
    columns = [("training", name) for name in parts["training"]]
    columns += [("test", "mse" if results[0].is_regression else "error")] * ("test" in parts)
    header = [
        "Run",
        *(f"{part.capitalize()} {NAMES[name]}" for part, name in columns),
        "Gap to the optimum",
        "Examples seen",
        "Time",
    ]
    rows = []
    for result in results:
        finals = [shown(name, result.median(part, name)[-1]) for part, name in columns] + [_gap_text(result)]
        seconds = np.median([run.seconds for run in result.runs])
        cells = ["diverged"] * len(finals) if result.diverged else finals
        rows.append([result.label, *cells, f"{result.examples[-1]:,}", f"{number(1000 * seconds, 2)} ms"])
    best = min(results, key=lambda result: result.held_out)
    caption = f"Best on the {'held-out' if 'test' in parts else 'training'} rows: {best.label}."
    return html_table("Every run diverged." if best.diverged else caption, header, rows)


def every_curve(results: list[Result], first_seed: int) -> pd.DataFrame:
    """One row for each checkpoint of each run."""
    frames = []
    for result in results:
        for seed, run in enumerate(result.runs, first_seed):
            curves = {f"{part} {name}": curve for part, named in run.curves.items() for name, curve in named.items()}
            where = {"run": result.label, "seed": seed, "iteration": run.iterations}
            facts = {
                "optimum": result.optimum and result.optimum.value,
                "diverged": run.diverged,
                "run seconds": run.seconds,
            }
            frames.append(pd.DataFrame({**where, "examples seen": run.iterations * run.batch_size, **curves, **facts}))
    return pd.concat(frames, ignore_index=True)
