"""Solves `Hinges` with few features, by Newton's method. Some twenty steps do, however small λ is."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from sgd_core.fast.rows import BIAS
from sgd_core.theory.hinges import Hinges

Candidates = Iterator[tuple[np.ndarray, np.ndarray]]  # ever better (weights, amounts)

DENSE_CELLS = 5_000_000


def interior_point(hinges: Hinges, pull: np.ndarray | float = 0.0) -> Candidates:
    """`pull` is Σ aᵢ signᵢ xᵢ over any rows that were set aside with fixed amounts."""
    Z, caps, n = hinges.signed_rows(), hinges.caps, len(hinges.caps)
    Z = Z.toarray() if sparse.issparse(Z) and n * Z.shape[1] <= DENSE_CELLS else Z
    w, priced = np.zeros(Z.shape[1]), np.ones(Z.shape[1])
    priced[BIAS] = not hinges.has_free_bias
    # At the optimum, margin + hinge − surplus = offset, amount·surplus = 0 and (cap − amount)·hinge = 0.
    size = np.abs(hinges.offsets).mean() or 1.0
    positive = np.stack(
        [caps / 2, caps / 2, size + np.maximum(-hinges.offsets, 0), size + np.maximum(hinges.offsets, 0)]
    )
    amount, room, surplus, hinge = positive
    length = 0.0
    for _ in range(150):
        aim = max((1 - length) ** 2 / 2, 0.05) * np.sum(amount * surplus + room * hinge) / (2 * n)
        give = 1 / (hinge / room + surplus / amount)
        want = hinges.offsets - Z @ w - aim / room + aim / amount
        if sparse.issparse(Z):
            system = (Z.T @ (sparse.diags_array(give) @ Z)).toarray()
        else:
            weighted = Z * np.sqrt(give)[:, None]
            system = weighted.T @ weighted
        try:
            dw = np.linalg.solve(system + np.diag(priced), pull + Z.T @ (amount + give * want) - priced * w)
        except np.linalg.LinAlgError:  # rounding has swamped the penalty: no better answer is to be had
            return
        da = give * (want - Z @ dw)
        change = np.stack([da, -da, (aim - surplus * da) / amount - surplus, (aim + hinge * da) / room - hinge])
        length = 0.99 / max((-change / positive).max(), 0.99)
        positive += length * change
        w = w + length * dw
        yield w, amount


def near_the_margin(hinges: Hinges, start: np.ndarray, size: int) -> Candidates:
    """The same, for many rows: only those near the margin at `start` are solved for. The rest stay on their side.

    Rows that turn out to cross it join in, and the next round takes more, so in the end nothing is assumed.
    """
    shortfalls = hinges.shortfalls(start)
    distances, is_short = np.abs(shortfalls), shortfalls > 0
    while size < len(distances) / 2:
        rows = np.argpartition(distances, size)[:size]
        amounts = np.where(is_short, hinges.caps, 0.0)
        amounts[rows] = 0
        w, last = start, np.full(len(start), np.inf)
        steps = interior_point(hinges.only(rows), hinges.combined(amounts))
        for w, free_amounts in steps:
            amounts[rows] = free_amounts
            if np.abs(w - last).max() < 1e-5 * np.abs(w).max():
                break
            last = w
        yield w, amounts
        crossed = (hinges.shortfalls(w) > 0) != is_short
        if crossed.sum() < 2 * size:  # more would mean that w has gone astray
            distances[crossed] = 0
        size *= 2
    yield from interior_point(hinges)
