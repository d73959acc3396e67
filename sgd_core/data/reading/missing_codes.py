"""Numbers that stand for a gap, such as −999."""

import re
from collections import Counter

import numpy as np

from sgd_core.data.reading.options import Reading, counted, listed

_NINES = re.compile(r"-?9+(\.9+)?|-1")
_HUNDREDS = re.compile(r"-[1-9]00+")


def _stands_apart(code: float, others: np.ndarray) -> bool:
    """Whether no measurement in this column comes near the code."""
    if not len(others):
        return True
    if code > 0:
        return bool(code >= 99 and code > 5 * np.abs(others).max())
    return bool(others.min() > max(code / 4, code + 5))


def _without(values: np.ndarray, code: float) -> np.ndarray:
    return values[(values != code) & ~np.isnan(values)]


def _suspect(values: np.ndarray) -> tuple[float, bool] | None:
    """A round extreme that stands apart, and whether this column alone makes it plain that it is a code."""
    for code in (float(np.fmin.reduce(values, initial=0)), float(np.fmax.reduce(values, initial=0))):
        is_nines = bool(_NINES.fullmatch(f"{code:.12g}"))
        if not is_nines and not _HUNDREDS.fullmatch(f"{code:.12g}"):
            continue
        others = _without(values, code)
        repeats = np.count_nonzero(values == code) > 1 or (is_nines and (code <= -99 or code >= 9999))
        if repeats and len(np.unique(others[:1000])) >= 3 and _stands_apart(code, others):
            if code > 0:  # 999 may be a price like 199, or say "never" in most rows
                return code, np.mean(others % 10 == 9) < 0.5 and len(others) > len(values) / 2
            return code, is_nines or others.min() - code > np.ptp(others)
    return None


def find_gap_codes(columns: dict[str, np.ndarray], reading: Reading) -> dict[str, tuple[float, ...]]:
    """The codes that are gaps in each column, whether or not it holds one yet."""
    suspects = {name: suspect for name, values in columns.items() if (suspect := _suspect(values))}
    uses = Counter(code for code, _ in suspects.values())
    result: dict[str, tuple[float, ...]] = {}
    for code in uses:
        is_plain = uses[code] > 1 or (code, True) in suspects.values()
        is_gap = is_plain if reading.missing_codes is None else reading.missing_codes
        reading.found["missing_codes"] = is_gap
        apart = [name for name, values in columns.items() if _stands_apart(code, _without(values, code))]
        counts = {name: count for name in apart if (count := int((columns[name] == code).sum()))}
        reading.doubt(
            "missing_codes",
            f"{code:.12g} looks like a code for a gap, in {counted(sum(counts.values()), 'cell')} of "
            f"{listed(list(counts))}; it was read as {'a gap' if is_gap else 'a number'}.",
        )
        if is_gap:
            result |= {name: (*result.get(name, ()), code) for name in apart}
    return result
