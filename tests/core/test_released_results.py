"""With explicit settings and a seed, a fit gives the numbers that version 0.1.0 gave, to rounding."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

import sgd_core

CASES = json.loads(Path(__file__).with_name("released_results.json").read_text())


def result(case):
    data = sgd_core.load_sample(*case["sample"]) if "sample" in case else sgd_core.generate(case["generate"])
    X = (
        sparse.csr_array(data.X_train * (data.X_train > np.median(data.X_train, axis=0)))
        if case["sparse"]
        else data.X_train
    )
    model = getattr(sgd_core, case["model"])(random_state=3, **case["settings"]).fit(X, data.y_train)
    history = model.history(X, data.y_train)
    answers = getattr(model, "decision_function", model.predict)(X[:3])
    rows = history.iloc[[0, len(history) // 3, -1]].reset_index()
    return {
        "exact": [model.status_, model.n_iter_, model.batch_size_, model.batch(2)[:4].tolist(), list(history)],
        "numbers": [*np.ravel(answers).tolist(), *rows.to_numpy().ravel().tolist()],
    }


@pytest.mark.filterwarnings("ignore:The run diverged")
@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['model']}{case['settings']}")
def test_a_released_result(case):
    now = result(case)
    assert now["exact"] == case["exact"]
    np.testing.assert_allclose(now["numbers"], case["numbers"], rtol=1e-7)
