"""The findings of the RCV1 studies, on real rows and on the synthetic corpus. The ranges are those of real rows."""

from functools import cache

import numpy as np
import pytest

from sgd_core import PegasosClassifier, synthetic_corpus
from tests.outside import rcv1


@cache
def synthetic():
    data = synthetic_corpus()
    return data.X_train, data.y_train


corpora = pytest.mark.parametrize("corpus", [rcv1, synthetic])


def median_history(corpus, lam, size=1000):
    X, y = corpus()
    runs = [PegasosClassifier(lam, size, 100, fit_intercept=False, random_state=seed) for seed in range(3)]
    histories = [model.fit(X, y).history(X, y) for model in runs]
    return (np.median([history[name] for history in histories], axis=0) for name in ("margin_violations", "error"))


def test_the_synthetic_corpus_has_the_shape_of_rcv1():
    X, y = synthetic()
    assert X.shape == (100_000, 47_236)
    assert X.nnz / 100_000 == pytest.approx(78, abs=1)
    assert (y > 0).mean() == pytest.approx(0.452, abs=0.01)
    np.testing.assert_allclose(X.multiply(X).sum(axis=1), 1)


@corpora
@pytest.mark.parametrize(
    ("lam", "violations", "error"),
    [
        (10, (1, 1), (0.19, 0.22)),
        (1, (1, 1), (0.19, 0.22)),
        (1e-4, (0.255, 0.28), (0.04, 0.045)),
        (1e-5, (0.08, 0.15), (0.026, 0.064)),
        (1e-6, (0.045, 0.08), (0.039, 0.069)),
        (1e-8, (0.545, 0.555), (0.545, 0.555)),
    ],
)
def test_lambda(corpus, lam, violations, error):
    curves = list(median_history(corpus, lam))
    for curve, (low, high) in zip(curves, (violations, error), strict=True):
        assert low <= curve[-1] <= high
    if lam == 1e-8:
        assert np.abs(np.diff(curves[0][10:])).min() > 0.08


@corpora
def test_batch_size(corpus):
    ends = {size: next(median_history(corpus, 1e-6, size))[-1] for size in (1, 100, 250, 1000, 3000)}
    assert ends[1] > 0.4
    assert ends[1] > ends[100] > ends[250] > ends[1000]
    assert ends[250] == pytest.approx(0.084, abs=0.01)
    assert ends[1000] == pytest.approx(ends[3000], abs=0.02)
