"""What training minimises: the mean loss, plus λ times a penalty on the weights."""

from dataclasses import dataclass

import numpy as np

from sgd_core.fast.rows import BIAS
from sgd_core.losses import SQUARED, Loss
from sgd_core.penalties import L2, Penalty


@dataclass(frozen=True)
class Objective:
    loss: Loss = SQUARED
    penalty: Penalty = L2
    lam: float = 0.0
    penalises_bias: bool = False  # only PEGASOS does

    @property
    def is_quadratic(self) -> bool:
        """Least squares or ridge: a bowl, about which theory knows everything."""
        return self.loss == SQUARED and (self.penalty == L2 or not self.lam)

    def prices(self, width: int) -> np.ndarray:
        """λ for each weight."""
        return np.append(np.full(width - 1, self.lam), self.lam if self.penalises_bias else 0.0)

    def penalties(self, weights: np.ndarray) -> np.ndarray:
        """For checkpoint × model × weight `weights`, each checkpoint's penalty: the mean of its models'."""
        priced = weights if self.penalises_bias else weights[..., :BIAS]
        if self.penalty == L2:  # with no copy of what may be a hundred megabytes
            return self.lam * self.penalty.value(np.sqrt(np.einsum("cmj,cmj->c", priced, priced))) / weights.shape[1]
        return self.lam * self.penalty.value(priced).sum(axis=2).mean(axis=1)

    def steepest_slope(self, weights: np.ndarray, loss_gradient: np.ndarray) -> np.ndarray:
        """The objective's gradient. Where L1 holds a weight at 0, only the pull that it cannot resist counts."""
        prices = self.prices(weights.shape[-1])
        gradient = loss_gradient + prices * self.penalty.slope(weights)
        elsewhere = gradient + prices * self.penalty.corner * np.sign(weights)
        return np.where(weights == 0, self.penalty.proximal(gradient, prices), elsewhere)
