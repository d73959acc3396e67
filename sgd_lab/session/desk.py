"""Everything of a visitor's own that the server holds, and the one way to change it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from sgd_core import DataError, read_table
from sgd_core.data.dataset import Task
from sgd_core.data.reading.sources import sheet_names
from sgd_core.data.reading.table import Table
from sgd_lab.memo import Memo
from sgd_lab.runs.source import File, Request
from sgd_lab.runs.workspace import Workspace
from sgd_lab.session.upload import Upload


@dataclass(eq=False)
class Draft:
    """The latest request, and how far it got."""

    request: Request
    table: Table | None = None
    sheets: list[str] = field(default_factory=list)
    error: str = ""
    is_settled: bool = False


@dataclass
class ToPredict:
    """What a visitor gave the Predict tab."""

    typed: dict[str, str] = field(default_factory=dict)  # by column
    file: File | None = None
    sheet: str | None = None
    reading: Memo = field(default_factory=lambda: Memo(1))  # of the file, so that a slider only has to predict

    def take(self, file: File | None) -> None:
        self.file, self.sheet, self.reading = file, None, Memo(1)


class Desk:
    """A draft that fails changes nothing: the last upload stays in use."""

    def __init__(self, on_new_upload: Callable[[], None]) -> None:
        self._on_new_upload = on_new_upload
        self.to_predict = ToPredict()
        self.draft: Draft | None = None
        self.upload: Upload | None = None
        self._good_draft: Draft | None = None

    def ask(self, request: Request) -> None:
        """A table is read again only if the file or its options have changed."""
        known = (draft for draft in (self.draft, self._good_draft) if draft and draft.request.file is request.file)
        same = next((draft for draft in known if draft.request.options == request.options), None)
        self.draft = Draft(request, same.table, same.sheets) if same else Draft(request)

    def settle(self, progress: Callable[[float, str], object]) -> None:
        if not (draft := self.draft) or draft.is_settled:
            return
        file, options = draft.request.file, draft.request.options
        try:
            if draft.table is None:
                draft.sheets = sheet_names(file.content)
                draft.table = read_table(
                    file.content, **options, progress=lambda done: progress(0.8 * done, "Reading…")
                )
            progress(0.8, "Preparing…")
            upload = Upload(draft.request, draft.table)
            if self.upload:  # a first upload may be the one that a link's settings are for
                self._on_new_upload()
            self.upload, self._good_draft = upload, draft
        except DataError as error:
            draft.error = str(error)
        draft.is_settled = True

    def go_back(self) -> None:
        self.draft = self._good_draft

    def remove(self, file: File) -> None:
        if self.upload and self.upload.request.file is file:
            self.upload = self._good_draft = None
            self._on_new_upload()
            self.to_predict = ToPredict()
        self.go_back()

    def workspace(self, task: Task) -> Workspace:
        if not (upload := self.upload):
            raise DataError(
                "These settings are for an uploaded file, which is not here: a link does not carry the file, "
                "and a reload or Remove forgets it. Upload it again, or choose another dataset."
            )
        return upload.workspace(task)
