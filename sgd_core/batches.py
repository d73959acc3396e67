"""Which rows each iteration sees. The batch of iteration t depends on the seed and t alone."""

import numpy as np

from sgd_core.compiled import kernel


@kernel
def _scramble(x: np.uint64) -> np.uint64:
    """SplitMix64's output function: consecutive inputs give unrelated outputs."""
    x *= np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


@kernel
def _random_below(limit: int, seed: int, t: int, k: int) -> int:
    """The k-th random number of iteration t, from 0 to limit − 1."""
    stream = _scramble(_scramble(np.uint64(seed + 1)) + np.uint64(t))
    return int(np.int64(_scramble(stream + np.uint64(k)) >> np.uint64(11)) * 2.0**-53 * limit)


@kernel
def _deal(deck: np.ndarray, seed: int, iterations: np.ndarray, size: int) -> np.ndarray:
    """For each iteration, shuffle the top `size` cards of a sorted deck (Fisher and Yates)."""
    batches = np.empty((len(iterations), size), np.uint32)
    if size == 1:  # one card needs no shuffle
        cards = batches.ravel()
        for s in range(len(iterations)):
            cards[s] = _random_below(len(deck), seed, iterations[s], 0)
        return batches
    for s, t in enumerate(iterations):
        for k in range(size):
            batches[s, k] = k + _random_below(len(deck) - k, seed, t, k)
        for k in range(size):
            place = batches[s, k]
            batches[s, k], deck[place] = deck[place], deck[k]
        for k in range(size):  # only these cards have moved, so this sorts the deck again
            deck[k], deck[batches[s, k]] = k, batches[s, k]
    return batches


class Batches:
    """Draws `size` distinct rows, uniformly, for any iteration. A smaller batch is the start of a larger one.

    >>> Batches(n_rows=3, size=10, seed=0).draw([1, 2]).tolist()
    [[0, 1, 2], [0, 1, 2]]
    """

    def __init__(self, n_rows: int, size: int, seed: int) -> None:
        self.size = min(size, n_rows)
        self._seed = seed
        self._deck = np.arange(n_rows, dtype=np.uint32)

    def draw(self, iterations: np.ndarray | list[int]) -> np.ndarray:
        """One row of row numbers for each of the iterations, which count from 1."""
        if self.size == len(self._deck):
            return np.tile(self._deck, (len(iterations), 1))
        return _deal(self._deck, self._seed, np.asarray(iterations, dtype=np.int64), self.size)
