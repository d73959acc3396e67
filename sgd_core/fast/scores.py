"""The scores of every row under a whole stack of weights, a chunk of rows at a time."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from sgd_core.fast.compiled import compiled
from sgd_core.fast.rows import BIAS, Matrix, Rows, as_rows
from sgd_core.fast.threads import in_threads

SCORES_PER_CHUNK = 2**17  # a chunk of scores stays in the processor's cache
LARGE = 50_000_000  # multiplications from which sparse scores use threads and single precision
FEW = 4  # weight vectors, which SciPy's own product is quicker for


@compiled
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


@compiled
def _transposed(weights: np.ndarray, like: np.ndarray) -> np.ndarray:
    """weights.T in the precision of `like`, padded to whole vector registers. Tiles keep the copy in the cache."""
    count, width = weights.shape
    result = np.zeros((width, (count + 7) // 8 * 8), like.dtype)
    for start in range(0, width, 64):
        for c in range(count):
            for j in range(start, min(start + 64, width)):
                result[j, c] = weights[c, j]
    return result


def sum_over_rows(X: Matrix, weights: np.ndarray, tally: Callable[[np.ndarray, slice], np.ndarray]) -> np.ndarray:
    """The sum of tally(scores, rows) over chunks of rows: one pass for a whole stack of weights."""
    n_rows, size = X.shape[0], max(SCORES_PER_CHUNK // len(weights), 64)
    chunks = [slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size)]
    if not sparse.issparse(X):  # the matrix product brings its own threads

        def dense_chunk(rows: slice) -> np.ndarray:
            scores = X[rows] @ weights[:, :BIAS].T
            scores += weights[:, BIAS]
            return tally(scores, rows)

        return sum(map(dense_chunk, chunks[1:]), dense_chunk(chunks[0]))

    if len(weights) < FEW:
        return tally(np.column_stack([X @ w[:BIAS] + w[BIAS] for w in weights]), slice(n_rows))
    large = X.size * len(weights) > LARGE
    W, all_rows = _transposed(weights, np.empty(0, np.float32 if large else np.float64)), as_rows(X)

    def sparse_chunk(rows: slice) -> np.ndarray:
        return tally(_sparse_scores(all_rows, rows.start, rows.stop, W)[:, : len(weights)].copy(), rows)

    return np.sum(list((in_threads if large else map)(sparse_chunk, chunks)), axis=0)
