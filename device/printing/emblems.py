"""The pictures on the cards. Each is drawn on a grid 100 wide and 50 high, centred on 0, 0."""

from collections.abc import Callable, Iterable
from math import cos, radians, sin

from quartermaster.device.printing.canvas import WHITE, Box, Canvas, Colour

Point = tuple[float, float]


class Sketch:
    """Solid shapes in one colour. With `cut`, a shape is cut out of those before it."""

    def __init__(self, canvas: Canvas, box: Box, colour: Colour, ground: Colour = WHITE) -> None:
        self._canvas, self._colour, self._ground = canvas, colour, ground
        self._scale = box.height / 50
        self._x, self._y = box.x + box.width / 2, box.y + box.height / 2

    def shape(self, points: Iterable[Point], cut: bool = False) -> None:
        self._canvas.set_fill_color(self._ground if cut else self._colour)
        self._canvas.polygon([self._at(point) for point in points], style="F")

    def block(self, x: float, y: float, width: float, height: float, cut: bool = False) -> None:
        self.shape([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], cut)

    def disc(self, x: float, y: float, radius: float, cut: bool = False) -> None:
        self._canvas.set_fill_color(self._ground if cut else self._colour)
        self._canvas.circle(*self._at((x, y)), radius * self._scale, style="F")

    def _at(self, point: Point) -> Point:
        return self._x + point[0] * self._scale, self._y + point[1] * self._scale


Emblem = Callable[[Sketch], None]


def path(numbers: str) -> list[Point]:
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in numbers.split())]


def turned(points: Iterable[Point], degrees: float, about: Point = (0, 0)) -> list[Point]:
    """Turned clockwise round the origin, which is then moved to `about`."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return [(about[0] + x * c - y * s, about[1] + x * s + y * c) for x, y in points]


def ring(corners: int, *radii: float, start: float = 0) -> list[Point]:
    """A regular polygon with a corner at the top; with two radii, a star."""
    steps = corners * len(radii)
    spokes = ([(0.0, -radii[n % len(radii)])] for n in range(steps))
    return [turned(spoke, start + 360 * n / steps)[0] for n, spoke in enumerate(spokes)]


def tank(s: Sketch) -> None:
    s.shape(path("-22,-5 -19,-16 -4,-18 8,-17 15,-12 15,-5"))
    s.block(-14, -21, 10, 4)
    s.block(14, -13, 31, 2.6)
    s.block(43, -14, 6, 4.6)
    s.shape(path("-42,5 -38,-4 25,-4 39,5"))
    s.shape(path("-38,6.5 34,6.5 39,10 39,14 29,23 -32,23 -43,14 -43,10"))
    for n in range(6):
        s.disc(-29.5 + 11 * n, 15, 4.9, cut=True)
        s.disc(-29.5 + 11 * n, 15, 1.7)


def rifles(s: Sketch) -> None:
    rifle = path(
        "-38,-1 -22,-1.5 -18,-3 24,-2.2 24,-1.6 36,-1.6 36,-1 45,0.2 33,1 33,0 24,0 22,1.4"
        " -4,2.2 -5,5 -11,5 -12,2.4 -21,2.4 -37,7"
    )
    right = turned(rifle, -29, (0, 0))
    s.shape(right)
    s.shape((-x, y) for x, y in right)
    for grow, cut in ((2, True), (0, False)):  # a helmet, with a gap round it
        dome = [turned([(0, -15 - grow)], a, (0, 2))[0] for a in range(-90, 91, 10)]
        s.shape([(-20 - grow * 2, 6 + grow), *dome, (20 + grow * 2, 6 + grow)], cut)
    s.block(-15, 0.5, 30, 1.1, cut=True)


def truck(s: Sketch) -> None:
    s.shape(path("-42,-2 -42,-18 -38,-22 5,-22 9,-18 9,-2"))
    for x in (-30, -17, -4):
        s.block(x, -20, 1, 18, cut=True)
    s.block(-42, -0.5, 51, 8)
    s.shape(path("11,12 11,-15 23,-15 28,-4 41,-2 43,9 45,9 45,13 -38,13 -38,9 11,9"))
    s.shape(path("14,-12 21,-12 24.5,-4 14,-4"), cut=True)
    for x in (-29, -11, 31):
        for radius, cut in ((9.6, True), (8.2, False), (4, True), (1.6, False)):
            s.disc(x, 16, radius, cut)


def jerrycan(s: Sketch) -> None:
    s.shape(path("-18,-10 -7,-23 15,-23 18,-20 18,22 15,25 -15,25 -18,22"))
    s.shape(turned(path("-4,-6 4,-6 4,-1 -4,-1"), -50, (-12.5, -16.5)))
    s.shape(path("-5,-19.5 14,-19.5 14,-15 -8.5,-15"), cut=True)
    for angle in (52, 128):
        s.shape(turned(path("-17,-1.1 17,-1.1 17,1.1 -17,1.1"), angle, (0, 6)), cut=True)
    s.block(-6, -1, 12, 14, cut=True)
    s.block(-4, 1, 8, 10)


def shells(s: Sketch) -> None:
    for x in (-17, 0, 17):
        nose = path("-4.5,-7 -4.5,-13 -3,-20 0,-25 3,-20 4.5,-13 4.5,-7")
        case = path("-4.5,-5.5 4.5,-5.5 6,0 6,20.5 -6,20.5 -6,0")
        s.shape(turned(nose, 0, (x, 0)))
        s.shape(turned(case, 0, (x, 0)))
        s.block(x - 7, 22, 14, 3)


def hourglass(s: Sketch) -> None:
    s.block(-17, -25, 34, 4)
    s.block(-17, 21, 34, 4)
    for down in (1, -1):
        s.shape((x, y * down) for x, y in path("-14,20 -13,11 -3,0 3,0 13,11 14,20"))
        s.shape(
            ((x, y * down) for x, y in path("-11.5,20 -10.5,12 -1,1 1,1 10.5,12 11.5,20")), True
        )
    s.shape(path("-6,-9 6,-9 0.4,-2 0.4,11 9,18.5 -9,18.5 -0.4,11 -0.4,-2"))


def lightning(s: Sketch) -> None:
    s.shape(ring(14, 25, 20))
    s.shape(path("3,-17 -9,3 -1,3 -4,17 9,-4 1,-4"), cut=True)


def laurels(s: Sketch) -> None:
    s.shape(ring(5, 15, 6))
    leaf = path("0,0 3,-2.2 6,-2 10,0 6,2 3,2.2")
    for angle in range(15, 150, 19):
        stem = turned([(0, 21)], -angle)[0]
        for splay in (-38, 22):
            right = turned(leaf, splay - angle, stem)
            s.shape(right)
            s.shape((-x, y) for x, y in right)


def compass(s: Sketch) -> None:
    s.disc(0, 0, 19)
    s.disc(0, 0, 17.5, cut=True)
    s.shape(ring(4, 16, 5, start=45))
    s.shape(ring(4, 25, 6.5))
    for angle in range(0, 360, 90):
        s.shape(turned(path("0,-1.5 0,-20 3.4,-4.8"), angle), cut=True)


def chevrons(s: Sketch, count: int) -> None:
    for n in range(count):
        top = 11 * n - 5.5 * count - 3
        s.shape(turned(path("-22,9 0,0 22,9 22,16 0,7 -22,16"), 0, (0, top)))


_BADGES = (
    ring(4, 25),
    ring(32, 22),
    ring(3, 26),
    ring(5, 26, 11),
    ring(4, 27, start=45),
    ring(3, 26, start=180),
    ring(4, 26, 9),
    path("-22,-22 22,-22 10,0 22,22 -22,22 -10,0"),
    path("-25,-11 25,-11 25,11 -25,11"),
    path("-19,-21 19,-21 19,5 0,24 -19,5"),
)


def badge(s: Sketch, side: int) -> None:
    """A mark of its own for each of twenty sides."""
    s.shape(_BADGES[side % len(_BADGES)])
    if side >= len(_BADGES):
        s.disc(0, 0, 7, cut=True)


def stripes(s: Sketch) -> None:
    """In place of a badge, on the cards that belong to no side."""
    for x in (-19, 0, 19):
        s.shape(turned(path("2,-22 12,-22 -2,22 -12,22"), 0, (x, 0)))


def waves(s: Sketch) -> None:
    s.disc(0, 18, 4)
    for radius in (14, 25, 36):
        angles = range(-45, 46, 9)
        arcs = [*((radius + 4, a) for a in angles), *((radius, a) for a in reversed(angles))]
        s.shape(turned([(0, -r)], angle, (0, 18))[0] for r, angle in arcs)
