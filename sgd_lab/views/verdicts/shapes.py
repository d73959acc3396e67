"""The shape of a curve, from its points alone. Nothing here knows the settings, so nothing here can name a cause."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sgd_lab.charts.scene import Tone
from sgd_lab.text import distance_above, number

RUNAWAY = 10  # times where it began
SMOOTH = 0.2  # the most that a curve may move against its direction, as a share of its moves in that direction
TREND = 3  # a drift of this many times the scatter around it
FLAT = 1e-3  # all its moves together, as a share of its height above the best
LEVEL = 0.1  # the same for the range of a jumpy curve
FEWEST_POINTS = 6
STRAYED = 5  # tolerances. Less would let noise too small to see decide a race.


class Shape(NamedTuple):
    title: str
    tone: Tone
    words: str


CONVERGED = Shape("Converged", "good", "ends {end}")
DIVERGED = Shape("Diverged", "bad", "grew from {first} to {last} by iteration {iterations}")
OVERFLOWED = Shape("Diverged", "bad", "blew up within a few steps")
FALLING = Shape("Too slow", "warning", "is still falling, and ends {end}")
CLIMBING = Shape("Climbing", "bad", "is rising, and ends {end}")
STALLED = Shape("Stalled", "warning", "has all but stopped changing, and ends {end}")
RATTLING = Shape("Rattling", "warning", "goes up and down. Late in the run it averages {level}, and it ends {end}")
SWINGING = Shape("Oscillating", "warning", "still swings between {low} and {high}, and ends {end}")
ZIGZAGGING = Shape("Oscillating", "warning", "ends {end}, with the steps still going to and fro")


@dataclass(frozen=True)
class Curve:
    iterations: np.ndarray
    values: np.ndarray
    best: float
    best_name: str
    tolerance: float  # how far above the best still counts as there
    baseline: float  # a value that takes no learning
    is_noisy: bool  # its steps have random errors
    doubles_back: bool  # the path behind it does
    blew_up: bool
    can_diverge: bool = True
    is_relative: bool = True  # distances are told as shares of the best

    def _last(self, share: float, fewest: int) -> slice:
        count = np.count_nonzero(self.iterations >= (1 - share) * self.iterations[-1])
        return slice(-max(int(count), fewest), None)

    @property
    def late(self) -> np.ndarray:
        """The second half of the run."""
        return self.values[self._last(0.5, FEWEST_POINTS)]

    @property
    def gaps(self) -> tuple[float, float]:
        """Above the best, in tolerances: at the end, and on average over the last tenth. An end can be lucky."""
        tail = self.values[self._last(0.1, 3)]
        is_settling = (np.diff(tail) <= 1e-6 * self.tolerance).all()
        around_the_end = tail[-1] if is_settling else tail.mean()
        return (tail[-1] - self.best) / self.tolerance, (around_the_end - self.best) / self.tolerance

    @property
    def shape(self) -> Shape:
        values, late, start = self.values, self.late, max(self.values[0], self.baseline)
        zero = 0 if self.is_relative else self.best
        has_run_away = values[-1] - zero > RUNAWAY * (start - zero) > 0 and late.max() == values.max()
        if self.blew_up or (self.can_diverge and has_run_away):
            return DIVERGED if values[-1] > 2 * values[0] else OVERFLOWED
        if len(values) == 1:
            return STALLED
        changes, height = np.diff(late), late[-1] - self.best
        rises, falls = changes[changes > 0].sum(), -changes[changes < 0].sum()
        is_falling = rises <= SMOOTH * falls or (self.is_noisy and _drifts_down(late))
        if self.gaps[0] <= 1 and (self.gaps[1] <= 2 or is_falling):
            return CONVERGED
        is_flat = rises + falls <= FLAT * height
        if falls <= SMOOTH * rises and not is_flat:
            return CLIMBING
        if is_falling and not is_flat:
            return ZIGZAGGING if self.doubles_back else FALLING
        if np.ptp(late) <= LEVEL * height:
            return ZIGZAGGING if self.doubles_back else STALLED
        is_low = late.max() < start or late.mean() < 2 * self.best
        return RATTLING if self.is_noisy and is_low else SWINGING

    @property
    def arrival(self) -> int | None:
        """The first checkpoint at which it is close to the best, and after which it never strays far."""
        if self.shape is not CONVERGED:
            return None
        gaps = (self.values - self.best) / self.tolerance
        worst_to_come = np.maximum.accumulate(gaps[::-1])[::-1]
        return int(self.iterations[np.argmax((gaps <= 1) & (worst_to_come <= STRAYED))])

    @property
    def leaps(self) -> bool:
        """Whether it is ever far higher than where it began, or than learning nothing."""
        return self.values.max() - self.best > 3 * (max(self.values[0], self.baseline) - self.best)

    @property
    def standing(self) -> tuple[float, float]:
        """Lower is better: the sooner to arrive, and otherwise the closer at the end."""
        if self.blew_up:
            return np.inf, np.inf
        return np.inf if self.arrival is None else self.arrival, max(self.gaps)

    def distance(self, value: float) -> str:
        if not self.is_relative:
            gap = value - self.best if value - self.best > 1e-4 * self.tolerance else 0
            return f"{number(gap, 2)} above the {self.best_name}"
        if self.best < value / 1.1 and value - self.best <= self.tolerance:  # a share of nearly nothing means nothing
            return f"within {number(self.tolerance, 2)} of the {self.best_name}"
        return distance_above(value, self.best if self.best > 1e-9 * self.tolerance else 0, self.best_name)

    def described(self, subject: str) -> str:
        values, late = self.values, self.late
        figures = {"first": values[0], "last": values[-1], "low": late.min(), "high": late.max()}
        words = self.shape.words.format(
            end=self.distance(values[-1]),
            level=self.distance(late.mean()).removeprefix("at "),
            iterations=f"{self.iterations[-1]:,}",
            **{name: number(value) for name, value in figures.items()},
        )
        return f"{subject} {words}."


def _drifts_down(values: np.ndarray) -> bool:
    """Whether a straight line through jumpy values clearly falls."""
    along, heights = np.linspace(-0.5, 0.5, len(values)), values / (np.abs(values).max() or 1)
    drift = along @ heights / (along @ along)
    return bool(-drift > TREND * np.std(heights - drift * along) and values[-1] < np.median(values))
