"""Numbers that stand for a gap, such as −999."""

import re

import numpy as np

from sgd_core.data.reading.options import Reading, counted, listed

_NINES = re.compile(r"-99+(\.9+)?")


def _code(values: np.ndarray) -> float | None:
    """A round negative number far below all the others, of which there are enough to tell."""
    lowest = np.fmin.reduce(values, initial=0)
    if lowest > -99 or not (lowest % 100 == 0 or _NINES.fullmatch(f"{lowest:.12g}")):
        return None
    others = values[values > lowest]
    repeats = len(others) + np.isnan(values).sum() < len(values) - 1 or _NINES.fullmatch(f"{lowest:.12g}")
    return float(lowest) if len(np.unique(others[:1000])) >= 20 and repeats and others.min() > lowest / 4 else None


def blank_out_codes(columns: dict[str, np.ndarray], reading: Reading) -> dict[str, np.ndarray]:
    """The columns that change. Unless told, only a code made of nines is taken for a gap."""
    codes = {name: code for name, values in columns.items() if (code := _code(values))}
    if not codes:
        return {}
    are_gaps = reading.missing_codes
    if are_gaps is None:
        are_gaps = all(_NINES.fullmatch(f"{code:.12g}") for code in codes.values())
    reading.found["missing_codes"] = are_gaps
    cells = counted(sum(int((columns[name] == code).sum()) for name, code in codes.items()), "cell")
    text = f"{next(iter(codes.values())):.12g} looks like a code for a gap, in {cells} of {listed(list(codes))}"
    text += f"; it was read as {'a gap' if are_gaps else 'a number'}."
    if reading.missing_codes is None:
        reading.doubts["missing_codes"] = text
    else:
        reading.notes.append(text)
    return {name: np.where(columns[name] == code, np.nan, columns[name]) for name, code in codes.items() if are_gaps}
