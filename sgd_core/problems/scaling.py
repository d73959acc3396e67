"""Standardising: the change of units between the caller's X and the one that the optimiser sees."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from sklearn.utils import gen_batches

from sgd_core.fast.compiled import compiled
from sgd_core.fast.rows import BIAS, Matrix, Rows, add_row, as_rows, read_only

NARROW = 300  # up to this many features, their covariance is cheap to hold
CELLS_PER_CHUNK = 2**18
TABLE_DENSITY = 0.25  # a sparse matrix this full is an ordinary table, stored sparsely
ROUNDING = 1e-14  # a spread or a curvature this small, relative to the rest, is rounding error


@compiled
def _dense_moments(X: np.ndarray, counts: np.ndarray, first: int) -> tuple[np.ndarray, np.ndarray]:
    n, d = X.shape
    offset, squares = np.zeros(d), np.zeros(d)
    for i in range(n):
        for j in range(d):
            offset[j] += counts[i] * (X[i, j] - X[first, j])  # measured from one row, a constant column is exact
    mean = X[first] + offset / counts.sum()
    for i in range(n):
        for j in range(d):
            squares[j] += counts[i] * (X[i, j] - mean[j]) ** 2
    return mean, np.sqrt(squares / counts.sum())


@compiled
def _sparse_moments(X: Rows, d: int, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    values, columns, starts = X
    total, mean, stored, squares = 0.0, np.zeros(d), np.zeros(d), np.zeros(d)
    for i, count in enumerate(counts):
        total += count
        for p in range(starts[i], starts[i + 1]):
            mean[columns[p]] += count * values[p]
            stored[columns[p]] += count
    for j in range(d):
        mean[j] /= total
        squares[j] = (total - stored[j]) * mean[j] ** 2 if total - stored[j] > 1e-12 * total else 0.0  # of the zeros
    for i, count in enumerate(counts):
        for p in range(starts[i], starts[i + 1]):
            squares[columns[p]] += count * (values[p] - mean[columns[p]]) ** 2
    return mean, np.sqrt(squares / total)


@compiled
def _sparse_extent(values: np.ndarray, columns: np.ndarray, d: int) -> tuple[np.ndarray, np.ndarray]:
    """Each column's count of stored values, and its largest magnitude."""
    count, largest = np.zeros(d), np.zeros(d)
    for p, j in enumerate(columns):
        count[j] += 1
        largest[j] = max(largest[j], abs(values[p]))
    return count, largest


@compiled
def _sparse_products(X: Rows, d: int, counts: np.ndarray) -> np.ndarray:
    """XᵀX, with each row counted so many times."""
    values, columns, starts = X
    total = np.zeros((d, d))
    for i, count in enumerate(counts):
        for p in range(starts[i], starts[i + 1]):
            add_row(X, i, count * values[p], total[columns[p]])
    return total


def column_moments(X: Matrix, row_weights: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation. A constant column's is exactly 0."""
    n, d = X.shape
    counts = read_only(np.ones(n) if row_weights is None else row_weights)
    if sparse.issparse(X):
        mean, spread = _sparse_moments(as_rows(X), d, counts)
        return mean, np.where(spread > ROUNDING * np.sqrt(n) * np.abs(mean), spread, 0.0)
    mean, spread = _dense_moments(read_only(X), counts, int(counts.argmax()))
    return mean, np.where(spread > ROUNDING * np.abs(mean), spread, 0.0)


def covariance_of(X: Matrix, row_weights: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The columns' means and covariance. Any row weights have a mean of 1."""
    (n, d), (mean, spread) = X.shape, column_moments(X, row_weights)
    if sparse.issparse(X):
        covariance = _sparse_products(as_rows(X), d, read_only(np.ones(n) if row_weights is None else row_weights))
        covariance = covariance / n - np.outer(mean, mean)
    else:
        covariance = np.zeros((d, d))
        for rows in gen_batches(n, max(CELLS_PER_CHUNK // d, 1024)):
            centred = X[rows] - mean
            if row_weights is not None:
                centred *= np.sqrt(row_weights[rows, None])
            covariance += centred.T @ centred / n
    return mean, covariance * np.outer(spread > 0, spread > 0)


@dataclass(frozen=True)
class Scaling:
    """The optimiser sees (x − centre) / scale; when whitening, its `mixed` columns are then rotated."""

    centre: np.ndarray
    scale: np.ndarray
    mixed: np.ndarray | None = None
    rotation: np.ndarray | None = None
    ignores_extremes: bool = False

    def __post_init__(self) -> None:
        for array in (self.centre, self.scale, self.mixed, self.rotation):
            if array is not None:
                array.flags.writeable = False

    @classmethod
    def identity(cls, width: int) -> "Scaling":
        return cls(np.zeros(width), np.ones(width))

    @classmethod
    def standard(cls, X: Matrix, centred: bool = True, row_weights: np.ndarray | None = None) -> "Scaling":
        """Mean 0 and spread 1 for dense X. Sparse X keeps its zeros, and tf-idf stays as it is."""
        if row_weights is not None and not row_weights.all():
            X, row_weights = X[row_weights > 0], row_weights[row_weights > 0]
        n, d = X.shape
        if sparse.issparse(X):
            if X.nnz <= TABLE_DENSITY * n * d and max(X.data.max(initial=0), -X.data.min(initial=0)) <= 1:
                return cls.identity(d)
            count, largest = _sparse_extent(read_only(X.data), read_only(X.indices, np.int32), d)
            # Centring fills a column, which is affordable only where most of it is filled already.
            filled = count > n / 2
            measured = (X.nnz > TABLE_DENSITY * n * d) | (filled & (largest > 1))
        else:
            filled = measured = np.ones(d, bool)
            largest = np.ones(d)
        mean, spread = column_moments(X, row_weights)
        centre = np.where(measured & filled & centred, mean, 0.0)
        size = np.hypot(spread, mean - centre)  # the root mean square that is left
        size = np.where((spread > 0) | (centre == 0), size, 0.0)
        fallback = np.maximum(np.abs(mean), 1)
        return cls(centre, np.where(measured, np.where(size > 0, size, fallback), np.maximum(largest, 1)))

    def resistant(self, X: Matrix) -> "Scaling":
        """This scaling, but a column whose spread comes from a few extreme rows is measured without them.

        Otherwise its ordinary values would be squeezed to nearly 0, where a regulariser ignores them.
        """
        columns = np.flatnonzero(self.centre)
        if not len(columns):
            return self
        sample = X[:: max(X.shape[0] // 500, 1)][:, columns]
        sample = sample.toarray() if sparse.issparse(sample) else sample
        ordered, tail = np.sort(sample, axis=0), max(len(sample) // 50, len(sample) > 10)
        mean, spread = column_moments(ordered[tail : len(ordered) - tail])
        swamped = (spread > 0) & (self.scale[columns] > 10 * spread)
        centre, scale = self.centre.copy(), self.scale.copy()
        centre[columns[swamped]], scale[columns[swamped]] = mean[swamped], spread[swamped]
        return replace(self, centre=centre, scale=scale, ignores_extremes=bool(swamped.any()))

    def whitened(self, scaled: Matrix, row_weights: np.ndarray | None = None) -> "Scaling":
        """This scaling, then the rotation that leaves the columns that it gave uncorrelated, with spread 1."""
        if scaled.shape[1] > NARROW:
            raise ValueError(f"Whitening takes at most {NARROW} features; X has {scaled.shape[1]:,}.")
        covariance = covariance_of(scaled, row_weights)[1]
        # Only centred columns can be mixed without filling a sparse matrix. A constant one would fill with rounding.
        mixed = np.flatnonzero(((self.centre != 0) | (not sparse.issparse(scaled))) & (covariance.diagonal() > 0))
        variances, axes = np.linalg.eigh(covariance[np.ix_(mixed, mixed)])
        real = variances > ROUNDING * len(variances) * variances.max(initial=0)
        stretch = 1 / np.sqrt(np.where(real, variances, 1))
        return replace(self, mixed=mixed, rotation=(axes * stretch) @ axes.T)

    @property
    def is_identity(self) -> bool:
        return self.rotation is None and not self.centre.any() and bool((self.scale == 1).all())

    def apply(self, X: Matrix) -> Matrix:
        if self.is_identity:
            return X
        if sparse.issparse(X):
            Z = sparse.csr_array(X, copy=True)
            if self.centre.any():
                Z = Z - sparse.csr_array(np.ones((X.shape[0], 1))) @ sparse.csr_array(self.centre[None])
            Z.data /= self.scale[Z.indices]
        else:
            Z = np.subtract(X, self.centre, order="C")
            Z /= self.scale
        return Z if self.rotation is None else self._mixed(Z, self.rotation)

    def unmixed(self, Z: Matrix) -> Matrix:
        """Rows that this scaling gave, as they were before its rotation."""
        return Z if self.rotation is None else self._mixed(Z, np.linalg.inv(self.rotation))

    def _mixed(self, Z: Matrix, rotation: np.ndarray) -> Matrix:
        mixing = np.eye(len(self.scale))
        mixing[np.ix_(self.mixed, self.mixed)] = rotation  # type: ignore[arg-type]
        return Z @ (sparse.csr_array(mixing) if sparse.issparse(Z) else mixing)

    def to_caller(self, weights: np.ndarray) -> np.ndarray:
        """The optimiser's weights (features, then bias, along the last axis) in the units of X."""
        result = weights.copy()
        if self.rotation is not None:
            result[..., self.mixed] = result[..., self.mixed] @ self.rotation
        result[..., :BIAS] /= self.scale
        result[..., BIAS] -= result[..., :BIAS] @ self.centre
        return result

    def to_optimiser(self, weights: np.ndarray) -> np.ndarray:
        """The inverse of `to_caller`."""
        result = weights.copy()
        result[..., BIAS] += result[..., :BIAS] @ self.centre
        result[..., :BIAS] *= self.scale
        if self.rotation is not None:
            result[..., self.mixed] = result[..., self.mixed] @ np.linalg.inv(self.rotation)
        return result
