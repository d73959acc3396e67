"""Columns that give the target away, because one was worked out from the other."""

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from sgd_core.data.dataset import Giveaway, Task
from sgd_core.data.reading.options import listed, quoted

FEWEST_ROWS, MOST_ROWS = 15, 2000  # in fewer, a perfect match could be chance
MOST_CELLS = 1_000_000
MOST_PARTS = 100  # columns among which to look for a sum
SAME_ORDER = 0.9995  # a rank correlation; rounding keeps it from being 1


def _cuts_into(numbers: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each column of numbers, whether each label has a range of it to itself."""
    codes, distinct = pd.factorize(labels)
    if not 2 <= len(distinct) <= len(labels) / 5 or np.sort(np.bincount(codes))[-2] < 5:
        return np.zeros(numbers.shape[1], bool)
    lows = np.array([numbers[codes == code].min(axis=0) for code in range(len(distinct))])
    highs = np.array([numbers[codes == code].max(axis=0) for code in range(len(distinct))])
    return np.asarray((np.sort(highs, axis=0)[:-1] < np.sort(lows, axis=0)[1:]).all(axis=0))


def _same_order(numbers: np.ndarray, y: np.ndarray) -> np.ndarray:
    ranks, y_ranks = rankdata(numbers, axis=0) - (len(y) + 1) / 2, rankdata(y) - (len(y) + 1) / 2
    return np.abs(y_ranks @ ranks) > SAME_ORDER * np.linalg.norm(ranks, axis=0) * np.linalg.norm(y_ranks)


def _decides(labels: pd.Series, y: np.ndarray) -> bool:
    """Whether rows with the same label always have the same class."""
    pairs = pd.DataFrame({"label": labels.to_numpy(), "y": y})
    distinct = labels.nunique(dropna=False)
    is_varied = (pd.Series(y).value_counts() >= 5).sum() >= 2
    return is_varied and distinct <= len(y) / 5 and len(pairs.drop_duplicates()) == distinct


def _parts_of_sum(numbers: pd.DataFrame, y: np.ndarray) -> list[str]:
    """The columns that the target is a sum or a difference of."""
    if not 2 <= numbers.shape[1] <= min(MOST_PARTS, len(y) / 3):
        return []
    signs = np.linalg.lstsq(numbers.to_numpy(), y)[0].round()
    is_sum = np.abs(signs).max() == 1 and np.allclose(numbers.to_numpy() @ signs, y, 0, 1e-3 * y.std())
    return list(numbers.columns[signs != 0]) if is_sum else []


def find_giveaways(features: pd.DataFrame, y: np.ndarray, target: str, task: Task) -> list[Giveaway]:
    """Among the training rows' columns. A lone feature is the whole point of its table, however well it predicts."""
    if len(y) < FEWEST_ROWS or features.shape[1] < 2:
        return []
    rows = np.random.default_rng(0).permutation(len(y))[: min(MOST_ROWS, MOST_CELLS // features.shape[1])]
    features, y = features.iloc[rows], y[rows]
    numbers = features.select_dtypes("number").astype(float)
    numbers = numbers.fillna(numbers.median()).fillna(0) if numbers.isna().any(axis=None) else numbers
    labels = features.select_dtypes("str")
    if task == "regression":
        reason = f"it puts the rows in the same order as {quoted(target)}, or the reverse"
        found = dict.fromkeys(numbers.columns[_same_order(numbers.to_numpy(), y)], reason)
        banded = [name for name in labels if _cuts_into(y[:, None], labels[name].fillna("").to_numpy())[0]]
        found |= dict.fromkeys(banded, f"each of its labels is a range of {quoted(target)}")
    else:
        found = dict.fromkeys(numbers.columns[_cuts_into(numbers.to_numpy(), y)], "each class is a range of it")
        found |= {name: "each of its labels has one class" for name in labels if _decides(labels[name], y)}
    result = [Giveaway([name], f"{quoted(name)} may give {quoted(target)} away: {why}.") for name, why in found.items()]
    parts = _parts_of_sum(numbers, y) if task == "regression" and not found else []
    if 1 < len(parts) < features.shape[1]:
        result.append(Giveaway(parts, f"{listed(parts)} give {quoted(target)} away: it is their sum or difference."))
    return result
