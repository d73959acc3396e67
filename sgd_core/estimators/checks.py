"""Checks on an estimator's parameters and input. Each failure is a ValueError that says what is wanted."""

from collections.abc import Callable, Collection
from numbers import Real
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import check_array

from sgd_core.fast.rows import read_only
from sgd_core.losses import LOSSES, Loss


def is_auto(value: object) -> bool:
    return isinstance(value, str) and value == "auto"


def require_number(
    model: BaseEstimator, name: str, kind: type, holds: Callable[[Any], bool], wanted: str, *special: object
) -> None:
    value = getattr(model, name)
    if isinstance(value, str | None) and value in special:
        return
    if isinstance(value, bool) or not isinstance(value, kind) or not holds(value):
        others = "".join(f", or {option!r}" for option in special)
        raise ValueError(f"{name} must be {wanted}{others}; got {value!r}.")


def require_positive(model: BaseEstimator, name: str, *special: object) -> None:
    require_number(model, name, Real, lambda v: 0 < v < np.inf, "a number above 0", *special)


def require_choice(model: BaseEstimator, name: str, options: Collection[object]) -> None:
    value = getattr(model, name)
    if not isinstance(value, str | bool | np.bool_) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}; got {value!r}.")


def chosen_loss(model: BaseEstimator, task: str) -> Loss:
    require_choice(model, "loss", [name for name, loss in LOSSES.items() if loss.task == task])
    return LOSSES[model.loss]


def given_weights(sample_weight: Any, n_rows: int) -> np.ndarray:
    if sample_weight is None or isinstance(sample_weight, Real):
        sample_weight = np.full(n_rows, 1.0 if sample_weight is None else sample_weight)
    weights = check_array(sample_weight, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.shape != (n_rows,):
        raise ValueError(f"sample_weight must have one number for each of the {n_rows:,} rows; got {weights.shape}.")
    if weights.min() < 0:
        raise ValueError("Negative values in data passed to `sample_weight`. A weight must be 0 or more.")
    return weights


def row_weights(sample_weight: Any, n_rows: int) -> np.ndarray | None:
    """Scaled to a mean of 1, or None if all rows count alike."""
    if sample_weight is None:
        return None
    weights = given_weights(sample_weight, n_rows)
    if not weights.any():
        raise ValueError("Sample weights must contain at least one non-zero number.")
    return read_only(weights / weights.mean()) if np.ptp(weights) else None
