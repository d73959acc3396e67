"""The inner loops of gradient descent, for any loss, penalty and rule.

Each takes one step a batch and returns the number taken, which is short if a batch's squared error passes `alarm`.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from sgd_core.fast.bookkeeping import Examples, Log, add_to, cost_of, keep, needs_settling, settle
from sgd_core.fast.compiled import compiled
from sgd_core.fast.rows import BIAS, add_row, dot, fetch_ahead
from sgd_core.losses import Loss
from sgd_core.penalties import Penalty
from sgd_core.rules import Rule


@cache
def descent_for(loss: Loss, penalty: Penalty, rule: Rule) -> Callable[..., int]:
    slope, update, reach = loss.slope, rule.update, rule.reach
    penalty_slope, proximal = penalty.slope, penalty.proximal

    @compiled
    def descend(
        examples: Examples,
        batches: np.ndarray,
        rates: np.ndarray,
        first: int,
        lam: float,
        beta: float,
        alarm: float,
        w: np.ndarray,
        m: np.ndarray,
        s: np.ndarray,
        total: np.ndarray,
        log: Log,
    ) -> int:
        """The batch's gradient, g = (1/K) · Σ slope(w·xᵢ + b, yᵢ) · xᵢ, and then the rule for each weight in turn."""
        X, y, costs, _ = examples
        K, draws, g, mark = batches.shape[1], batches.ravel(), np.zeros(len(w)), 0
        for step, rate in enumerate(rates):
            t, squared_error = float(first + step), 0.0
            for k in range(K):
                fetch_ahead(X, y, draws, step * K + k)
                i = batches[step, k]
                score = dot(X, i, w) + w[BIAS]
                squared_error += (score - y[i]) ** 2
                amount = cost_of(costs, i) / K * slope(score, y[i])
                add_row(X, i, amount, g)
                g[BIAS] += amount
            if not squared_error <= alarm * K:
                return step

            for j in range(len(w)):
                price = lam if j < len(w) - 1 else 0.0  # the bias is free
                moved, m[j], s[j] = update(w[j], g[j] + price * penalty_slope(w[j]), m[j], s[j], rate, t, beta)
                w[j] = proximal(moved, price * reach(s[j], rate, t, beta))
                g[j] = 0.0

            if step >= log.averaged_from:
                for j in range(len(w)):
                    total[j] += w[j]
            if step == log.marks[mark]:
                keep(log, mark, w, 1.0, total, 0.0)
                mark += 1
        return len(rates)

    return descend


@cache
def plain_descent_for(loss: Loss, single_rows: bool, shrinks_or_averages: bool) -> Callable[..., int]:
    """The flags are fixed when it is compiled, which makes a step on a short row up to twice as quick."""
    slope = loss.slope

    @compiled
    def descend_plainly(
        examples: Examples,
        batches: np.ndarray,
        rates: np.ndarray,
        lam: float,
        alarm: float,
        v: np.ndarray,
        total: np.ndarray,
        log: Log,
    ) -> int:
        """`descend` for SGD with no momentum and the L2 penalty, which need touch only a row's non-zeros:

            w ← (1 − rλ)·w − (r/K) · Σ slopeᵢ · xᵢ          b ← b − (r/K) · Σ slopeᵢ

        Meanwhile, w is held as scale·v.
        """
        X, y, costs, _ = examples
        K, draws = 1 if single_rows else batches.shape[1], batches.ravel()
        moves, scale, inverse, credit, mark = np.empty(K), 1.0, 1.0, 0.0, 0
        b, b_total, steps = v[BIAS], total[BIAS] if len(total) else 0.0, 0
        for rate in rates:
            squared_error = 0.0
            for k in range(K):
                fetch_ahead(X, y, draws, steps * K + k)
                i = draws[steps * K + k]
                stride = rate / K * cost_of(costs, i)
                score = scale * dot(X, i, v) + b
                squared_error += (score - y[i]) ** 2
                moves[k] = -stride * slope(score, y[i])
            if not squared_error <= alarm * K:
                break

            if shrinks_or_averages:
                scale *= 1 - rate * lam
                inverse = 1 / scale  # here, where the slow division need not wait for the slope
                if needs_settling(scale, credit):
                    settle(v, scale, total, credit)
                    scale, inverse, credit = 1.0, 1.0, 0.0
            for k in range(K):
                if moves[k] != 0:
                    add_to(X, draws[steps * K + k], inverse * moves[k], v, total, credit)
                    b += moves[k]

            if shrinks_or_averages and steps >= log.averaged_from:
                credit, b_total = credit + scale, b_total + b
            if steps == log.marks[mark]:
                keep(log, mark, v, scale, total, credit)
                log.weights[mark, log.model, BIAS] = b
                log.totals[mark, log.model, BIAS:] = b_total
                mark += 1
            steps += 1
        settle(v, scale, total, credit)
        v[BIAS], total[BIAS:] = b, b_total
        return steps

    return descend_plainly
