"""The lines of an ARFF file, as Weka's specification defines them. Each fault is a ValueError that names it."""

import re
from dataclasses import dataclass

from sgd_core.data.reading.options import counted, quoted

# Commas, spaces and tabs all separate. A % outside quotes starts a comment.
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|%.*|[{}'"]|[^\s,{}%'"][^\s,{}%]*""", re.DOTALL)
_NEEDS_CARE = re.compile(r"""[{}'"%]""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}

# Java's date letters, by their shortest run, as `strptime` spells them.
_DATE_LETTERS = {"yyy": "%Y", "yy": "%y", "y": "%Y", "MMMM": "%B", "MMM": "%b", "M": "%m", "d": "%d", "D": "%j"}
_DATE_LETTERS |= {"EEEE": "%A", "E": "%a", "H": "%H", "h": "%I", "m": "%M", "s": "%S", "S": "%f", "a": "%p"}
_DATE_LETTERS |= {"Z": "%z", "X": "%z", "z": "%Z"}


@dataclass(frozen=True)
class Attribute:
    name: str
    kind: str  # numeric, nominal, string or date
    labels: tuple[str, ...] = ()
    pattern: str | None = None


def tokens(line: str) -> list[str]:
    """Still in their quotes, so that '?' and '{' differ from ? and {."""
    if not _NEEDS_CARE.search(line):
        return line.replace(",", " ").split()
    found = _TOKEN.findall(line)
    if "'" in found or '"' in found:
        raise ValueError("a quote is not closed")
    return found[:-1] if found[-1].startswith("%") else found


def unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])


def _strptime_pattern(java: str) -> str:
    """
    >>> _strptime_pattern("dd/MM/yyyy'T'HH:mm")
    '%d/%m/%YT%H:%M'
    """

    def translate(match: re.Match[str]) -> str:
        if match[0].startswith("'"):
            return match[0][1:-1] or "'"
        if code := next((code for run, code in _DATE_LETTERS.items() if match[0].startswith(run)), None):
            return code
        raise ValueError(f"the date format has {quoted(match[0])}, which cannot be read")

    return re.sub(r"'[^']*'|([A-Za-z])\1*", translate, java.replace("%", "%%"))


def attribute(words: list[str]) -> Attribute:
    """From the words after @attribute. A range after a numeric type is ignored, as Weka ignores it."""
    if len(words) < 2:
        raise ValueError("an attribute needs a name and a type")
    name, kind = unquoted(words[0]), words[1].lower()
    if kind == "{":
        if "}" not in words:
            raise ValueError("the list of labels has no closing }")
        return Attribute(name, "nominal", tuple(map(unquoted, words[2 : words.index("}")])))
    if kind == "date":
        return Attribute(name, kind, pattern=_strptime_pattern(unquoted(words[2])) if words[2:] else None)
    if kind == "string":
        return Attribute(name, kind)
    if re.match(r"(numeric|real|integer)\b", kind):
        return Attribute(name, "numeric")
    raise ValueError(f"attributes of the type {quoted(words[1])} cannot be read")


def without_weight(words: list[str]) -> tuple[list[str], float]:
    """A row's own words, and the weight that may follow them in braces."""
    if len(words) > 3 and words[-3] == "{" and words[-1] == "}":
        return words[:-3], float(words[-2])
    return words, 1.0


def dense_row(words: list[str], width: int) -> list[str]:
    if len(words) != width:
        raise ValueError(f"it has {counted(len(words), 'value')}, but there are {counted(width, 'attribute')}")
    return words


def sparse_row(words: list[str], width: int) -> tuple[list[int], list[str]]:
    """The positions and values in a row such as {1 X, 3 Y}."""
    if words[-1] != "}" or len(words) % 2 or not all(word.isdecimal() for word in words[1:-1:2]):
        raise ValueError("a sparse row needs pairs of a position and a value, in braces")
    positions = list(map(int, words[1:-1:2]))
    if max(positions, default=0) >= width or len(set(positions)) < len(positions):
        raise ValueError(f"each position must be from 0 to {width - 1:,}, and stand once")
    return positions, words[2:-1:2]
