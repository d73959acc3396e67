"""Solves `Hinges` with many features, by giving each row its best amount in turn (Hsieh and others, 2008)."""

import numpy as np
from sklearn.utils.extmath import row_norms

from sgd_core.fast.compiled import compiled
from sgd_core.fast.rows import BIAS, Rows, add_row, as_rows, dot, fetch_ahead
from sgd_core.theory.hinges import Hinges
from sgd_core.theory.interior_point import Candidates

SWEEPS = 8  # between two looks at every row


@compiled
def _sweep(
    X: Rows,
    order: np.ndarray,
    signs: np.ndarray,
    offsets: np.ndarray,
    caps: np.ndarray,
    squared_norms: np.ndarray,
    constant: float,
    amounts: np.ndarray,
    w: np.ndarray,
    clearance: float,
) -> tuple[np.ndarray, float]:
    """Returns the rows that may yet move, and the sum of the squared shortfalls that moved any.

    A row at an end of its range, with more than `clearance` holding it there, is taken to stay.
    """
    restless, count, moved = np.empty_like(order), 0, 0.0
    for position, i in enumerate(order):
        fetch_ahead(X, amounts, order, position)
        shortfall = offsets[i] - signs[i] * (dot(X, i, w) + constant * w[BIAS])
        best = min(max(amounts[i] + shortfall / max(squared_norms[i], 1e-300), 0.0), caps[i])
        restless[count] = i
        count += best != amounts[i] or abs(shortfall) < clearance
        if best != amounts[i]:
            add_row(X, i, (best - amounts[i]) * signs[i], w)
            w[BIAS] += (best - amounts[i]) * signs[i] * constant
            amounts[i], moved = best, moved + shortfall**2
    return restless[:count], moved


def coordinate_ascent(hinges: Hinges, work: float) -> Candidates:
    """It stops after reading about `work` values."""
    n, X = len(hinges.caps), as_rows(hinges.X)
    amounts, w, random = np.zeros(n), np.zeros(hinges.X.shape[1] + 1), np.random.default_rng(0)
    squared_norms = row_norms(hinges.X, squared=True) + hinges.constant
    anchor, clearance = 0.0, np.inf  # a free bias is penalised around an anchor, which keeps moving up to it
    visits_left = min(max(work / (hinges.X.size / n + 1), 10 * n), 2000 * n)
    while visits_left > 0:
        rows = np.arange(n)
        for _ in range(SWEEPS):
            offsets = hinges.offsets - hinges.signs * anchor if anchor else hinges.offsets
            terms = hinges.signs, offsets, hinges.caps, squared_norms, hinges.constant
            visits_left -= len(rows) + n / SWEEPS
            visited = len(rows)
            rows, moved = _sweep(X, random.permutation(rows), *terms, amounts, w, clearance)
            clearance = 2 * np.sqrt(moved / max(visited, 1))
            if hinges.has_free_bias:
                anchor += w[BIAS] / 2
        yield np.append(w[:BIAS], w[BIAS] + anchor), amounts
