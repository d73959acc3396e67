"""PEGASOS (Shalev-Shwartz, Singer, Srebro and Cotter, 2011), which minimises

f(w) = λ/2·‖w‖² + mean of loss(w·x, y),   y = ±1.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from sgd_core.fast.bookkeeping import Examples, Log, add_to, cost_of, keep, needs_settling, settle
from sgd_core.fast.compiled import compiled
from sgd_core.fast.rows import BIAS, dot, fetch_ahead
from sgd_core.losses import Loss


@cache
def pegasos_for(loss: Loss) -> Callable[..., None]:
    slope = loss.slope

    @compiled
    def pegasos(
        examples: Examples,
        batches: np.ndarray,
        first: int,
        lam: float,
        projection: bool,
        v: np.ndarray,
        total: np.ndarray,
        log: Log,
    ) -> None:
        """One step a batch, from t = `first`. With η = 1/(λt), and V the batch's rows where y·w·x < 1:

            w ← (1 − ηλ)·w + (η/K) · Σ_V yᵢ xᵢ      then, with projection,      w ← min(1, 1/(√λ·‖w‖)) · w

        That is for the hinge, whose slope is −y in V and 0 elsewhere. Meanwhile, w is held as scale·v.
        """
        X, y, costs, constant = examples
        K, draws = batches.shape[1], batches.ravel()
        violators, pulls = np.empty(K, np.uint32), np.empty(K)
        scale, credit, mark, squared_norm = 1.0, 0.0, 0, 0.0
        for weight in v:
            squared_norm += weight**2
        for step in range(len(batches)):
            t = first + step
            eta = 1 / (lam * t)

            found = 0
            for k in range(K):
                fetch_ahead(X, y, draws, step * K + k)
                i = violators[found] = batches[step, k]
                pull = pulls[found] = -slope(scale * (dot(X, i, v) + constant * v[BIAS]), y[i])
                found += pull != 0

            if t > 1:  # shrink; at t = 1 the factor is 0, but so is w
                scale *= 1 - 1 / t

            for k in range(found):  # add
                i = violators[k]
                amount = eta / K / scale * cost_of(costs, i) * pulls[k]
                squared_norm += add_to(X, i, amount, v, total, credit) + constant * amount * (2 * v[BIAS] + amount)
                v[BIAS] += constant * amount
                if credit:
                    total[BIAS] -= credit * constant * amount

            if projection and lam * scale**2 * squared_norm > 1:  # project
                scale = 1 / np.sqrt(lam * squared_norm)

            if needs_settling(scale, credit):
                settle(v, scale, total, credit)
                scale, credit, squared_norm = 1.0, 0.0, scale**2 * squared_norm
            if step >= log.averaged_from:
                credit += scale
            if step == log.marks[mark]:
                keep(log, mark, v, scale, total, credit)
                mark += 1
        settle(v, scale, total, credit)

    return pegasos
