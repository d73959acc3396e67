"""Labels and free text, and the words for a gap that are sometimes labels too."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from sgd_core.data.reading.cells import GAPS, Cells, Column, among, matches

# Each is a label where the column's others look like this: NA among EU and APAC, or - among + and ++.
_ALSO_LABELS = {"NA": r"^[A-Z]{2,5}$", "-": r"^[^\pL\pN]+$"}

_ODD_SPACING = r"[\s\xa0]{2,}|[\t\r\n\xa0]"

YES = frozenset(["yes", "y", "true", "t", "+", "pos", "positive", "ja", "oui", "si", "sí", "sim", "да", "是"])
NO = frozenset(
    ["no", "n", "false", "f", "-", "−", "–", "neg", "negative", "nein", "nee", "nej", "non", "não", "нет", "否"]
)


@dataclass(frozen=True)
class Labels:
    """How a column's cells are read as labels."""

    noun: ClassVar = "label"
    gaps: frozenset[str] = GAPS
    is_declared: bool = False  # by the file, whose every spelling is then a label of its own

    def parse(self, cells: Cells) -> tuple[pd.Series, int]:
        """Each row's label, and the number of rows whose spelling gave way to a commoner one in another case."""
        spellings = pd.Series(pc.replace_substring_regex(cells.distinct, _ODD_SPACING, " "), dtype="str")
        spellings = merged = spellings.mask(among(cells.distinct, self.gaps))
        if not self.is_declared:
            groups = pd.factorize(spellings.str.lower(), use_na_sentinel=False)[0]
            by_count = np.argsort(-cells.counts, kind="stable")
            commonest = by_count[np.unique(groups[by_count], return_index=True)[1]][groups]
            merged = spellings.take(commonest).reset_index(drop=True)
        respelled = cells.counts[(merged != spellings) & spellings.notna()].sum()
        return merged.take(cells.codes).reset_index(drop=True), int(respelled)

    def read(self, column: Column) -> pd.Series:
        return self.parse(Cells.of(column))[0]


def gap_words_in(cells: Cells) -> dict[str, bool]:
    """The words here that could be a gap or a label, and whether each looks like a label."""
    others = cells.distinct.filter(~among(cells.distinct, GAPS))
    verdicts = {}
    for word, shape in _ALSO_LABELS.items():
        if pc.any(pc.equal(cells.distinct, word)).as_py() and len(others):
            alike = matches(others, shape).mean() > 0.5 and not (word == "NA" and among(others, YES | NO).all())
            verdicts[word] = bool(alike or len(others) == 1)  # one label alone would tell no rows apart
    return verdicts
