"""A synthetic text corpus with the size and the structure of Reuters' RCV1, made on the spot."""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from sgd_core.data.dataset import Dataset

# These were chosen so that PEGASOS behaves here as it does on real RCV1 rows, which the tests check.
WORDS = 47_236
TOPICS = 100
POSITIVE_TOPICS = 45
MEDIAN_LENGTH = 73  # words in a document, repeats included
TOPICAL_SHARE = 0.42  # of a document's words; the rest are common to all topics
TOPIC_WORDS = 1500
BLENDED_SHARE = 0.45  # of documents, which draw on a second topic
SIDE_SHARE = 0.22  # of a topic's words, which it shares with the other topics of its class
MISLABELLED_SHARE = 0.012


def _zipf(size: int, offset: float, power: float) -> np.ndarray:
    """A table from which a uniform pick has rank r with chance proportional to (r + offset)^−power."""
    chances = np.cumsum((np.arange(size) + offset) ** -power)
    return np.searchsorted(chances, np.linspace(0, chances[-1], 2**18, endpoint=False)).astype(np.int32)


def _topic_words(random: np.random.Generator) -> np.ndarray:
    """Each topic's words, commonest first. Topics share words, more so on the same side of the label."""
    words = _zipf(WORDS, 30, 1.0)[random.integers(2**18, size=(TOPICS, TOPIC_WORDS))]
    sides = _zipf(WORDS, 30, 1.0)[random.integers(2**18, size=(2, TOPIC_WORDS))]
    shared = sides[(np.arange(TOPICS) < POSITIVE_TOPICS).astype(int)]
    return np.where(random.random(words.shape) < SIDE_SHARE, shared, words)


def synthetic_corpus(documents: int = 100_000, held_out: int = 10_000, seed: int = 0) -> Dataset:
    """Unit-length tf-idf rows, about 78 non-zeros each. +1 marks 45% of the topics, as CCAT does in RCV1."""
    random, n = np.random.default_rng(seed), documents + held_out
    vocabulary = _topic_words(random)
    lengths = np.clip(random.lognormal(np.log(MEDIAN_LENGTH), 0.65, n), 8, 1000).astype(np.int32)
    topical = random.binomial(lengths, TOPICAL_SHARE)
    borrowed = random.binomial(topical, 0.5 * random.random(n) * (random.random(n) < BLENDED_SHARE))
    topics = random.integers(TOPICS, size=(n, 2), dtype=np.int32)

    def counts(words: np.ndarray, per_document: np.ndarray) -> sparse.csr_array:
        starts = np.append(0, np.cumsum(per_document)).astype(np.int32)
        matrix = sparse.csr_array((np.ones(len(words), np.float32), words, starts), (n, WORDS))
        matrix.sum_duplicates()
        return matrix

    def draw(table: np.ndarray, count: int) -> np.ndarray:
        return table[random.integers(len(table), size=count, dtype=np.int32)]

    source = np.repeat(topics.ravel(), np.column_stack([topical - borrowed, borrowed]).ravel())
    on_topic = vocabulary.ravel()[source * TOPIC_WORDS + draw(_zipf(TOPIC_WORDS, 1, 1.0), len(source))]
    common = draw(_zipf(WORDS, 50, 1.1), (lengths - topical).sum())
    X = (counts(on_topic, topical) + counts(common, lengths - topical)).astype(float)
    X = sparse.csr_array(TfidfTransformer(sublinear_tf=True).fit(X).transform(X, copy=False))
    mislabelled = random.random(n) < MISLABELLED_SHARE
    y = np.where((topics[:, 0] < POSITIVE_TOPICS) != mislabelled, 1, -1)
    names = [f"synthetic word {j + 1}" for j in range(WORDS)]
    return Dataset(
        X[:documents], y[:documents], X[documents:], y[documents:], names, "synthetic topic", "classification"
    )
