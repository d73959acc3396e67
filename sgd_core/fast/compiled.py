"""How the inner loops are compiled."""

import contextlib
import hashlib
from collections.abc import Callable
from functools import cache
from inspect import getclosurevars, isfunction
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# These two flags allow vectorising. Full fastmath would also assume there is no NaN, and hide divergence.
FAST_MATH = {"reassoc", "contract"}
_OPTIONS: dict[str, Any] = {"fastmath": FAST_MATH, "error_model": "numpy"}


@cache
def _sources() -> bytes:
    package = Path(__file__).parents[1]
    files = (path for path in sorted(package.rglob("*.py")) if path.relative_to(package).parts[0] != "data")
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).digest()


def inlined(function: Function) -> Function:
    """A compiled helper, which makes no arrays. Counting references to those it is given would double a step."""
    return cast(Function, register_jitable(**_OPTIONS, forceinline=True, _nrt=False)(function))


@cache
def _compilable(part: Function) -> Function:
    """It stays plain Python for everyone else."""
    return cast(Function, register_jitable(**_OPTIONS, forceinline=True)(part))


def compiled(function: Function) -> Function:
    """Compile to machine code that is kept on disk and runs without Python's lock.

    A function that is defined inside another is compiled with the parts that were passed to that one,
    such as a loss's slope. So parts can be swapped, and cost no more than if they were written in.
    """
    enclosed = list(getclosurevars(function).nonlocals.values())
    parts = [_compilable(part) for part in enclosed if isfunction(part)]
    # Numba files code under the function's name, and checks only that function's own file for changes.
    recipe = [(part.__module__, part.__qualname__) if isfunction(part) else part for part in enclosed]
    function.__qualname__ += "_" + hashlib.sha256(_sources() + repr(recipe).encode()).hexdigest()[:12]
    machine_code = numba.njit(nogil=True, **_OPTIONS)(function)
    if all(str(part.__module__).startswith("sgd_core.") for part in parts):  # a change to anyone else's would go unseen
        with contextlib.suppress(RuntimeError):  # no folder is writable
            machine_code.enable_caching()
    return cast(Function, machine_code)
