"""A file that has made a dataset."""

from typing import Any

from sgd_core.data import targets
from sgd_core.data.dataset import TEST_SHARE, Task
from sgd_core.data.features import USABLE
from sgd_core.data.preparing import prepare
from sgd_core.data.reading.table import Table
from sgd_lab.runs.source import Origin, Request
from sgd_lab.runs.workspace import Workspace
from sgd_lab.text import Name, call_text

SMALL_TABLE = 30  # rows; a quarter of fewer would be too few to judge a model by
FEW_CLASSES = 12  # values of a quantity, such as a rating, that can as well be classes
CELLS = Name("CELLS.encode()")  # in the script


def choices_for(request: Request, table: Table) -> dict[str, Any]:
    """The choices that apply to this table, and the page's own default for the test share."""
    choices = dict(request.choices)
    choices.setdefault("test_share", 0.0 if len(table.columns) < SMALL_TABLE else TEST_SHARE)
    if choices.get("target") not in table.formats:
        choices = {key: value for key, value in choices.items() if key not in ("target", "task", "positive")}
    if not set(choices.get("features", ())) <= table.formats.keys():
        del choices["features"]
    return choices


def features_after_swap(table: Table, features: list[str], old_target: str, new_target: str) -> list[str]:
    """The old target joins the features if it can. Whatever was left out stays out."""
    wanted = {*features, old_target} if table.profiles[old_target].kind in USABLE else set(features)
    return [name for name in table.formats if name in wanted and name != new_target]


class Upload:
    def __init__(self, request: Request, table: Table) -> None:
        self.request, self.table, self.name = request, table, request.file.name
        self.choices = choices_for(request, table)
        self.chosen = self._prepare(self.choices)
        self._other: Workspace | None = None

    def _prepare(self, choices: dict[str, Any]) -> Workspace:
        data, file = prepare(self.table, **choices), self.request.file
        arguments = {"target": data.target_name, "task": data.task} | choices | self.request.options
        source = call_text("load_dataset", file.name if file.text is None else CELLS, **arguments)
        return Workspace(data, source, Origin(self.request, self.table))

    def workspace(self, task: Task) -> Workspace:
        """The other task has the same test share and columns, and the same target if that can serve."""
        data = self.chosen.data
        if task == data.task:
            return self.chosen
        if self._other is None:
            target = data.target_name
            profile = self.table.profiles[target]
            if not targets.suits(profile, task) or (task == "classification" and profile.distinct > FEW_CLASSES):
                target = targets.suggest_target(self.table, task)
            features = features_after_swap(self.table, data.feature_columns, data.target_name, target)
            test_share = self.choices["test_share"]
            self._other = self._prepare(
                {"target": target, "task": task, "features": features, "test_share": test_share}
            )
        return self._other
