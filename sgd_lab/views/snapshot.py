"""What every view starts from."""

from dataclasses import dataclass

from sgd_lab.runs.work import Work
from sgd_lab.runs.workspace import Workspace
from sgd_lab.settings.values import Settings


@dataclass(frozen=True)
class Snapshot:
    """A page's settings at one moment, made to fit the data that they name."""

    settings: Settings
    work: Work
    data: Workspace | None = None
    missing: str = ""  # why that data is not to be had

    @property
    def workspace(self) -> Workspace:
        assert self.data, "this page has no data"
        return self.data
