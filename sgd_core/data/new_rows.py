"""Rows to predict for, turned into the features that a model was trained on."""

import numpy as np
import pandas as pd
from scipy import sparse

from sgd_core.data.dataset import Dataset
from sgd_core.data.encoding import Encoder, Quantity
from sgd_core.data.limits import DataError
from sgd_core.data.reading.options import counted, quoted
from sgd_core.data.reading.table import Table
from sgd_core.rows import Matrix


def encoder_of(data: Dataset) -> Encoder | None:
    """Generated data has no encoder, but each of its features is simply a column. Sparse features have none."""
    if data.encoder or sparse.issparse(data.X_train):
        return data.encoder
    names = data.feature_names
    return Encoder(
        {name: Quantity(name, pd.Series(data.X_train[:, j])) for j, name in enumerate(names)}, names, len(names)
    )


def new_features(data: Dataset, table: Table) -> tuple[Matrix, list[str]]:
    """X for a table with the same columns as the dataset's own, and notes on any cells that were no help."""
    encoder = encoder_of(data)
    if (encoder is None) != (table.matrix is not None):
        raise DataError(f"The model was trained on {'a table' if encoder else 'LIBSVM rows'}; give it the same.")
    if encoder is None:
        return _by_feature_name(data, table), []
    notes = [
        f"{quoted(name)}: {counted(unknown, 'cell')} blank, rare or new, and given a stand-in."
        for name, column in encoder.match(table.columns).items()
        if (unknown := encoder.steps[name].unknown(column).sum())
    ]
    return encoder.transform(table.columns), notes


def _by_feature_name(data: Dataset, table: Table) -> Matrix:
    """A LIBSVM file is only as wide as its last non-zero. Features that training never saw are dropped."""
    places = pd.Index(data.feature_names).get_indexer(table.matrix_names)
    known = np.flatnonzero(places >= 0)
    shape = len(places), len(data.feature_names)
    return table.matrix @ sparse.csr_array((np.ones(len(known)), (known, places[known])), shape)
