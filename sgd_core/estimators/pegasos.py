"""The linear support vector machine, as a scikit-learn estimator. The update is in `rules/pegasos.py`."""

from typing import Any

from sgd_core.estimators import checks
from sgd_core.estimators.checks import is_auto
from sgd_core.estimators.classifier import Classifier, LinearClassifier
from sgd_core.losses import HINGE, LOSSES, Loss
from sgd_core.problems.classification import ClassificationProblem
from sgd_core.problems.objective import Objective
from sgd_core.theory import run_length, tuning
from sgd_core.theory.run_length import Length
from sgd_core.training.pegasos import Pegasos


class PegasosSettings(Classifier):
    """What "auto" means for PEGASOS, with a kernel or without."""

    lam: float | str

    def _checked_loss(self) -> Loss:
        return HINGE

    def _automatic_batch_size(self, problem: ClassificationProblem) -> int:
        if is_auto(self.iterations) and problem.n_rows > tuning.USUAL_BATCH:
            return 1  # η falls with each step, so single rows get furthest for the work
        return tuning.pegasos_batch_size(problem)

    def _choose_settings(self, problem: ClassificationProblem, is_stream: bool) -> None:
        checks.require_positive(self, "lam", "auto")
        loss = self._checked_loss()
        lam = tuning.classifier_lambda(problem, loss) if is_auto(self.lam) else float(self.lam)
        self.objective_ = Objective(loss, lam=lam, penalises_bias=True)
        self.batch_size_ = self._chosen_batch_size(problem.n_rows, lambda: self._automatic_batch_size(problem))

    def _length(self, problem: ClassificationProblem) -> Length:
        least = tuning.pegasos_iterations(problem, self.lam_, self.batch_size_, 10 if is_auto(self.lam) else 100)
        work = self._step_work(problem)
        return run_length.by_progress(problem, self.objective_, self.batch_size_, work, is_auto(self.lam), least)


class PegasosClassifier(PegasosSettings, LinearClassifier):
    """A linear SVM trained by mini-batch PEGASOS. More than two classes train one against the rest.

    lam: λ, the weight of ‖w‖²/2 in the objective. "auto" is 1e-4 times the mean of ‖x‖²,
        or a quarter of that for the logistic loss.
    batch_size: K, the rows drawn for each step. None, or K ≥ n, is the full batch.
    iterations: the number of steps. "auto" takes as many as a good result needs, within about a second.
    projection: keep w inside the ball of radius 1/√λ, where the optimum lies.
    fit_intercept: add a constant feature, whose (regularised) weight is the bias.
    standardize: centre and scale the features. Nothing is centred without an intercept.
        "auto" also keeps a few extreme rows from setting a column's scale or outvoting the rest.
    checkpoints: how many iterations `history` can report, besides the start.
    balanced: weigh rows so that a class and the rest count equally.
    average: True fits the mean of all iterates instead of the last one, and 0.5 the mean of the last half.
    positive: which of two classes has y = +1 in the run and its steps. `classes_` and `coef_` do not depend on it.
    loss: "hinge", or "logistic", which also gives `predict_proba`.
    sampling: "random", "shuffled" (each row once an epoch) or "in_order". "auto" is "random" if you set the
        iterations, and otherwise "shuffled".

    The values chosen for "auto" are in `lam_`, `batch_size_`, `iterations_` and `sampling_`.

    >>> model = PegasosClassifier().fit([[0], [1], [4], [5]], ["low", "low", "high", "high"])
    >>> model.predict([[2], [3]]).tolist()
    ['low', 'high']
    """

    def __init__(
        self,
        lam: float | str = "auto",
        batch_size: int | str | None = "auto",
        iterations: int | str = "auto",
        projection: bool = True,
        fit_intercept: bool = True,
        standardize: bool | str = "auto",
        checkpoints: int = 200,
        random_state: Any = None,
        balanced: bool = False,
        average: bool | float = False,
        positive: Any = None,
        loss: str = "hinge",
        sampling: str = "auto",
    ) -> None:
        self.lam = lam
        self.batch_size = batch_size
        self.iterations = iterations
        self.projection = projection
        self.fit_intercept = fit_intercept
        self.standardize = standardize
        self.checkpoints = checkpoints
        self.random_state = random_state
        self.balanced = balanced
        self.average = average
        self.positive = positive
        self.loss = loss
        self.sampling = sampling

    def _checked_loss(self) -> Loss:
        # A loss that is 0 at w = 0, as the perceptron's is, would just shrink to that.
        suited = [name for name, loss in LOSSES.items() if loss.task == "classification" and loss.value(0.0, 1.0)]
        checks.require_choice(self, "loss", suited)
        return LOSSES[self.loss]

    def _adapt(self, problem: ClassificationProblem) -> None:
        checks.require_positive(self, "lam", "auto")
        lam = self.lam_ if is_auto(self.lam) else float(self.lam)
        self.objective_ = Objective(self._checked_loss(), lam=lam, penalises_bias=True)

    def _optimiser(self, problem: ClassificationProblem) -> Pegasos:
        checks.require_choice(self, "projection", (True, False))
        return Pegasos(problem, self.objective_, bool(self.projection))
