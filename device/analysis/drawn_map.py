"""A campaign's map as SVG, for its pages and its report. It needs no style sheet.

Colour is never the only sign: a side also has its letter, and what is only reported is dashed.
"""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from quartermaster.device.html import Child, Html, Value, h
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign.layout import CELL, Point
from quartermaster.device.present.campaign.picture import Flag, Line, Picture, Spot, Stack

PAPER, INK, ROAD, ALARM = "#efe9d3", "#20231a", "#a39b7c", "#b3200e"
SIDES = ("#1f4e8c", "#4d6410", "#862d77", "#0c6a61", "#8a4a10", "#555555")
RADIUS = 9  # of an area's mark
RAISED = 7  # how far the mark lies above the middle of its cell, since the name hangs below
NAME = 11  # characters on each of two lines
TEXT: Mapping[str, Value] = {"font_family": "system-ui, sans-serif", "text_anchor": "middle"}


def drawing(picture: Picture, **attributes: Value) -> Html:
    width, height = round(picture.width), round(picture.height) + RAISED
    return h(
        "svg",
        h("rect", width=width, height=height, fill=PAPER, rx=8),
        h(
            "g",
            h("g", (_stroke(road, ROAD, 2) for road in picture.roads)),
            h("g.supply", map(_supply_line, picture.supply)),
            h("g.marches", map(_arrow, picture.marches)),
            h("g", map(_area, picture.spots)),
            transform=f"translate(0 -{RAISED // 2})",
        ),
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        **TEXT,
        **attributes,
    )


def legend(picture: Picture) -> Html:
    """What the signs mean, of those that this picture has."""
    signs = [(_mark(flag, certain=True), flag.name) for flag in picture.flags]
    signs += _signs(picture)
    box: dict[str, Value] = {"viewBox": "-14 -12 28 24", "width": 28, "height": 24}
    ground = h("rect", x=-14, y=-12, width=28, height=24, fill=PAPER, rx=4)
    return h(
        "ul.legend",
        (
            h("li", h("svg", ground, sign, aria_hidden="true", **box, **TEXT), " ", words)
            for sign, words in signs
        ),
    )


def _signs(picture: Picture) -> Iterator[tuple[Html, str]]:
    flag, spots = picture.flags[0], picture.spots
    stacks = [stack for spot in spots for stack in spot.stacks]
    across = ((-24, 0), (24, 0))
    yield _mark(None, certain=True, base=True), _("Base")
    if reported := next((spot.holder for spot in spots if spot.holder and not spot.certain), None):
        yield (
            _mark(reported, certain=False),
            _("Holder at the start") if picture.public else _("Last known holder"),
        )
    if any(spot.value for spot in spots):
        yield _words("★", 0, 4, 11), _("Value")
    if any(spot.production for spot in spots):
        yield _words("+", 0, 4, 13), _("Production")
    if own := next((stack for stack in stacks if stack.age is None), None):
        yield _counter(Stack(own.flag, 2), 0, 0), _("Units")
    if seen := next((stack for stack in stacks if stack.age is not None), None):
        yield _counter(Stack(seen.flag, 2, age=1), 0, 4), _("Units sighted, and how many turns ago")
    if any(stack.cut_off for stack in stacks):
        yield _warning(0, 0), _("Isolated")
    if any(spot.battle for spot in spots):
        yield _burst(), _("Battle")
    if picture.supply:
        yield _supply_line(Line(picture.supply[0].flag, ((-10, 0), (12, 0)))), _("Supply line")
    if picture.marches:
        yield _arrow(Line(flag, across)), _("March")


def _area(spot: Spot) -> Html:
    worth = [f"★{spot.value}"] if spot.value else []
    if spot.production:
        worth.append(f"+{spot.production}")
    names = textwrap.wrap(spot.name, NAME, max_lines=2, placeholder="…")
    if names == ["…"]:  # one long word
        names = [f"{spot.name[: NAME - 1]}…"]
    return h(
        "g.area",
        h("title", ". ".join([spot.name, *spot.facts])),
        h(
            "rect.cell",
            x=round(-CELL.real / 2) + 1,
            y=round(-CELL.imag / 2) + RAISED - 1,
            width=round(CELL.real) - 2,
            height=round(CELL.imag),
            rx=8,
            fill="transparent",
        ),
        _burst() if spot.battle else None,
        _mark(spot.holder, spot.certain, spot.base),
        _words(" ".join(worth), 0, -12, 9) if worth else None,
        (_words(line, 0, 20 + 10 * n, 10.5) for n, line in enumerate(names)),
        _counters(spot.stacks),
        transform=f"translate({spot.at[0]} {spot.at[1]})",
        data_area=spot.id,
    )


def _mark(holder: Flag | None, certain: bool, base: bool = False) -> Html:
    """A square for a base. It is filled if its holder is known for certain."""
    colour = _colour(holder)
    filled = holder is not None and certain
    shape = h(
        "rect",
        x=-RADIUS,
        y=-RADIUS,
        width=2 * RADIUS,
        height=2 * RADIUS,
        rx=1 if base else RADIUS,
        fill=colour if filled else PAPER,
        stroke=colour,
        stroke_width="1.5",
        stroke_dasharray="3 2" if holder and not certain else None,
    )
    letter = _figure(holder.letter, 0, 4, PAPER if filled else colour) if holder else None
    return h("g", shape, letter)


def _counters(stacks: Sequence[Stack]) -> Iterator[Html]:
    """Left and right of the mark in turn. Beyond four, only the words have them."""
    rows = (0,) if len(stacks) <= 2 else (-7, 7)
    places = [(x, y) for y in rows for x in (-21, 21)]
    for stack, (x, y) in zip(stacks, places, strict=False):
        yield _counter(stack, x, y)


def _counter(stack: Stack, x: int, y: int) -> Html:
    colour, sighted = _colour(stack.flag), stack.age is not None
    words = f"{stack.flag.letter}{stack.units}"
    return h(
        "g.counter",
        h(
            "rect",
            x=x - 10,
            y=y - 7,
            width=20,
            height=14,
            fill="#fff" if sighted else colour,
            stroke=colour if sighted else INK,
            stroke_dasharray="3 1.5" if sighted else None,
        ),
        _figure(words, x, y + 4, colour if sighted else "#fff", 11 if len(words) < 3 else 8),
        _words(f"−{stack.age}", round(x * 1.2), y - 9, 9) if stack.age else None,
        _warning(round(x * 1.15), y - 13) if stack.cut_off else None,
    )


def _warning(x: int, y: int) -> Html:
    triangle = h("path", d=f"M{x} {y - 8}l8 14h-16z", fill=ALARM, stroke=PAPER)
    return h("g.cut-off", triangle, _figure("!", x, y + 5, "#fff"))


def _burst() -> Html:
    points = (
        "0,-15 3,-8 11,-11 8,-3 15,0 8,3 11,11 3,8 0,15 -3,8 -11,11 -8,3 -15,0 -8,-3 -11,-11 -3,-8"
    )
    return h("polygon", points=points, fill=ALARM)


def _supply_line(line: Line) -> Html:
    dotted: dict[str, Value] = {"stroke_dasharray": "0.1 7", "stroke_linecap": "round"}
    return _stroke(line.points, _colour(line.flag), 5, opacity="0.6", **dotted)


def _arrow(line: Line) -> Html:
    """Each step runs a little to the right of its road, so that two that meet can both be seen."""
    colour, parts = _colour(line.flag), []
    for here, there in pairwise(complex(*point) for point in line.points):
        ahead = (there - here) / abs(there - here)
        aside, length = ahead * 4j, abs(there - here)
        tip = here + aside + ahead * (length / 2 + 6)  # half way, where no name covers it
        head = [tip, tip + ahead * (-12 + 6j), tip + ahead * (-12 - 6j)]
        shaft = [_xy(here + aside + 11 * ahead), _xy(there + aside - 11 * ahead)]
        parts += [
            _stroke(shaft, colour, 2),
            h("polygon", points=_points(map(_xy, head)), fill=colour),
        ]
    return h("g", parts)


def _stroke(points: Sequence[Point], colour: str, width: int, **more: Value) -> Html:
    return h("polyline", points=_points(points), stroke=colour, stroke_width=width, **more)


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def _xy(z: complex) -> Point:
    return z.real, z.imag


def _words(text: Child, x: int, y: int, size: float) -> Html:
    """With an edge of paper, so that a road behind it leaves it readable."""
    edge: dict[str, Value] = {"stroke": PAPER, "stroke_width": 3, "paint_order": "stroke"}
    return h("text", text, x=x, y=y, font_size=str(size), fill=INK, stroke_linejoin="round", **edge)


def _figure(text: str, x: int, y: int, colour: str, size: int = 11) -> Html:
    return h("text", text, x=x, y=y, font_size=size, font_weight=700, fill=colour)


def _colour(flag: Flag | None) -> str:
    return INK if flag is None or flag.place is None else SIDES[flag.place % len(SIDES)]
