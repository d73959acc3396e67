"""PEGASOS (Shalev-Shwartz, Singer, Srebro and Cotter, 2011), which minimises

f(w) = λ/2·‖w‖² + mean of max(0, 1 − y·w·x),   y = ±1.
"""

import numpy as np

from sgd_core.classification_problem import ClassificationProblem
from sgd_core.compiled import kernel
from sgd_core.rows import BIAS, Rows, add_row, dot, fetch_ahead
from sgd_core.training import Status

SMALLEST_SCALE = 1e-60  # below this, v is rescaled before it can overflow


@kernel
def pegasos(
    X: Rows,
    y: np.ndarray,
    batches: np.ndarray,
    first: int,
    lam: float,
    projection: bool,
    constant: float,
    costs: np.ndarray,
    v: np.ndarray,
    state: np.ndarray,
    total: np.ndarray,
) -> None:
    """One step a batch, from t = `first`. With η = 1/(λt), and V the batch's rows where y·w·x < 1:

        w ← (1 − ηλ)·w + (η/K) · Σ_V yᵢ xᵢ      then, with projection,      w ← min(1, 1/(√λ·‖w‖)) · w

    w is held as scale·v, and `state` is (scale, ‖v‖²). Shrinking and projecting then change one number,
    so a sparse step costs only its non-zeros. The bias is the weight of a feature equal to `constant`.
    `costs`, unless it is empty, weighs each row's term.
    """
    K, draws = batches.shape[1], batches.ravel()
    violators = np.empty(K, np.uint32)
    scale, squared_norm = state
    for step in range(len(batches)):
        t = first + step
        eta = 1 / (lam * t)

        found = 0
        for k in range(K):
            fetch_ahead(X, y, draws, step * K + k)
            i = violators[found] = batches[step, k]
            found += y[i] * scale * (dot(X, i, v) + constant * v[BIAS]) < 1

        if t > 1:  # shrink; at t = 1 the factor is 0, but so is w
            scale *= 1 - 1 / t

        for k in range(found):  # add
            i = violators[k]
            amount = eta / K * y[i] * (costs[i] if len(costs) else 1.0) / scale
            squared_norm += add_row(X, i, amount, v) + constant * amount * (2 * v[BIAS] + amount)
            v[BIAS] += constant * amount

        if projection and lam * scale**2 * squared_norm > 1:  # project
            scale = 1 / np.sqrt(lam * squared_norm)

        if scale < SMALLEST_SCALE:
            v *= scale
            scale, squared_norm = 1.0, np.sum(v * v)
        for j in range(len(total)):  # empty without averaging
            total[j] += scale * v[j]
    state[0], state[1] = scale, squared_norm


class Pegasos:
    """The state of one run of `pegasos` for each class against the rest. All see the same batches."""

    def __init__(self, problem: ClassificationProblem, lam: float, projection: bool, average: bool) -> None:
        self.problem, self.lam, self.projection = problem, lam, projection
        models, width = self.shape = problem.n_models, problem.X.shape[1] + 1
        self.v = np.zeros(self.shape)
        self.state = np.tile([1.0, 0.0], (models, 1))
        self.total = np.zeros((models, width if average else 0))

    def write_weights(self, out: np.ndarray) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            np.multiply(self.state[:, :1], self.v, out=out)

    def advance(self, batches: np.ndarray, t: np.ndarray) -> tuple[int, Status | None]:
        problem = self.problem
        rule = int(t[0]), self.lam, self.projection, problem.constant
        for m, y in enumerate(problem.signs):
            pegasos(problem.rows, y, batches, *rule, problem.costs[m], self.v[m], self.state[m], self.total[m])
        return len(t), None if np.isfinite(self.state).all() else "diverged"
