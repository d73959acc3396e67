"""Kernel PEGASOS. w is never formed: it is a sum over the rows, weighted by how often each violated its margin."""

import numpy as np

from sgd_core.fast.bookkeeping import Examples, Log, cost_of, keep
from sgd_core.fast.compiled import compiled


@compiled
def kernel_pegasos(
    examples: Examples,
    batches: np.ndarray,
    first: int,
    lam: float,
    votes: np.ndarray,
    sums: np.ndarray,
    total: np.ndarray,
    log: Log,
) -> None:
    """One step a batch, from t = `first`. After t steps, with αⱼ the violations of row j so far:

        score(x) = Σ αⱼ yⱼ (k(xⱼ, x) + 1) / (λtK)

    `gram` holds k + 1 for each pair of rows, `votes` each αⱼyⱼ, and `sums` each row's Σ, so a check is one look-up.
    """
    gram, y, costs, _ = examples
    K = batches.shape[1]
    violators = np.empty(K, np.uint32)
    credit, mark = 0.0, 0
    for step in range(len(batches)):
        t, found = first + step, 0
        for k in range(K):
            i = violators[found] = batches[step, k]
            found += t == 1 or y[i] * sums[i] < lam * (t - 1) * K

        for i in violators[:found]:
            vote = y[i] * cost_of(costs, i)
            votes[i] += vote
            if credit:
                total[i] -= credit * vote
            for j in range(len(y)):
                sums[j] += vote * gram[i, j]

        if step >= log.averaged_from:
            credit += 1 / (lam * t * K)
        if step == log.marks[mark]:
            keep(log, mark, votes, 1 / (lam * t * K), total, credit)
            mark += 1
    for j in range(len(total)):
        total[j] += credit * votes[j]
