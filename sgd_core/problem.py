"""Rows made ready for an optimiser once, so that many runs can share them."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import row_norms

from sgd_core.compiled import THREADS, kernel
from sgd_core.rows import BIAS, Matrix, Rows, as_rows
from sgd_core.scaling import Scaling

SCORES_PER_CHUNK = 2**17  # a chunk of scores stays in the processor's cache
LARGE = 50_000_000  # multiplications from which sparse scores use threads and single precision


@kernel
def _sparse_scores(X: Rows, first: int, last: int, W: np.ndarray) -> np.ndarray:
    """Rows first … last − 1 of X·W + bias, where each column of W is one weight vector."""
    values, columns, starts = X
    width = W.shape[1]
    scores = np.zeros((last - first, width), W.dtype)
    x = np.empty(4, W.dtype)
    for i in range(last - first):
        p, end = np.intp(starts[first + i]), np.intp(starts[first + i + 1])
        for c in range(width):
            scores[i, c] = W[BIAS, c]
        while p + 4 <= end:  # four features at a time, so that their reads from memory overlap
            x[0], x[1], x[2], x[3] = values[p], values[p + 1], values[p + 2], values[p + 3]
            x0, x1, x2, x3 = x[0], x[1], x[2], x[3]
            j0, j1, j2, j3 = columns[p], columns[p + 1], columns[p + 2], columns[p + 3]
            for c in range(width):
                scores[i, c] += x0 * W[j0, c] + x1 * W[j1, c] + x2 * W[j2, c] + x3 * W[j3, c]
            p += 4
        for q in range(p, end):
            x[0] = values[q]
            x0, j0 = x[0], columns[q]
            for c in range(width):
                scores[i, c] += x0 * W[j0, c]
    return scores


class Problem:
    """X in the optimiser's units, with the scaling that took it there."""

    def __init__(self, X: Matrix, scaling: Scaling) -> None:
        self.scaling = scaling
        self.X = scaling.apply(X)
        self.n_rows: int = X.shape[0]
        self.is_sparse: bool = sparse.issparse(X)
        self.row_length: float = self.X.size / self.n_rows  # stored values a row

    @cached_property
    def rows(self) -> Rows:
        return as_rows(self.X)

    @cached_property
    def squared_norms(self) -> np.ndarray:
        return row_norms(self.X, squared=True)

    @property
    def n_models(self) -> int:
        return 1

    @property
    def curve_work(self) -> float:
        """What one checkpoint of a curve costs, in the units of `tuning`. Matrix products are quick."""
        return self.n_models * self.n_rows * (2 + self.row_length / 4)

    def expect_many_runs(self) -> None:
        """Do now whatever makes each later run cheaper."""

    def scores(self, weights: np.ndarray, rows: np.ndarray | None = None) -> np.ndarray:
        """w·x + b for one weight vector, or one column for each of a stack of them."""
        return (self.X if rows is None else self.X[rows]) @ weights[..., :BIAS].T + weights[..., BIAS]

    def stack_scores(self, weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """`scores` of a few rows for a large stack of weights, reading only the weights that they use."""
        if not self.is_sparse:
            return self.scores(weights, rows)
        X = self.X[rows]
        used = np.flatnonzero(np.bincount(X.indices))
        return X[:, used] @ weights[:, used].T + weights[:, BIAS]

    def sum_over_rows(self, weights: np.ndarray, tally: Callable[[np.ndarray, slice], np.ndarray]) -> np.ndarray:
        """The sum of tally(scores, rows) over chunks of rows: one pass for a whole stack of weights."""
        size = max(SCORES_PER_CHUNK // len(weights), 64)
        chunks = [slice(start, min(start + size, self.n_rows)) for start in range(0, self.n_rows, size)]
        if not self.is_sparse:  # the matrix product brings its own threads

            def dense_chunk(rows: slice) -> np.ndarray:
                scores = self.X[rows] @ weights[:, :BIAS].T
                scores += weights[:, BIAS]
                return tally(scores, rows)

            return sum(map(dense_chunk, chunks[1:]), dense_chunk(chunks[0]))

        large = self.X.size * len(weights) > LARGE
        W, X = _transposed(weights, np.empty(0, np.float32 if large else np.float64)), self.rows

        def sparse_chunk(rows: slice) -> np.ndarray:
            return tally(_sparse_scores(X, rows.start, rows.stop, W)[:, : len(weights)].copy(), rows)

        return np.sum(list(THREADS.map(sparse_chunk, chunks) if large else map(sparse_chunk, chunks)), axis=0)


@kernel
def _transposed(weights: np.ndarray, like: np.ndarray) -> np.ndarray:
    """weights.T in the precision of `like`, padded to whole vector registers. Tiles keep the copy in the cache."""
    count, width = weights.shape
    result = np.zeros((width, (count + 7) // 8 * 8), like.dtype)
    for start in range(0, width, 64):
        for c in range(count):
            for j in range(start, min(start + 64, width)):
                result[j, c] = weights[c, j]
    return result
