"""Charts as inline SVG. Series differ in dash and marker as well as in colour."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import ceil

from quartermaster.device.analysis.document.blocks import Bars, Faces, Lines, Point
from quartermaster.device.analysis.document.numbers import decimal, percent
from quartermaster.device.html import Child, Html, h
from quartermaster.device.i18n import _

WIDTH, HEIGHT = 340, 200  # about a phone's width, so that the text is never scaled down far
LEFT, RIGHT, TOP, BOTTOM = 44, 330, 10, 164
MARKERS = ("m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "m-3-3h6v6h-6z", "m0-4.5l4 7.5h-8z")
_MOST_MARKERS = 20


def figure(chart: Lines | Bars | Faces) -> Html:
    body: Child
    match chart:
        case Lines():
            body = _svg(chart.title, _lines(chart)), _legend(chart.series)
        case Bars():
            body = _bars(chart)
        case Faces():
            body = _svg(chart.title, _faces(chart.counts))
    return h("figure", h("figcaption", chart.title), body)


class _Plot:
    """A frame of places 1 to `places` across, and of 0 to at least `highest` up."""

    def __init__(self, places: int, highest: float, shares: bool = False) -> None:
        self._places = places
        self._shares = shares
        step = 0.25 if shares else _step(max(highest, 1) / 4)
        steps = 4 if shares else max(ceil(highest / step), 1)
        self._levels = [step * n for n in range(steps + 1)]

    def x(self, place: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (place - 0.5) / self._places, 1)

    def y(self, value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / self._levels[-1], 1)

    def axes(self, across: str) -> Iterator[Child]:
        for level in self._levels:
            yield h("path.grid", d=f"M{LEFT} {self.y(level)}H{RIGHT}")
            label = percent(level) if self._shares else _short(level)
            yield _text(LEFT - 6, self.y(level) + 4, label, anchor="end")
        every = int(_step(self._places / 10))
        for place in range(every, self._places + 1, every):
            yield _text(self.x(place), BOTTOM + 16, str(place))
        yield _text((LEFT + RIGHT) / 2, HEIGHT - 4, across)


def _lines(chart: Lines) -> Iterator[Child]:
    turns = max(map(len, chart.series.values()))
    highest = max((p.high for points in chart.series.values() for p in points if p), default=0)
    plot = _Plot(turns, highest, chart.shares)
    yield from plot.axes(_("Turn"))
    for n, series in enumerate(chart.series.values()):
        points = [(plot.x(turn), point) for turn, point in enumerate(series, 1) if point]
        line = [f"{x} {plot.y(point.value)}" for x, point in points]
        band = [f"{x} {plot.y(point.high)}" for x, point in points]
        band += [f"{x} {plot.y(point.low)}" for x, point in reversed(points)]
        yield h(f"polygon.band.series{n}", points=" ".join(band))
        yield _series(n, line, marked=line[:: 1 + turns // _MOST_MARKERS])


def _series(n: int, line: Sequence[str], marked: Iterable[str]) -> Child:
    markers = "".join(f"M{at}{MARKERS[n]}" for at in marked)
    stroke = h(f"polyline.line.series{n}", points=" ".join(line))
    return stroke, h(f"path.marker.series{n}", d=markers)


def _legend(names: Iterable[str]) -> Html:
    def key(n: int) -> Html:
        sample = _series(n, ["0 6", "36 6"], marked=["18 6"])
        return h("svg", sample, viewBox="0 0 36 12", aria_hidden="true")

    return h("ul.legend", (h("li", key(n), name) for n, name in enumerate(names)))


def _bars(chart: Bars) -> Iterator[Child]:
    """The names are HTML, which can wrap."""
    first = next(iter(chart.bars.values()))
    for name, point in chart.bars.items():
        yield h("p.bar", h("span", name), h("b", percent(point.value)))
        yield _svg(name, _bar(point, first), height=18)


def _bar(point: Point, first: Point) -> Iterator[Child]:
    value, low, high, mark = (round(WIDTH * share, 1) for share in (*point, first.value))
    yield h("rect.track", y=2, width=WIDTH, height=14)
    yield h("rect.fill", y=2, width=value, height=14)
    yield h("path.fair", d=f"M{mark} 0v18")
    yield h("path.whisker", d=f"M{low} 5v8m0-4H{high}m0-4v8")


def _faces(counts: Sequence[int]) -> Iterator[Child]:
    plot = _Plot(len(counts), max(counts))
    yield from plot.axes(_("Face"))
    for face, times in enumerate(counts, 1):
        left, right = plot.x(face - 0.35), plot.x(face + 0.35)
        yield h("path.fill", d=f"M{left} {BOTTOM}V{plot.y(times)}H{right}V{BOTTOM}z")
    yield h("path.fair", d=f"M{LEFT} {plot.y(sum(counts) / len(counts))}H{RIGHT}")


def _svg(label: str, shapes: Child, height: int = HEIGHT) -> Html:
    return h("svg", shapes, viewBox=f"0 0 {WIDTH} {height}", role="img", aria_label=label)


def _text(x: float, y: float, text: str, anchor: str = "middle") -> Html:
    return h("text", text, x=x, y=f"{y:g}", text_anchor=anchor)


def _step(at_least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on that is large enough."""
    steps = (n * 10.0**power for power in count() for n in (1, 2, 5))
    return next(step for step in steps if step >= at_least)


def _short(level: float) -> str:
    for size, letter in ((1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")):
        if level >= size:
            return decimal(level / size, 1 if level % size else 0) + letter
    return decimal(level, 0)
