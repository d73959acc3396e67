"""The unit that a column of quantities is counted in, and how others convert to it."""

from collections import Counter

_MULTIPLES = {"": 1, "k": 1e3, "M": 1e6, "m": 1e6, "million": 1e6, "B": 1e9, "bn": 1e9, "billion": 1e9}
_MULTIPLES |= {"lakh": 1e5, "lac": 1e5, "crore": 1e7, "cr": 1e7}
SECONDS = {"ms": 1e-3, "s": 1, "sec": 1, "second": 1, "m": 60, "min": 60, "minute": 60, "h": 3600, "hr": 3600}
SECONDS |= {"hour": 3600, "d": 86_400, "day": 86_400, "week": 604_800, "month": 2_629_800}
SECONDS |= {"yr": 31_557_600, "year": 31_557_600}
_FAMILIES: tuple[dict[str, float], ...] = (
    {"mm": 1e-3, "cm": 0.01, "m": 1, "km": 1e3, "in": 0.0254, "ft": 0.3048, "mi": 1609.344, "mile": 1609.344},
    {"mg": 1e-3, "g": 1, "kg": 1e3, "oz": 28.349523125, "lb": 453.59237},
    {"ml": 1, "cc": 1, "cl": 10, "l": 1e3},
    {"m²": 1, "m2": 1, "sqm": 1, "sqft": 0.09290304},
    {"kb": 1, "mb": 2**10, "gb": 2**20, "tb": 2**30},
    {"hz": 1, "khz": 1e3, "mhz": 1e6, "ghz": 1e9},
    SECONDS,
    _MULTIPLES,
)


def unit_key(unit: str) -> str:
    """The same for two spellings of a unit. A lone M or B keeps its case: those are millions and billions."""
    key = unit.replace(" ", "").replace(".", "")
    if key in ("M", "B"):
        return key
    return key.lower().removesuffix("s") if len(key) > 2 else key.lower()


def choose_unit(written: Counter[str]) -> tuple[str, dict[str, float]]:
    """From the number of cells in each unit, the column's own unit and what 1 of each readable unit comes to in it.

    >>> unit, factors = choose_unit(Counter({"GB": 9, "TB": 2}))
    >>> unit, factors["tb"], factors[""]
    ('GB', 1024.0, 1.0)
    """
    counts: Counter[str] = Counter()
    for spelling, count in written.items():
        counts[unit_key(spelling)] += count
    named = [key for key, _ in counts.most_common() if key]
    if not named:
        return "", {"": 1.0}
    key = named[0]
    unit = next(spelling for spelling, _ in written.most_common() if unit_key(spelling) == key)
    family = max(_FAMILIES, key=lambda family: (key in family, sum(other in family for other in named)))
    # Any word may be a unit, but only if most cells have it. One “150k” among years is a slip.
    if key not in family or (family is _MULTIPLES and counts[""] > 0.98 * counts.total()):
        return (unit, {key: 1.0, "": 1.0}) if counts[key] > counts.total() / 2 else ("", {"": 1.0})
    if family is _MULTIPLES and len(counts) > 1:
        unit = key = ""
    return unit, {other: size / family[key] for other, size in family.items()} | {"": 1.0}
