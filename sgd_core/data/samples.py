"""The small real datasets in `data/`, whose README gives their sources and licences."""

from pathlib import Path

from sgd_core.data.dataset import Dataset, Task
from sgd_core.data.preparing import prepare
from sgd_core.data.reading.table import read_table

_PACKAGE = Path(__file__).parents[1]
FOLDER = _PACKAGE / "bundled/data" if (_PACKAGE / "bundled").exists() else _PACKAGE.parent / "data"

TARGETS: dict[str, dict[Task, str]] = {
    "penguins": {"regression": "body mass (g)", "classification": "species"},
    "auto_mpg": {"regression": "miles per gallon"},
    "concrete": {"regression": "strength (MPa)"},
    "breast_cancer": {"classification": "diagnosis"},
}


def load_sample(name: str, task: Task | None = None) -> Dataset:
    """One of `TARGETS`, with every other numeric column as a feature."""
    if name not in TARGETS:
        raise ValueError(f"There is no sample {name!r}; choose from {', '.join(TARGETS)}.")
    task = task or next(iter(TARGETS[name]))
    if task not in TARGETS[name]:
        raise ValueError(f"The {name} sample has no {task} target.")
    table = read_table(FOLDER / f"{name}.csv", encoding="utf-8", separator=",", header=1)
    return prepare(table, TARGETS[name][task], task, list(table.frame.select_dtypes("number")))
