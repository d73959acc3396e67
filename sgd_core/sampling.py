"""Which rows each iteration sees. The batch of iteration t depends on the seed and t alone."""

import numpy as np

from sgd_core.fast.compiled import compiled


@compiled
def _scramble(x: np.uint64) -> np.uint64:
    """SplitMix64's output function: consecutive inputs give unrelated outputs."""
    x *= np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


@compiled
def _random_below(limit: int, seed: int, t: int, k: int) -> int:
    """The k-th random number of iteration t, from 0 to limit − 1."""
    stream = _scramble(_scramble(np.uint64(seed + 1)) + np.uint64(t))
    return int(np.int64(_scramble(stream + np.uint64(k)) >> np.uint64(11)) * 2.0**-53 * limit)


@compiled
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


@compiled
def _go_through(deck: np.ndarray, epoch: int, seed: int, iterations: np.ndarray, size: int, most: int) -> np.ndarray:
    """Take `size` cards an iteration, and shuffle afresh when the deck runs out. It comes shuffled for `epoch`."""
    n, batches = len(deck), np.empty((len(iterations), most), np.uint32)
    for s, t in enumerate(iterations):
        for k in range(most):
            place = (t - 1) * size + k - epoch * n
            if not 0 <= place < n:
                epoch, place = divmod((t - 1) * size + k, n)
                for card in range(n):
                    other = _random_below(card + 1, seed, epoch, card)
                    deck[card] = deck[other]
                    deck[other] = card
            batches[s, k] = deck[place]
    return batches


class Batches:
    """The rows of any iteration. With K ≥ n, that is all of them, whatever the sampling.

    >>> InOrder(n_rows=5, size=2, seed=0).draw([1, 2, 3]).tolist()
    [[0, 1], [2, 3], [4, 0]]
    """

    def __init__(self, n_rows: int, size: int, seed: int) -> None:
        self.size = min(size, n_rows)
        self._seed = seed
        self._deck = np.arange(n_rows, dtype=np.uint32)

    def draw(self, iterations: np.ndarray | list[int], most: int | None = None) -> np.ndarray:
        """One row of row numbers for each of the iterations, which count from 1. `most` gives only each one's start."""
        most = min(most or self.size, self.size)
        if self.size == len(self._deck):
            return np.tile(self._deck[:most], (len(iterations), 1))
        return self._draw(np.asarray(iterations, dtype=np.int64), most)

    def _draw(self, iterations: np.ndarray, most: int) -> np.ndarray:
        raise NotImplementedError


class Random(Batches):
    """K distinct rows, uniformly, with no memory of earlier batches. A smaller batch is the start of a larger one."""

    def _draw(self, iterations: np.ndarray, most: int) -> np.ndarray:
        return _deal(self._deck, self._seed, iterations, most)


class Shuffled(Batches):
    """Each row once an epoch, in a new order every time. A batch may end one epoch and start the next."""

    _epoch = -1  # that the deck is shuffled for

    def _draw(self, iterations: np.ndarray, most: int) -> np.ndarray:
        batches = _go_through(self._deck, self._epoch, self._seed, iterations, self.size, most)
        if len(iterations):
            self._epoch = (int(iterations[-1] - 1) * self.size + most - 1) // len(self._deck)
        return batches


class InOrder(Batches):
    """The rows as they stand, over and over."""

    def _draw(self, iterations: np.ndarray, most: int) -> np.ndarray:
        places = (iterations[:, None] - 1) * self.size + np.arange(most)
        return (places % len(self._deck)).astype(np.uint32)


SAMPLINGS: dict[str, type[Batches]] = {"random": Random, "shuffled": Shuffled, "in_order": InOrder}
