"""Reuters RCV1 (Lewis, Yang, Rose and Li, 2004), which scikit-learn downloads and keeps."""

from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.datasets import fetch_rcv1, get_data_home

from sgd_core.data.dataset import Dataset
from sgd_core.limits import DataError

SIZE = "about 656 MB"  # as scikit-learn's documentation gives it
TRAINING_ROWS = 100_000


def folder() -> Path:
    return Path(get_data_home()) / "RCV1"


def is_fetched() -> bool:
    """scikit-learn writes this file last."""
    try:
        return any(folder().glob("topics_names*.pkl"))
    except OSError:  # a home folder that cannot be written to
        return False


def fetch() -> None:
    try:
        fetch_rcv1()
    except OSError as error:
        raise DataError(
            f"Could not download RCV1 ({error}). Check the network connection and the free disk space, and try again. "
            "The synthetic corpus needs no download."
        ) from None


def load_rcv1() -> Dataset:
    """CCAT (corporate news) against the rest: the first 100,000 stories to train on, and the others to test."""
    if not is_fetched():
        raise DataError("RCV1 is not on this computer. Run sgd-lab fetch-rcv1, or choose the synthetic corpus.")
    corpus = fetch_rcv1(download_if_missing=False)
    X, n = sparse.csr_array(corpus.data), TRAINING_ROWS
    is_ccat = corpus.target @ (corpus.target_names == "CCAT").astype(int)
    y = np.where(is_ccat > 0, 1, -1)
    names = [f"feature {j + 1}" for j in range(X.shape[1])]
    return Dataset(X[:n], y[:n], X[n:], y[n:], names, "CCAT", "classification")
