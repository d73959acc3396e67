"""What theory expects of SGD on a bowl, before or without doing it. For narrow problems only."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sgd_core.problems.loss_surface import Bowl
from sgd_core.problems.regression import RegressionProblem
from sgd_core.schedules import SCHEDULES

_SPACING = np.linspace(0, 1, 48)


@dataclass(frozen=True)
class Forecast:
    problem: RegressionProblem
    start: np.ndarray
    rate: float
    batch_size: int
    schedule: str
    momentum: float = 0.0
    lam: float = 0.0

    @cached_property
    def bowl(self) -> Bowl:
        return self.problem.surface.bowl(self.lam)

    def leftover(self, done: int, planned: int) -> tuple[float, float]:
        """The loss above the optimum that exact gradients would leave: from creeping, and from overshooting.

        Along an axis of curvature λ, a step multiplies the distance to the bottom by 1 − rλ or, with
        momentum β, by about the larger root of z² − (1 + β − rλ)·z + β.
        """
        curvatures = self.bowl.curvatures
        excess = curvatures / 2 * ((self.start - self.bowl.bottom) @ self.bowl.directions) ** 2
        t = (max(done, 1) ** _SPACING).round()
        with np.errstate(all="ignore"):
            rates = self.rate * SCHEDULES[self.schedule](t, planned)
            half_sum = (1 + self.momentum - rates[:, None] * curvatures) / 2
            real_part = np.abs(half_sum) + np.sqrt(np.maximum(half_sum**2 - self.momentum, 0))
            shrink = np.log(np.maximum(real_part, max(np.sqrt(self.momentum), 1e-9)))
            left = np.nan_to_num(excess * np.exp(2 * (shrink[0] + np.trapezoid(shrink, t, axis=0))))
            swings = half_sum[-1] < np.sqrt(self.momentum)
            return float(left[~swings].sum()), float(left[swings].sum())

    def allowance(self, gap: float, slack: float) -> float:
        """gap·optimum, plus slack·var(y) for data that a line fits exactly."""
        return gap * self.bowl.lowest + slack * self.problem.variance

    def iterations_needed(self, gap: float, slack: float, least: int = 100, most: float = 1e9) -> int:
        """The first of `least`, twice that … that should end within the allowance, or else the first past `most`."""
        # Under a linear decay, batch noise leaves (√π/4)·Σ√(rλ/T)/K of the optimal loss.
        pulls = np.sqrt(self.rate) * np.sqrt(self.bowl.curvatures).sum()
        noise = 0.443 * pulls * (1 / self.batch_size - 1 / self.problem.n_rows) * self.bowl.lowest
        T, allowance = least, self.allowance(gap, slack)
        while most >= T and (
            noise / np.sqrt(T) > allowance or sum(self.leftover(T, T)) + noise / np.sqrt(T) > allowance
        ):
            T *= 2
        return T
