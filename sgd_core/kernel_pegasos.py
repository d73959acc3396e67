"""Kernel PEGASOS. w is never formed: it is a sum over the rows, weighted by how often each violated its margin."""

import numpy as np

from sgd_core.classification_problem import ClassificationProblem
from sgd_core.compiled import kernel
from sgd_core.rows import BIAS
from sgd_core.training import Status


@kernel
def kernel_pegasos(
    gram: np.ndarray,
    y: np.ndarray,
    batches: np.ndarray,
    first: int,
    lam: float,
    costs: np.ndarray,
    votes: np.ndarray,
    sums: np.ndarray,
    total: np.ndarray,
) -> None:
    """One step a batch, from t = `first`. After t steps, with αⱼ the violations of row j so far:

        score(x) = Σ αⱼ yⱼ (k(xⱼ, x) + 1) / (λtK)

    `gram` holds k + 1 for each pair of rows, `votes` each αⱼyⱼ, and `sums` each row's Σ, so a check is one look-up.
    """
    K = batches.shape[1]
    violators = np.empty(K, np.uint32)
    for step in range(len(batches)):
        t, found = first + step, 0
        for k in range(K):
            i = violators[found] = batches[step, k]
            found += t == 1 or y[i] * sums[i] < lam * (t - 1) * K

        for i in violators[:found]:
            vote = y[i] * (costs[i] if len(costs) else 1.0)
            votes[i] += vote
            for j in range(len(sums)):
                sums[j] += vote * gram[i, j]

        for j in range(len(total)):  # empty without averaging
            total[j] += votes[j] / (lam * t * K)


class KernelPegasos:
    """The state of one run of `kernel_pegasos`. Its weights are the αⱼyⱼ/(λtK), and a bias that stays 0."""

    def __init__(self, problem: ClassificationProblem, lam: float, average: bool) -> None:
        self.problem, self.lam, self.rows_seen = problem, lam, 0
        self.shape = problem.n_models, problem.n_rows + 1
        self.votes = np.zeros(self.shape)
        self.sums = np.zeros_like(self.votes[:, :BIAS])
        self.total = np.zeros(self.shape if average else (problem.n_models, 0))

    def write_weights(self, out: np.ndarray) -> None:
        np.divide(self.votes, self.lam * max(self.rows_seen, 1), out=out)

    def advance(self, batches: np.ndarray, t: np.ndarray) -> tuple[int, Status | None]:
        problem = self.problem
        for m, y in enumerate(problem.signs):
            state = self.votes[m], self.sums[m], self.total[m]
            kernel_pegasos(problem.rows, y, batches, int(t[0]), self.lam, problem.costs[m], *state)
        self.rows_seen += batches.size
        return len(t), None
