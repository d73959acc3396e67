"""What theory expects of a regression run, before or without doing it. For narrow problems only."""

from dataclasses import dataclass

import numpy as np

from sgd_core.regression_problem import RegressionProblem
from sgd_core.schedules import SCHEDULES


@dataclass(frozen=True)
class Outlook:
    problem: RegressionProblem
    start: np.ndarray
    rate: float
    batch_size: int
    schedule: str
    momentum: float = 0.0

    def leftover(self, done: int, planned: int) -> tuple[float, float]:
        """The loss above the optimum that exact gradients would leave: from creeping, and from overshooting.

        Along an axis of curvature λ, a step multiplies the distance to the bottom by 1 − rλ or, with
        momentum β, by about the larger root of z² − (1 + β − rλ)·z + β.
        """
        curvatures, directions = self.problem.surface.axes
        excess = curvatures / 2 * ((self.start - self.problem.surface.bottom) @ directions) ** 2
        t = np.unique(np.geomspace(1, max(done, 1), 48).round())
        with np.errstate(all="ignore"):
            rates = self.rate * SCHEDULES[self.schedule](t, planned)
            half_sum = (1 + self.momentum - rates[:, None] * curvatures) / 2
            real_part = np.abs(half_sum) + np.sqrt(np.maximum(half_sum**2 - self.momentum, 0))
            shrink = np.log(np.maximum(real_part, max(np.sqrt(self.momentum), 1e-9)))
            left = np.nan_to_num(excess * np.exp(2 * (shrink[0] + np.trapezoid(shrink, t, axis=0))))
            swings = half_sum[-1] < np.sqrt(self.momentum)
            return float(left[~swings].sum()), float(left[swings].sum())

    def iterations_needed(self, gap: float, slack: float) -> int:
        """The first of 100, 200, 400 … that should end within gap·optimum + slack·var(y) of the optimum."""
        problem, surface = self.problem, self.problem.surface
        # Under a linear decay, batch noise leaves (√π/4)·Σ√(rλ/T)/K of the optimal loss.
        pulls = np.sqrt(self.rate) * np.sqrt(surface.axes[0]).sum()
        noise = 0.443 * pulls * (1 / self.batch_size - 1 / problem.n_rows) * surface.lowest
        T = 100
        while T < 1e9:
            if sum(self.leftover(T, T)) + noise / np.sqrt(T) <= gap * surface.lowest + slack * problem.variance:
                break
            T *= 2
        return T
