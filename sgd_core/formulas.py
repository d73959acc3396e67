"""A function of x, or of x and y, as people write it. The grammar is the whitelist, and nothing is ever executed."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args
from lark.exceptions import VisitError

from sgd_core.landscapes import Landscape

MAX_LENGTH = 120
MAX_POWER = 20
ZOOMS = (1, 3, 10, 100)  # the view is the closest of these that holds a minimum

# Each function, beside its derivative.
FUNCTIONS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "sin": (np.sin, np.cos),
    "cos": (np.cos, lambda u: -np.sin(u)),
    "tanh": (np.tanh, lambda u: 1 - np.tanh(u) ** 2),
    "tan": (np.tan, lambda u: 1 + np.tan(u) ** 2),
    "exp": (np.exp, np.exp),
    "log": (np.log, lambda u: 1 / u),
    "ln": (np.log, lambda u: 1 / u),
    "sqrt": (np.sqrt, lambda u: 0.5 / np.sqrt(u)),
    "abs": (np.abs, np.sign),
}
_SPELLINGS = str.maketrans("−–·×,[]{}", "--**.()()")

_GRAMMAR = rf"""
?start: _NAMING? sum
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" signed -> divide | product factor -> multiply
?signed: factor | number | number raised -> power | "-" signed -> negate | "+" signed
?factor: atom | atom raised -> power
?raised: _CARET signed | SUPERSCRIPT -> superscript
?atom: NAME -> name | "(" sum ")" -> group | FUNCTION "(" sum ")" -> call | "⟦" sum "⟧" -> bars
number: NUMBER
_NAMING.3: /^\s*(f\s*(\([xy. ]*\))?|[yz])\s*=/
FUNCTION.2: /{"|".join(FUNCTIONS)}/
NAME: /pi|[xyeπ]/
NUMBER: /([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?/
SUPERSCRIPT: /[²³⁴⁵⁶⁷⁸⁹]/
_CARET.2: /\^|\*\*/
%ignore /\s+/
"""


class Term(NamedTuple):
    """A part of a formula."""

    tex: str
    at: Callable[[np.ndarray], tuple[Any, Any]]  # from a point to the value there, and the gradient
    variables: frozenset[str] = frozenset()
    inside: str = ""  # its brackets, where a fraction bar or an exponent makes them needless

    @property
    def bare(self) -> str:
        return self.inside or self.tex


def _constant(tex: str, value: float) -> Term:
    return Term(tex, lambda p: (np.float64(value), 0.0))


def _joined(tex: str, a: Term, b: Term, rule: Callable[..., tuple[Any, Any]]) -> Term:
    """`rule` takes u, du, v and dv."""
    return Term(tex, lambda p: rule(*a.at(p), *b.at(p)), a.variables | b.variables)


@v_args(inline=True)
class _Terms(Transformer[Token, Term]):
    """One method for each rule of the grammar, with its rule of differentiation."""

    def number(self, text: str) -> Term:
        return _constant(re.sub(r"e\+?(.*)", r"{\\cdot}10^{\1}", text), float(text))

    def superscript(self, text: str) -> Term:
        return self.number(str("²³⁴⁵⁶⁷⁸⁹".index(text) + 2))

    def name(self, text: str) -> Term:
        if text not in ("x", "y"):
            return _constant("e", np.e) if text == "e" else _constant(r"\pi", np.pi)
        axis = "xy".index(text)
        return Term(text, lambda p: (p[axis], np.eye(len(p))[axis].reshape(-1, *[1] * (p.ndim - 1))), frozenset(text))

    def group(self, a: Term) -> Term:
        return a._replace(tex=f"({a.tex})", inside=a.tex)

    def negate(self, a: Term) -> Term:
        return self.subtract(_constant("", 0), a)

    def add(self, a: Term, b: Term) -> Term:
        return _joined(f"{a.tex} + {b.tex}", a, b, lambda u, du, v, dv: (u + v, du + dv))

    def subtract(self, a: Term, b: Term) -> Term:
        return _joined(f"{a.tex} - {b.tex}", a, b, lambda u, du, v, dv: (u - v, du - dv))

    def multiply(self, a: Term, b: Term) -> Term:
        sign = r" \cdot " if re.match(r"[{ ]*(\\frac|[-\d.])", b.tex) else r"\,"
        return _joined(f"{a.tex}{sign}{b.tex}", a, b, lambda u, du, v, dv: (u * v, du * v + u * dv))

    def divide(self, a: Term, b: Term) -> Term:
        return _joined(rf"\frac{{{a.bare}}}{{{b.bare}}}", a, b, lambda u, du, v, dv: (u / v, (du - u / v * dv) / v))

    def power(self, a: Term, b: Term) -> Term:
        tex = f"{{{a.tex}}}^{{{b.bare}}}"
        if b.variables:
            return _joined(tex, a, b, lambda u, du, v, dv: (u**v, u**v * (v * du / u + np.log(u) * dv)))
        if not abs(exponent := b.at(np.zeros(1))[0]) <= MAX_POWER:
            raise ValueError(f"a formula with powers of at most {MAX_POWER}, not {exponent:g}")
        return _joined(tex, a, b, lambda u, du, v, dv: (u**v, v * u ** (v - 1 if v else 0) * du))

    def call(self, name: str, a: Term) -> Term:
        function, derivative = FUNCTIONS[name]

        def at(p: np.ndarray) -> tuple[Any, Any]:
            u, du = a.at(p)
            return function(u), np.where(du == 0, 0.0, derivative(u) * du)

        tex = {"abs": f"|{a.tex}|", "sqrt": rf"\sqrt{{{a.tex}}}"}.get(name, rf"\{name}({a.tex})")
        return Term(tex, at, a.variables)

    def bars(self, a: Term) -> Term:
        return self.call("abs", a)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def _mistake(text: str, place: int | None) -> str:
    if place is None:
        fault = "leaves a bracket open" if text.count("(") > text.count(")") else "ends too soon"
        return f"a whole formula, but “{text}” {fault}"
    word = next((found for found in re.finditer(r"[^\W\d]+", text) if found.start() <= place < found.end()), None)
    start, end = word.span() if word else (place, place + 1)
    marked = f"{text[:start]} ▸{text[start:end]}◂ {text[end:]}".strip()
    hint = f"It can use x, y, pi, e and, with brackets, {', '.join(FUNCTIONS)}" if word else "Write it like 2x^2 + 1"
    return f"a formula, but this goes wrong at the marks: “{marked}”. {hint}"


def _term(text: str) -> Term:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"at most {MAX_LENGTH} characters")
    # Bars pair off from the left. If they could nest, |x| + 2|y| would have two readings.
    plain = re.sub(r"\|([^|]*)\|", r"⟦\1⟧", text.translate(_SPELLINGS).lower())
    try:
        return _Terms().transform(_parser().parse(plain))
    except UnexpectedInput as error:
        has_ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise ValueError(_mistake(text, None if has_ended else error.pos_in_stream)) from None
    except VisitError as error:
        raise error.orig_exc from None


@lru_cache(64)
@np.errstate(all="ignore")
def landscape(text: str) -> Landscape:
    """A ValueError completes the sentence "It must be …".

    >>> shape = landscape("(x - 1)^2 + 3y²")
    >>> float(shape.height(np.array([0.0, 1.0]))), shape.gradient(np.array([0.0, 1.0])).tolist()
    (4.0, [-2.0, 6.0])
    """
    term = _term(text)
    if not term.variables:
        raise ValueError("a formula with x in it, or x and y")

    @np.errstate(all="ignore")
    def height(p: np.ndarray) -> np.ndarray:
        values = term.at(np.asarray(p, float))[0]
        return np.where(np.abs(values) < 1e100, values, np.nan)

    @np.errstate(all="ignore")
    def gradient(p: np.ndarray) -> np.ndarray:
        return term.at(np.asarray(p, float))[1] + 0.0 * p

    variables, usual = (2, 3.0) if "y" in term.variables else (1, 5.0)
    views = (
        Landscape(
            "Your own", term.tex, height, gradient, ((-usual * zoom, usual * zoom),) * variables, is_all_in_view=False
        )
        for zoom in ZOOMS
    )
    with_values = [view for view in views if np.isfinite(view.grid[1]).mean() > 0.01]
    if not with_values:
        raise ValueError(f"a formula that has values between {-usual * ZOOMS[-1]:g} and {usual * ZOOMS[-1]:g}")
    return next((view for view in with_values if len(view.minima)), with_values[0])
