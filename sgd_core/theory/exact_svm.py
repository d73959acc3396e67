"""The optimum of an SVM, or of any sum of hinges with the L2 penalty, with a proof of how close it is.

scikit-learn's LinearSVC solves the same problem, but stops short at small λ and keeps its amounts to itself,
so its answer cannot be certified. The tests hold these solvers to it where it does converge.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from sgd_core.losses import HINGE
from sgd_core.problems.classification import ClassificationProblem
from sgd_core.problems.kernel import KernelProblem
from sgd_core.problems.objective import Objective
from sgd_core.problems.problem import Problem
from sgd_core.progress import Progress
from sgd_core.sampling import Shuffled
from sgd_core.theory.coordinate_ascent import coordinate_ascent
from sgd_core.theory.hinges import Hinges
from sgd_core.theory.interior_point import Candidates, interior_point, near_the_margin
from sgd_core.theory.optimum import CERTIFIED_GAP, Optimum
from sgd_core.training.loop import train
from sgd_core.training.pegasos import Pegasos
from sgd_core.training.state import State, first_averaged

SOUGHT_GAP = 1e-5
MOST_FEATURES = 500  # for Newton's method
NEWTON_WORK = 2e9  # multiplications that one Newton step may take
COORDINATE_WORK = 1e9  # values that coordinate ascent may read in all


def _rough_answer(problem: Problem, objective: Objective) -> np.ndarray:
    steps = max(2 * problem.n_rows, 200_000, 3000 * problem.X.shape[1])
    state = State.at(np.zeros((problem.n_models, problem.X.shape[1] + 1)), first_averaged(0.5, steps))
    return train(Pegasos(problem, objective, True), state, Shuffled(problem.n_rows, 1, 0), steps).result[-1]


def _solve(
    hinges: Hinges, candidates: Candidates, start: np.ndarray, report: Callable[[], object]
) -> tuple[np.ndarray, float, float]:
    """The best weights, their value, and the best lower bound."""
    best, value, bound = start, hinges.value(start, hinges.shortfalls(start)), 0.0
    sought = SOUGHT_GAP if hinges.X.size < 100_000 else 5 * SOUGHT_GAP
    with np.errstate(all="ignore"):
        while value - bound > sought * value and (candidate := next(candidates, None)):
            w, amounts = candidate
            if (tried := hinges.value(w, hinges.shortfalls(w))) < value:
                best, value = w, tried
            bound = max(bound, hinges.bound(amounts))
            report()
            if not np.isfinite(tried):
                break
    return best, value, bound


def hinges_optimum(
    problem: Problem, objective: Objective, progress: Progress | None = None, start: np.ndarray | None = None
) -> Optimum:
    (n, d), models = problem.X.shape, problem.n_models
    few_rows = max(1000, 15 * d, n // 50)
    takes_few = d <= MOST_FEATURES and objective.penalises_bias and n > 4 * few_rows
    is_narrow = d <= MOST_FEATURES and (few_rows if takes_few else n) * problem.row_length**2 * models <= NEWTON_WORK
    starts = [np.zeros((models, d + 1)), *([] if start is None else [start])]
    starts += [_rough_answer(problem, objective)] if takes_few and is_narrow else []
    if len(starts) > 1:
        starts.sort(
            key=lambda weights: np.nan_to_num(problem.objective_values(weights[None], objective)[0], nan=np.inf)
        )
    results, report = [], progress or (lambda _: None)
    for model, w in enumerate(starts[0]):
        hinges = Hinges.of(problem, objective, model)
        if not is_narrow:
            candidates = coordinate_ascent(hinges, COORDINATE_WORK / models)
        else:
            candidates = near_the_margin(hinges, w, few_rows) if takes_few else interior_point(hinges)
        results.append(_solve(hinges, candidates, w, partial(report, model / models)))
    weights, values, bounds = map(np.array, zip(*results, strict=True))
    is_certified = (values - bounds).sum() <= CERTIFIED_GAP * values.sum()
    return Optimum(weights, objective.lam * float(values.mean()), bool(is_certified))


def svm_optimum(
    problem: ClassificationProblem, lam: float, progress: Progress | None = None, start: np.ndarray | None = None
) -> Optimum:
    """The minimum of the PEGASOS objective. `start` is any good weights in hand: a run's, or a neighbouring λ's."""
    if isinstance(problem, KernelProblem):
        plain, way_back = problem.plain_form
        best_plain = svm_optimum(plain, lam, progress)
        return replace(best_plain, weights=best_plain.weights @ way_back)
    return hinges_optimum(problem, Objective(HINGE, lam=lam, penalises_bias=True), progress, start)
