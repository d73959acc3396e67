from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from sgd_core.sampling import SAMPLINGS, Random, Shuffled
from sgd_core.training.loop import checkpoint_iterations


@given(st.integers(1, 60), st.integers(1, 70), st.integers(0, 2**32 - 1))
def test_batches_are_distinct_rows_and_do_not_depend_on_earlier_draws(n, size, seed):
    drawn = Random(n, size, seed).draw(np.arange(1, 30))
    assert all(len(set(batch)) == min(size, n) and batch.max() < n for batch in drawn)
    assert (Random(n, size, seed).draw([17])[0] == drawn[16]).all()


@given(st.sampled_from(["shuffled", "in_order"]), st.integers(2, 40), st.integers(1, 39), st.integers(0, 2**32 - 1))
def test_an_epoch_holds_each_row_once_and_any_batch_can_be_drawn_alone(sampling, n, size, seed):
    batches = SAMPLINGS[sampling](n, size, seed)
    drawn = np.vstack([batches.draw(np.arange(1, 4)), batches.draw(np.arange(4, 3 * n + 1))])
    epochs = drawn.reshape(-1, n)
    assert (np.sort(epochs) == np.arange(n)).all()
    assert sampling == "shuffled" or (epochs == np.arange(n)).all()
    assert (batches.draw([5, 2 * n, 1]) == drawn[[4, 2 * n - 1, 0]]).all()
    assert (batches.draw([6, 2], 3) == drawn[[5, 1], :3]).all()


def test_every_order_of_an_epoch_is_equally_likely():
    counts = Counter(map(tuple, Shuffled(4, 1, 0).draw(np.arange(1, 96_001)).reshape(-1, 4).tolist()))
    assert len(counts) == 24
    assert chisquare(list(counts.values())).pvalue > 0.01


def test_every_subset_is_equally_likely():
    counts = Counter(map(frozenset, Random(7, 3, 1).draw(np.arange(1, 70_001)).tolist()))
    assert len(counts) == 35
    assert chisquare(list(counts.values())).pvalue > 0.01


def test_consecutive_single_rows_are_independent():
    rows = Random(10, 1, 0).draw(np.arange(1, 100_001))[:, 0]
    assert chisquare(np.bincount(rows[:-1] * 10 + rows[1:])).pvalue > 0.01


def test_a_smaller_batch_starts_a_larger_one():
    large = Random(100, 40, 3).draw([5, 6])
    for size in (1, 7):
        assert (Random(100, size, 3).draw([5, 6]) == large[:, :size]).all()


@given(st.integers(1, 10**6), st.integers(0, 300))
def test_checkpoints_rise_from_zero_to_the_end(iterations, count):
    kept = checkpoint_iterations(iterations, count)
    assert (kept[0], kept[-1], len(kept)) == (0, iterations, min(max(count, 1), iterations) + 1)
    assert (np.diff(kept) > 0).all()
