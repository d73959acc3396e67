"""Polynomial features, with which a linear model can draw a curve."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from sgd_core.fast.rows import Matrix
from sgd_core.problems.scaling import Scaling


@dataclass(frozen=True)
class Powers:
    """Each column x becomes u, u², … with u = (x − middle)/reach, which runs from −1 to 1 over the training rows.

    The powers of x itself, for a year or a price, would differ only in digits that rounding loses.

    >>> Powers.spanning(np.array([[0.0], [10.0]]), degree=3).of(np.array([[2.5]])).tolist()
    [[-0.5, 0.25, -0.125]]
    """

    degree: int
    to_unit: Scaling

    @classmethod
    def spanning(cls, X: Matrix, degree: int) -> "Powers":
        low, high = _dense(X).min(axis=0), _dense(X).max(axis=0)
        return cls(degree, Scaling((low + high) / 2, np.where(high > low, (high - low) / 2, 1.0)))

    def of(self, X: Matrix) -> np.ndarray:
        u = self.to_unit.apply(_dense(X))
        return np.hstack([u**power for power in range(1, self.degree + 1)])


def _dense(X: Matrix) -> np.ndarray:
    return X.toarray() if sparse.issparse(X) else X
