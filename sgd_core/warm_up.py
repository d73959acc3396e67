"""Compile the loops that the app opens on, or load them from the disk. Any other compiles when first used."""

import numpy as np
from scipy import sparse

from sgd_core.estimators.kernel_pegasos import KernelPegasosClassifier
from sgd_core.estimators.pegasos import PegasosClassifier
from sgd_core.estimators.regressor import GradientDescentRegressor
from sgd_core.theory.exact_svm import svm_optimum


def warm_up() -> None:
    wide = sparse.random_array((40, 600), density=0.1, rng=0, format="csr") * 2
    y = np.arange(40) % 2
    dense = wide.toarray()
    for X in (wide, dense):
        PegasosClassifier(iterations=9).fit(X, y).history(X, y)
    for settings in ({"batch_size": 1}, {"batch_size": 2}, {"momentum": 0.5}):
        GradientDescentRegressor(iterations=2, **settings).fit(dense, y)
    svm_optimum(PegasosClassifier().prepare(wide, y), 1.0)
    KernelPegasosClassifier(iterations=2).fit(wide, y)
    # Enough work for `history` to choose single precision.
    large = sparse.csr_array(np.eye(2)[y].repeat(4000, axis=0))
    PegasosClassifier(iterations=400, checkpoints=400, standardize=False).fit(large[::4000], y).history(
        large, y.repeat(4000)
    )
