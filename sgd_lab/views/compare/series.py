"""One value's runs, summed up over their seeds."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from sgd_core.losses import HINGE, PERCEPTRON
from sgd_core.theory.optimum import Optimum
from sgd_lab.runs.run import History, Prepared, curve
from sgd_lab.text import html_table, number, percent
from sgd_lab.views.compare.plan import Variant

NAMES = {"mse": "squared error", "objective": "objective", "error": "error", "margin_violations": "margin violations"}
SHARES = ("error", "margin_violations")


@dataclass(frozen=True)
class Series:
    variant: Variant
    position: float  # among the values compared, from 0 to 1
    runs: list[History]
    rows: Prepared

    @property
    def label(self) -> str:
        return self.variant.label

    @property
    def optimum(self) -> Optimum | None:
        return self.rows.optima.peek(self.runs[0].objective)

    @property
    def iterations(self) -> np.ndarray:
        return max((run.iterations for run in self.runs), key=lambda t: t[-1])

    @property
    def examples(self) -> np.ndarray:
        return self.iterations * self.runs[0].batch_size

    @property
    def diverged(self) -> bool:
        return sum(run.status == "diverged" for run in self.runs) > len(self.runs) / 2

    def curves(self, part: str, name: str) -> np.ndarray:
        """One row a seed. A run that ended early holds its last value."""
        values = (curve(run.test if part == "test" and run.test else run.train, name) for run in self.runs)
        return np.array(
            [np.interp(self.iterations, run.iterations, v) for run, v in zip(self.runs, values, strict=True)]
        )

    def median(self, part: str, name: str = "objective") -> np.ndarray:
        curves = self.curves(part, name)
        return np.median(curves, axis=0) if self.runs[1:] else curves[0]

    def as_one_run(self) -> History:
        train, status = {"objective": self.median("training")}, "diverged" if self.diverged else "finished"
        return replace(self.runs[0], iterations=self.iterations, train=train, status=status)


def of_whom(compared: list[Series]) -> str:
    return " of the average" if compared and all(series.runs[0].is_average for series in compared) else ""


def is_minimised(compared: list[Series], part: str, name: str) -> bool:
    """Whether this is the curve that training brings down toward the optimum."""
    is_squared = name == "mse" and all(series.runs[0].is_least_squares for series in compared)
    is_trivial = any(series.runs[0].objective.loss == PERCEPTRON for series in compared)  # w = 0 minimises it
    return part == "training" and (name == "objective" or is_squared) and not is_trivial


def have_a_margin(compared: list[Series]) -> bool:
    return all(series.runs[0].objective.loss == HINGE for series in compared)


def shown(name: str, value: float) -> str:
    return percent(value) if name in SHARES else number(value, 4)


def lowest(compared: list[Series], part: str, name: str) -> str:
    """Those that end lowest, as far as the figures on show can tell."""
    ends = {series.label: series.median(part, name)[-1] for series in compared}
    best = shown(name, min(ends.values()))
    labels = [label for label, end in ends.items() if shown(name, end) == best]
    return f"{', '.join(labels)} ({'a tie at ' if labels[1:] else ''}{best})"


def _gap(series: Series) -> str:
    if (best := series.optimum) is None:
        return "…"
    times = max(series.median("training")[-1] / max(best.value, 1e-300), 1)
    text = percent(times - 1) if times < 11 else f"{number(times)}×" if times < 1e12 else "the optimum is 0"
    return text if best.certified else f"{text} (best known)"


def table(compared: list[Series], score: str) -> str:
    first = compared[0].runs[0]
    names = dict.fromkeys(name for series in compared for name in series.runs[0].train)
    columns = [("training", name) for name in names] + ([("test", score)] if first.test else [])
    header = ["Run", *(f"{part.capitalize()} {NAMES[name]}" for part, name in columns)]
    rows = []
    for series in compared:
        finals = [shown(name, series.median(part, name)[-1]) for part, name in columns] + [_gap(series)]
        seconds = np.median([run.seconds for run in series.runs])
        cells = ["diverged"] * len(finals) if series.diverged else finals
        rows.append([series.label, *cells, f"{series.examples[-1]:,}", f"{number(1000 * seconds, 2)} ms"])
    part, caption = "test" if first.test else "training", "Every run diverged."
    if sound := [series for series in compared if not series.diverged]:
        caption = f"Lowest {part} {NAMES[score]}{of_whom(compared)}: {lowest(sound, part, score)}."
    return html_table(caption, [*header, "Gap to the optimum", "Examples seen", "Time"], rows)


def every_curve(compared: list[Series], first_seed: int) -> pd.DataFrame:
    """One row for each checkpoint of each run."""
    frames = []
    for series in compared:
        for seed, run in enumerate(series.runs, first_seed):
            where = {"run": series.label, "seed": seed, "iteration": run.iterations}
            where["examples seen"] = run.iterations * run.batch_size
            facts = {"optimum": series.optimum and series.optimum.value, "diverged": run.status == "diverged"}
            frames.append(pd.DataFrame({**where, **run.named_curves(), **facts, "run seconds": run.seconds}))
    return pd.concat(frames, ignore_index=True)
