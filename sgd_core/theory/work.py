"""What training costs. Work is counted in dense values read, not in seconds, so every machine chooses alike."""

from sgd_core.problems.problem import Problem

WORK_PER_SECOND = 2e9
ROW_OVERHEAD = 25  # drawing a row and finding it in memory
SPARSE_PENALTY = 4  # a stored sparse value costs about this many dense ones
WEIGHT_WORK = 3  # applying a rule to one weight


def row_work(problem: Problem) -> float:
    return ROW_OVERHEAD + problem.row_length * (SPARSE_PENALTY if problem.is_sparse else 1)


def step_work(problem: Problem, batch_size: int, touches_every_weight: bool = False) -> float:
    """Of one iteration, for all of the problem's models."""
    sweep = WEIGHT_WORK * problem.X.shape[1] if touches_every_weight else 0
    return problem.n_models * (min(batch_size, problem.n_rows) * row_work(problem) + sweep)
