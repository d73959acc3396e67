from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from sgd_core.batches import Batches
from sgd_core.training import checkpoint_iterations


@given(st.integers(1, 60), st.integers(1, 70), st.integers(0, 2**32 - 1))
def test_batches_are_distinct_rows_and_do_not_depend_on_earlier_draws(n, size, seed):
    drawn = Batches(n, size, seed).draw(np.arange(1, 30))
    assert all(len(set(batch)) == min(size, n) and batch.max() < n for batch in drawn)
    assert (Batches(n, size, seed).draw([17])[0] == drawn[16]).all()


def test_every_subset_is_equally_likely():
    counts = Counter(map(frozenset, Batches(7, 3, 1).draw(np.arange(1, 70_001)).tolist()))
    assert len(counts) == 35
    assert chisquare(list(counts.values())).pvalue > 0.01


def test_consecutive_single_rows_are_independent():
    rows = Batches(10, 1, 0).draw(np.arange(1, 100_001))[:, 0]
    assert chisquare(np.bincount(rows[:-1] * 10 + rows[1:])).pvalue > 0.01


def test_a_smaller_batch_starts_a_larger_one():
    large = Batches(100, 40, 3).draw([5, 6])
    for size in (1, 7):
        assert (Batches(100, size, 3).draw([5, 6]) == large[:, :size]).all()


@given(st.integers(1, 10**6), st.integers(0, 300))
def test_checkpoints_rise_from_zero_to_the_end(iterations, count):
    kept = checkpoint_iterations(iterations, count)
    assert (kept[0], kept[-1], len(kept)) == (0, iterations, min(max(count, 1), iterations) + 1)
    assert (np.diff(kept) > 0).all()
