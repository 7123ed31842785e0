"""The rows of the result."""

from math import ceil
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    figure: str
    ours: str
    baseline: str = ""
    ratio: str = ""
    goal: str = ""
    met: bool | None = None  # None: it has no goal


def spread(seconds):
    """The median and the 99th percentile, by nearest rank."""
    return median(seconds), sorted(seconds)[ceil(0.99 * len(seconds)) - 1]


def ms(seconds):
    digits = 2 if median(seconds) < 0.002 else 1
    return " / ".join(f"{value * 1e3:.{digits}f}" for value in spread(seconds)) + " ms"


def _times(more, less):
    ratios = [a / b for a, b in zip(spread(more), spread(less), strict=True)]
    return ratios[0], " / ".join(f"{ratio:.2f}" for ratio in ratios) + "x"


def faster(figure, ours, baseline, goal=None):
    ratio, words = _times(baseline, ours)
    verdict = (f"{goal}x faster", ratio >= goal) if goal else ()
    return Row(figure, ms(ours), ms(baseline), f"{words} faster", *verdict)


def within(figure, ours, baseline, goal=None):
    ratio, words = _times(ours, baseline)
    verdict = (f"within {goal}x", ratio <= goal) if goal else ()
    return Row(figure, ms(ours), ms(baseline), words, *verdict)


HEAD = "| Figure | Ours | Baseline | Ratio | Goal |\n" + "| --- " * 5 + "|"


def markdown(row):
    result = {True: ": met", False: ": **missed**", None: ""}[row.met]
    return f"| {' | '.join(row[:-1])}{result} |"
