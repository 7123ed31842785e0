"""A PDF in millimetres, on which text is made to fit its box."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
from fpdf import FPDF

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
FONTS = Path(__file__).parent / "fonts"
REGULAR, BOLD = "DejaVuSansCondensed", "DejaVuSansCondensed-Bold"
POINT = 25.4 / 72
LEADING = 1.2
SMALLEST = 3.0
LEGIBLE = 5.0

Colour = tuple[int, int, int]
INK: Colour = (25, 25, 25)
GREY: Colour = (110, 110, 110)
WHITE: Colour = (255, 255, 255)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def part(self, x: float, y: float, width: float, height: float) -> "Box":
        return Box(self.x + x, self.y + y, width, height)


@cache
def widths(font: str) -> dict[str, float]:
    """The characters that the font has, and the width of each at one point."""
    with TTFont(FONTS / f"{font}.ttf") as file:
        scale = POINT / file["head"].unitsPerEm
        return {chr(c): file["hmtx"][glyph][0] * scale for c, glyph in file.getBestCmap().items()}


def printable(text: str, font: str) -> str:
    return "".join(c if c in widths(font) or c.isspace() else "\ufffd" for c in text)


def measure(text: str, font: str) -> float:
    return sum(map(widths(font).__getitem__, text))


def wrap(text: str, font: str, size: float, width: float) -> Iterator[str]:
    """Breaks at spaces, and inside a word only if that is longer than a line."""
    room = width / size
    for paragraph in printable(text, font).splitlines():
        line = ""
        for word in paragraph.split():
            if line and measure(f"{line} {word}", font) > room:
                yield line
                line = ""
            line = f"{line} {word}".lstrip()
            while measure(line, font) > room:
                end = _fitting(line, font, room)
                yield line[:end]
                line = line[end:]
        yield line


def _fitting(word: str, font: str, room: float) -> int:
    used = accumulate(map(widths(font).__getitem__, word))
    return max(1, sum(1 for total in used if total <= room))


class Canvas(FPDF):
    def __init__(self, paper: str) -> None:
        super().__init__(unit="mm", format=PAPERS[paper])
        self.set_auto_page_break(False)
        for font in (REGULAR, BOLD):
            self.add_font(font, fname=FONTS / f"{font}.ttf")

    def pen(self, colour: Colour, width: float = 0.3, fill: Colour | None = None) -> None:
        self.set_draw_color(colour)
        self.set_fill_color(fill or colour)
        self.set_line_width(width)

    def put(self, line: str, x: float, y: float, font: str, size: float, colour: Colour) -> None:
        """One line, by its top left corner."""
        self.set_font(font, size=size)
        self.set_text_color(colour)
        self.text(x, y + size * POINT * 0.95, line)

    def label(
        self, text: str, box: Box, size: float, font: str = REGULAR, colour: Colour = INK
    ) -> None:
        """Centres text in the box, as large as fits up to `size`."""
        words = printable(text, font).split()
        # Smaller type is better than a broken word, and for a title, better than two lines.
        longest = max(words, key=lambda word: measure(word, font), default="")
        for piece, least in ((" ".join(words) if font == BOLD else "", 2 / 3), (longest, 0.4)):
            if piece and (fits := box.width / measure(piece, font) - 0.01) >= size * least:
                size = min(size, fits)
        while True:
            lines = list(wrap(text, font, size, box.width))
            step = size * POINT * LEADING
            if len(lines) * step <= box.height or size <= SMALLEST:
                break
            size = max(SMALLEST, size * 0.92)
        top = box.y + (box.height - len(lines) * step) / 2
        for n, line in enumerate(lines):
            left = box.x + (box.width - measure(line, font) * size) / 2
            self.put(line, left, top + n * step, font, size, colour)

    def line_of(
        self, text: str, box: Box, size: float, font: str = REGULAR, colour: Colour = INK
    ) -> None:
        """Sets text from the left: smaller if it must, then on more lines, and at last cut."""
        whole = measure(" ".join(printable(text, font).split()), font)
        if whole and (fits := box.width / whole - 0.01) >= size * 0.7:
            size = min(size, fits)
        while True:
            lines = list(wrap(text, font, size, box.width))
            step = size * POINT * 1.05
            if len(lines) * step <= box.height or size <= LEGIBLE:
                break
            size = max(LEGIBLE, size * 0.95)
        if len(lines) > (most := max(1, int(box.height / step))):
            lines[most - 1 :] = [f"{lines[most - 1][:-1]}…"]
        top = box.y + (box.height - len(lines) * step) / 2 - step / 15
        for n, line in enumerate(lines):
            self.put(line, box.x, top + n * step, font, size, colour)
