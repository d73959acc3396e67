"""One page's settings. They never change: each change makes new ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from sgd_lab.settings.specs import Table
from sgd_lab.settings.table import COMPARE_TABLES, TABLES


@dataclass(frozen=True)
class Settings:
    """A value is what the visitor chose, else what suits the data, else the table's default."""

    page: str
    chosen: Mapping[str, Any] = field(default_factory=dict)
    notices: tuple[str, ...] = ()  # about the last change
    suited: Mapping[str, Any] = field(default_factory=dict)
    n_features: int | None = None  # None until the data is known
    n_rows: int = 1

    @property
    def model(self) -> str:
        return self.chosen.get("model", "regression") if self.page == "compare" else self.page

    @property
    def table(self) -> Table:
        return COMPARE_TABLES[self.model] if self.page == "compare" else TABLES[self.page]

    def __getitem__(self, key: str) -> Any:
        return self.chosen[key] if key in self.chosen else self.unchosen(key)

    def unchosen(self, key: str) -> Any:
        return self.suited.get(key, self.table[key].default)

    def get(self, key: str) -> Any:
        """None for a setting that this page does not have."""
        return self[key] if key in self.table else None

    def about(self, *subjects: str) -> dict[str, Any]:
        return {key: self[key] for key, setting in self.table.items() if setting.about in subjects}

    def applies(self, key: str) -> bool:
        return key in self.table and self.table[key].applies(self)

    def shows(self, control: str) -> bool:
        return not self["present"] or control in self["show"]

    def following(self, *keys: str) -> list[str]:
        changed, table = set(keys), self.table
        return [key for key in self.chosen if not changed.isdisjoint(table[key].follows)]

    def choose(self, **values: Any) -> "Settings":
        """With these values, and without those that follow them."""
        changed = [key for key, value in values.items() if value != self.get(key)]
        result = replace(self, chosen={**self.without(*self.following(*changed)).chosen, **values}, notices=())
        return result.without(*(result.chosen.keys() - result.table.keys()))  # another model has other settings

    def read(self, texts: Mapping[str, str]) -> "Settings":
        """Choose values as a link or a slider spells them. A bad one is left out, with a notice."""
        if "model" in texts and len(texts) > 1:  # it decides which other settings there are
            first = self.read({"model": texts["model"]})
            return first.read({key: text for key, text in texts.items() if key != "model"}).noting(*first.notices)
        values, notices = {}, []
        for key in filter(self.table.__contains__, texts):
            try:
                values[key] = self.table[key].parse(texts[key])
            except ValueError as error:
                notices.append(f"Ignored {key} = “{texts[key][:30]}”: it must be {error}.")
        return self.choose(**values).noting(*notices)

    def noting(self, *notices: str) -> "Settings":
        return replace(self, notices=(*self.notices, *notices))

    def saying(self, *notices: str) -> "Settings":
        """With only these notices."""
        return replace(self, notices=notices)

    def without(self, *keys: str) -> "Settings":
        return replace(self, chosen={key: value for key, value in self.chosen.items() if key not in keys})

    def only(self, *subjects: str) -> "Settings":
        """With no choices but those about these subjects."""
        return replace(self, notices=()).without(*(self.table.keys() - self.about(*subjects).keys()))

    def suiting(self, **values: Any) -> "Settings":
        return replace(self, suited={**self.suited, **values})

    def link(self) -> dict[str, str]:
        """While the data is missing, nobody can say what would suit it, so the link states only the choices."""
        link = {}
        for key, setting in self.table.items():
            is_usual = self[key] == setting.default and self[key] == self.unchosen(key)
            is_stated = {"always": self.applies(key), "if changed": not is_usual, "never": False}[setting.in_link]
            if is_stated and (self.n_features or key in self.chosen):
                link[key] = setting.format(self[key])
        return link
