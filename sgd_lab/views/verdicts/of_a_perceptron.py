"""The verdict on a perceptron. Its loss is lowest at w = 0, so it is judged by its mistakes."""

from sgd_core.losses import HINGE
from sgd_core.problems.objective import Objective
from sgd_core.progress import Progress
from sgd_lab.charts.scene import Verdict
from sgd_lab.runs.run import Run
from sgd_lab.settings.values import Settings
from sgd_lab.text import percent
from sgd_lab.views.snapshot import Snapshot
from sgd_lab.views.verdicts import experiments
from sgd_lab.views.verdicts.experiments import Finding, each
from sgd_lab.views.verdicts.of_a_run import SMALL_PROBLEM, Bench

BETTER = 0.9  # of the error late in the run


def _late_errors(run: Run) -> tuple[float, float, float]:
    """Over the second half: the least, the mean and the most."""
    late = run.train["error"][run.iterations >= run.iterations[-1] / 2]
    return late.min(), late.mean(), late.max()


def _is_inseparable(now: Snapshot, run: Run) -> bool:
    """With no penalty, the hinge loss can reach 0 exactly when a line separates the classes."""
    problem = run.rows.train
    if problem.n_models > 1 or problem.X.size > SMALL_PROBLEM / 10:
        return False
    best = now.work.result("optimum", run.rows, lambda _: run.rows.optimum(Objective(HINGE)), 0.04)
    return bool(best and best.certified and best.value > 1e-6)


def verdict(now: Snapshot, run: Run) -> Verdict:
    errors, whose = run.train["error"], "The average" if run.is_average else "It"
    if not errors[-1]:
        since = run.iterations[errors.nonzero()[0].max(initial=-1) + 1]
        return Verdict("good", "No mistakes left", f"{whose} gets every training row right by iteration {since:,}.")
    least, mean, most = _late_errors(run)
    text = f"{whose} ends with a training error of {percent(errors[-1])}"
    text += f", and had from {percent(least)} to {percent(most)} in the second half." if least < most else "."
    if _is_inseparable(now, run):
        text += " No line separates these classes, so the perceptron never comes to rest."
    bench = Bench(now, run)

    def attempt(settings: Settings, progress: Progress) -> Finding | None:
        other = bench.train(settings, progress)
        if other and not other.train["error"][-1]:
            return Finding(0, "no mistakes left")
        if other and _late_errors(other)[1] < BETTER * mean and other.train["error"][-1] < errors[-1]:
            return Finding(_late_errors(other)[1], f"{percent(other.train['error'][-1])} training error")
        return None

    to_try = [*experiments.longer(now.settings), *each("The average of its lines is steadier.", "average", [True])]
    return experiments.advised(
        now, Verdict("warning", "Still making mistakes", text), [(one, attempt) for one in to_try]
    )
