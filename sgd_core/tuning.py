"""What "auto" means: settings worked out from the data, within about a second of training."""

import numpy as np

from sgd_core.classification_problem import ClassificationProblem
from sgd_core.outlook import Outlook
from sgd_core.problem import Problem
from sgd_core.regression_problem import RegressionProblem

# Work is counted in dense values read, not in seconds, so every machine chooses the same settings.
WORK_PER_SECOND = 2e9
ROW_OVERHEAD = 25  # drawing a row and finding it in memory
SPARSE_PENALTY = 4  # a stored sparse value costs about this many dense ones

USUAL_BATCH = 32
USUAL_ITERATIONS = 10_000
FEWEST_ITERATIONS = 100
TARGET_GAP = 1e-3  # aim this far above the optimal loss, relative to it


def step_work(problem: Problem, batch_size: int) -> float:
    """The estimated work of one iteration for one linear model."""
    per_row = ROW_OVERHEAD + problem.row_length * (SPARSE_PENALTY if problem.is_sparse else 1)
    return min(batch_size, problem.n_rows) * per_row


def regression_batch_size(problem: RegressionProblem) -> int:
    """Large enough that the longest row does not hold the safe rate far below the full batch's."""
    size = max(USUAL_BATCH, int(2 * problem.longest_row / problem.curvature))
    return problem.n_rows if size > problem.n_rows / 2 else size


def regression_iterations(outlook: Outlook) -> tuple[int, bool]:
    """How long to run, and whether that is as long as the data demands."""
    problem = outlook.problem
    affordable = max(int(WORK_PER_SECOND / step_work(problem, outlook.batch_size)), FEWEST_ITERATIONS)
    if not problem.is_narrow:
        ten_passes = 10 * problem.n_rows // outlook.batch_size
        return min(max(USUAL_ITERATIONS, ten_passes), affordable), True
    needed = outlook.iterations_needed(TARGET_GAP, slack=1e-12)
    return min(max(needed, min(USUAL_ITERATIONS, affordable // 20)), affordable), needed <= affordable


def pegasos_lambda(problem: ClassificationProblem) -> float:
    return 1e-4 * (problem.mean_squared_norm or 1.0)


def pegasos_batch_size(problem: ClassificationProblem) -> int:
    """The usual size, or less where the budget would then leave too few steps for η = 1/(λt) to fall."""
    rows_affordable = WORK_PER_SECOND / (step_work(problem, 1) * problem.n_models)
    return int(np.clip(rows_affordable / 50_000, 1, USUAL_BATCH))


def pegasos_iterations(problem: ClassificationProblem, lam: float, batch_size: int) -> int:
    """Until one step moves a typical score by a small part of the margin: ‖x‖²/(λt) ≪ 1."""
    needed = problem.mean_squared_norm / lam * max(5, 100 / batch_size)
    affordable = WORK_PER_SECOND / (step_work(problem, batch_size) * problem.n_models)
    return round(max(min(needed, affordable), FEWEST_ITERATIONS))
