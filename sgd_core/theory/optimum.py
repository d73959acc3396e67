"""What an exact solver returns."""

from dataclasses import dataclass

import numpy as np

CERTIFIED_GAP = 1e-3  # of the optimal value


@dataclass(frozen=True)
class Optimum:
    """The best weights found, in the optimiser's units. Unless `certified`, they are only the best known."""

    weights: np.ndarray  # model × (features, then bias)
    value: float
    certified: bool

    @property
    def name(self) -> str:
        return "optimum" if self.certified else "best known"
