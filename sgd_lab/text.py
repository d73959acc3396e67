"""Numbers and users' text, made fit to show."""

import html
import re
from collections.abc import Iterable, Sequence


def number(value: float, digits: int = 3) -> str:
    """Rounded for people.

    >>> [number(x) for x in (0.012345, 1234567.8, 2.0, -3e-7, 999.9)]
    ['0.0123', '1,234,568', '2', '−3e−7', '1,000']
    """
    if 10**digits - 0.5 <= abs(value) < 1e9:
        text = f"{value:,.0f}"
    else:
        text = re.sub(r"e\+?(-?)0*", r"e\1", f"{value + 0.0:.{digits}g}")
    return text.replace("-", "−")


def percent(share: float) -> str:
    return f"{share:.1%}" if share < 0.9995 else f"{number(100 * share)}%"


def literal(text: object) -> str:
    """Markdown that shows `text` as it is.

    Streamlit finds links and emoji after escapes are resolved, so an invisible joiner breaks those up too.
    """
    one_line = re.sub(
        r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[<-])(?=[->])", "\u2060", " ".join(str(text).split()), flags=re.I
    )
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", one_line)


def html_table(caption: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """For `st.html`: far lighter to redraw during a drag than a data grid or Markdown. All text stays text."""

    names = list(map(html.escape, header))

    def line(cells: Sequence[object]) -> str:
        """On a phone, a wide table becomes a list, in which each cell needs its column's name."""
        named = (
            f'<td data-name="{name}">{html.escape(str(cell))}</td>' for name, cell in zip(names, cells, strict=True)
        )
        return f"<tr>{''.join(named)}</tr>"

    table = f"<table><tr>{''.join(f'<th>{name}</th>' for name in names)}</tr>{''.join(map(line, rows))}</table>"
    return f'<div class="figures"><p>{html.escape(caption)}</p><div tabindex="0">{table}</div></div>'


class Name(str):
    """An argument that is code of ours, and so stands in a call without quotes."""

    def __repr__(self) -> str:
        return str(self)


def call_text(name: str, *arguments: object, **options: object) -> str:
    """Python source for a call. `repr` keeps users' text inside its quotes, whatever it holds."""
    parts = [*map(repr, arguments), *(f"{key}={value!r}" for key, value in options.items())]
    if len(line := f"{name}({', '.join(parts)})") <= 70:
        return line
    return f"{name}(\n" + "".join(f"    {part},\n" for part in parts) + ")"


def distance_above(value: float, best: float, name: str) -> str:
    """How a loss compares with the lowest possible, in words.

    >>> distance_above(1.05, 1, "optimum"), distance_above(30, 2, "best known")
    ('5.0% above the optimum', 'at 15 times the best known')
    """
    if value > 1e4 * best:
        return f"at {number(value)}, where the {name} is {number(best)}"
    if value > 2 * best:
        return f"at {number(value / best)} times the {name}"
    return f"{percent(value / best - 1)} above the {name}" if value > 1.001 * best else f"within 0.1% of the {name}"
