"""Counts from many games, and what they say of the mean."""

from collections import Counter
from collections.abc import Hashable, Mapping
from math import sqrt
from statistics import NormalDist

from msgspec import Struct

_Z = NormalDist().inv_cdf(0.975)


class Estimate(Struct, frozen=True):
    """A mean and its 95% confidence interval."""

    mean: float
    low: float
    high: float


class Tally:
    """It holds whole numbers only, so the order in which games are added changes nothing."""

    def __init__(self) -> None:
        self._sums: Counter[Hashable] = Counter()
        self._squares: Counter[Hashable] = Counter()

    def add(self, counts: Mapping[Hashable, int]) -> None:
        for key, count in counts.items():
            self._sums[key] += count
            self._squares[key] += count * count

    def merge(self, other: "Tally") -> None:
        self._sums.update(other._sums)
        self._squares.update(other._squares)

    def mean(self, key: Hashable, games: int, out_of: int = 0, signed: bool = False) -> Estimate:
        """Of a count in one game, or of its share of `out_of`. Only a `signed` one goes below 0."""
        total = self._sums[key]
        variance = (games * self._squares[key] - total * total) / (games * (games - 1))
        mean, margin = total / games, _student(games - 1) * sqrt(variance / games)
        low = mean - margin if signed else max(mean - margin, 0)
        high = min(mean + margin, out_of) if out_of else mean + margin
        return Estimate(*(round(value / (out_of or 1), 4) + 0.0 for value in (mean, low, high)))


def _student(freedom: int) -> float:
    """Student's t by Fisher's expansion: within 0.2% from ten games up."""
    first = (_Z**3 + _Z) / 4
    second = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _Z + first / freedom + second / freedom**2
