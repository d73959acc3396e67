"""Row access for compiled code, so that one update rule serves dense and sparse data.

A weight vector has one entry a feature, then the bias. `dot` and `add_row` touch the features alone.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload
from scipy import sparse

from sgd_core.fast.compiled import FAST_MATH, compiled

Matrix: TypeAlias = Any  # a two-dimensional array or a SciPy CSR matrix
Rows: TypeAlias = Any  # what `as_rows` makes of a Matrix

BIAS = -1
LOOK_AHEAD = 16  # draws between asking the memory for a row and using it
LINE = 8  # values that the memory sends at once


def read_only(array: np.ndarray, dtype: type = np.float64) -> np.ndarray:
    """A contiguous, read-only view. Numba would compile again for each other kind of array."""
    view: np.ndarray = np.ascontiguousarray(array, dtype=dtype).view()
    view.flags.writeable = False
    return view


def as_rows(X: Matrix) -> Rows:
    """X as compiled code takes it: an array, or CSR's (values, columns, row starts)."""
    if not sparse.issparse(X):
        return read_only(X)
    # Unsigned indices spare a test for negative ones at every access.
    columns = X.indices.astype(np.int32, copy=False).view(np.uint32)
    return read_only(X.data), read_only(columns, np.uint32), read_only(X.indptr, np.uint64)


def _by_layout(dense: Callable[..., Any], csr: Callable[..., Any]) -> Callable[..., Any]:
    """One function of (X, ...) for compiled code to call. The compiler picks the version that suits X."""

    def either(X: Rows, *arguments: Any) -> Any:
        return (csr if isinstance(X, tuple) else dense)(X, *arguments)

    def offer(version: Callable[..., Any], layout: type, fast_math: set[str]) -> None:
        @overload(either, strict=False, jit_options={"fastmath": fast_math, "forceinline": True})
        def if_it_suits(X: Any, *arguments: Any) -> Callable[..., Any] | None:
            return version if isinstance(X, layout) else None

    offer(dense, types.Array, FAST_MATH)
    offer(csr, types.BaseTuple, FAST_MATH - {"reassoc"})  # vectorised, scattered reads are slower than one by one
    return either


def _dense_dot(X: Rows, i: int, w: np.ndarray) -> float:
    total = 0.0
    for j in range(X.shape[1]):
        total += X[i, j] * w[j]
    return total


def _sparse_dot(X: Rows, i: int, w: np.ndarray) -> float:
    values, columns, starts = X
    a = b = c = 0.0  # three sums take turns, so that no addition waits for the one before
    for p in range(starts[i], starts[i + 1]):
        a, b, c = b, c, a + values[p] * w[columns[p]]
    return a + b + c


def _dense_add(X: Rows, i: int, amount: float, w: np.ndarray) -> float:
    overlap = length = 0.0
    for j in range(X.shape[1]):
        x = X[i, j]
        overlap += x * w[j]
        length += x * x
        w[j] += amount * x
    return amount * (2 * overlap + amount * length)


def _sparse_add(X: Rows, i: int, amount: float, w: np.ndarray) -> float:
    values, columns, starts = X
    overlap = length = 0.0
    for p in range(starts[i], starts[i + 1]):
        x, j = values[p], columns[p]
        overlap += x * w[j]
        length += x * x
        w[j] += amount * x
    return amount * (2 * overlap + amount * length)


def _prefetch_instruction(_typing: Any, array: Any, position: Any) -> Any:
    """Start loading array.flat[position] into the processor's cache, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer())
        int32 = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, int32, int32, int32])
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(instruction, [address, int32(0), int32(2), int32(1)])  # read, level 2, data

    return types.void(array, types.intp), emit


_prefetch: Any = intrinsic(_prefetch_instruction)


def _dense_fetch(X: Rows, y: np.ndarray, draws: np.ndarray, position: int) -> None:
    i, width = draws[min(position + LOOK_AHEAD, len(draws) - 1)], X.shape[1]
    _prefetch(y, i)
    end = width + LINE - 1 if width <= 512 else 2 * LINE  # long rows stream by themselves
    for j in range(0, end, LINE):
        _prefetch(X, i * width + j)


def _sparse_fetch(X: Rows, y: np.ndarray, draws: np.ndarray, position: int) -> None:
    """In three stages, as each is slow until the one before is done: where a row is, its start, and the rest."""
    values, columns, starts = X
    last = len(draws) - 1
    _prefetch(starts, draws[min(position + 3 * LOOK_AHEAD // 2, last)])
    i = draws[min(position + 3 * LOOK_AHEAD // 4, last)]
    _prefetch(y, i)
    _prefetch(values, starts[i])
    _prefetch(columns, starts[i])
    i = draws[min(position + LOOK_AHEAD // 4, last)]
    for p in range(np.intp(starts[i]) + LINE, np.intp(starts[i + 1]) + LINE - 1, LINE):
        _prefetch(values, p)
        _prefetch(columns, p)


dot = _by_layout(_dense_dot, _sparse_dot)
"""dot(X, i, w) is w·xᵢ."""

add_row = _by_layout(_dense_add, _sparse_add)
"""add_row(X, i, amount, w) adds amount·xᵢ to w, and returns how much ‖w‖² grew."""

fetch_ahead = _by_layout(_dense_fetch, _sparse_fetch)
"""fetch_ahead(X, y, draws, position) warms the cache for the draws soon to come. It changes no result."""


@compiled
def _repeats_a_column(X: Rows, width: int) -> bool:
    _, columns, starts = X
    last_row = np.full(width, -1)
    for i in range(len(starts) - 1):
        for p in range(starts[i], starts[i + 1]):
            if last_row[columns[p]] == i:
                return True
            last_row[columns[p]] = i
    return False


def without_duplicates(X: Matrix) -> Matrix:
    """CSR may store one cell as several entries, to be added up. Lengths of rows and columns would then be wrong."""
    if not sparse.issparse(X) or X.has_canonical_format or not _repeats_a_column(as_rows(X), X.shape[1]):
        return X
    X = X.copy()
    X.sum_duplicates()
    return X


def _arrays(X: Matrix) -> tuple[np.ndarray, ...]:
    return (X.data, X.indices, X.indptr) if sparse.issparse(X) else (X,)


def freeze(X: Matrix) -> Matrix:
    """X itself, from now on read-only."""
    for array in _arrays(X):
        array.flags.writeable = False
    return X


def frozen_view(X: Matrix) -> Matrix:
    """A read-only X on the same memory. The original stays as it was."""
    if not sparse.issparse(X):
        return read_only(X)
    return freeze(sparse.csr_array(tuple(array.view() for array in _arrays(X)), X.shape))


def could_change(X: Matrix, original: Matrix) -> bool:
    """Whether writing to the original would change X."""
    return _arrays(original)[0].flags.writeable and np.may_share_memory(_arrays(X)[0], _arrays(original)[0])
