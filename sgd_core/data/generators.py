"""Made-up datasets, each of which shows one thing. `noise` is 1 for the usual amount."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.datasets import make_circles, make_moons

from sgd_core.data.dataset import Dataset, Task

Random = np.random.Generator


def _regression(X: np.ndarray, y: np.ndarray, names: list[str], target: str = "y") -> Dataset:
    return Dataset.split(X.reshape(len(y), -1), y, names, target, "regression")


def _two_classes(X: np.ndarray, is_second: np.ndarray) -> Dataset:
    return Dataset.split(X, np.where(is_second, "B", "A"), ["x₁", "x₂"], "class", "classification")


def _line(rows: int, noise: float, random: Random) -> Dataset:
    x = random.uniform(0, 10, rows)
    return _regression(x, 2 * x + 5 + 2.5 * noise * random.normal(size=rows), ["x"])


def _outliers(rows: int, noise: float, random: Random) -> Dataset:
    x = random.uniform(0, 10, rows)
    y = 2 * x + 5 + 1.5 * noise * random.normal(size=rows)
    stray = np.argsort(-x)[: rows // 4 : 4]
    y[stray] -= random.uniform(20, 30, len(stray))
    return _regression(x, y, ["x"])


def _sorted(rows: int, noise: float, random: Random) -> Dataset:
    x = np.sort(random.uniform(0, 10, rows))
    return _regression(x, 9 * np.sqrt(x) + 1.5 * noise * random.normal(size=rows), ["x"])


def _wave(rows: int, noise: float, random: Random) -> Dataset:
    x = random.uniform(0, 10, rows)
    return _regression(x, np.sin(0.6 * x) + 0.25 * noise * random.normal(size=rows), ["x"])


def _scaled(rows: int, noise: float, random: Random) -> Dataset:
    area, garden = random.uniform(400, 3000, rows), random.uniform(0, 0.5, rows)
    price = 40 + 0.12 * area + 300 * garden + 25 * noise * random.normal(size=rows)
    names = ["floor area (sq ft)", "garden (acres)"]
    return _regression(np.column_stack([area, garden]), price, names, "price (thousands)")


def _twenty(rows: int, noise: float, random: Random) -> Dataset:
    slopes, X = random.normal(size=20), random.normal(size=(rows, 20))
    return _regression(X, X @ slopes + 2 * noise * random.normal(size=rows), [f"x{j}" for j in range(1, 21)])


def _three_matter(rows: int, noise: float, random: Random) -> Dataset:
    X = random.normal(size=(rows, 12))
    y = X[:, :3] @ [3, -2, 1] + 1.5 * noise * random.normal(size=rows)
    return _regression(X, y, [f"x{j}" for j in range(1, 13)])


def _clouds(first: tuple[float, float], second: tuple[float, float], spread: float) -> Callable[..., Dataset]:
    def make(rows: int, noise: float, random: Random) -> Dataset:
        is_second = np.arange(rows) % 2 == 1
        centres = np.where(is_second[:, None], second, first)
        return _two_classes(centres + spread * noise * random.normal(size=(rows, 2)), is_second)

    return make


def _moons(rows: int, noise: float, random: Random) -> Dataset:
    X, y = make_moons(rows, shuffle=False)
    return _two_classes(X + 0.15 * noise * random.normal(size=X.shape), y == 1)


def _rings(rows: int, noise: float, random: Random) -> Dataset:
    X, y = make_circles(rows, shuffle=False, factor=0.45)
    return _two_classes(X + 0.1 * noise * random.normal(size=X.shape), y == 1)


def _xor(rows: int, noise: float, random: Random) -> Dataset:
    corners = np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])[np.arange(rows) % 4]
    return _two_classes(corners + 0.4 * noise * random.normal(size=(rows, 2)), corners.prod(axis=1) < 0)


GENERATORS: dict[str, Callable[[int, float, Random], Dataset]] = {
    "line": _line,
    "outliers": _outliers,
    "sorted": _sorted,
    "wave": _wave,
    "scaled": _scaled,
    "three_matter": _three_matter,
    "twenty": _twenty,
    "blobs": _clouds((-1.5, -1.0), (1.5, 1.0), 0.75),
    "overlapping": _clouds((-0.9, -0.6), (0.9, 0.6), 1.1),
    "off_origin": _clouds((4.0, 4.0), (7.0, 7.0), 0.85),
    "moons": _moons,
    "rings": _rings,
    "xor": _xor,
}


def generate(name: str, rows: int = 300, noise: float = 1.0, seed: int = 0) -> Dataset:
    """One of `GENERATORS`. A quarter of the rows are held out for testing."""
    if name not in GENERATORS:
        raise ValueError(f"There is no generator {name!r}; choose from {', '.join(GENERATORS)}.")
    if rows < 4 or not noise >= 0:
        raise ValueError("A generated dataset needs at least 4 rows, and noise of 0 or more.")
    return GENERATORS[name](rows, noise, np.random.default_rng(seed))


def from_points(points: Sequence[tuple[float, float, str]], task: Task) -> Dataset:
    """Points (x, y, label) placed by hand. All of them train; a regression ignores the labels."""
    places = np.array([point[:2] for point in points], float).reshape(-1, 2)
    if task == "regression":
        X, y, names, target = places[:, :1], places[:, 1], ["x"], "y"
    else:
        X, y, names, target = places, np.array([point[2] for point in points]), ["x₁", "x₂"], "class"
    return Dataset(X, y, X[:0], y[:0], names, target, task)
