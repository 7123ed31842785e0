"""Places a screen's text on 128x64 pixels. Nothing crosses row 16, where colours may change."""

from collections.abc import Iterator
from typing import NamedTuple

from quartermaster.device.oled.screen.model import Screen, wrap

WIDTH, HEIGHT = 128, 64
BODY, FOOTER = 16, 54
DICE_WIDTH = 72
QR_LEFT = 64


class Font(NamedTuple):
    file: str
    width: int
    height: int


LARGE, USUAL, SMALL = Font("7x13B", 7, 13), Font("6x10", 6, 10), Font("5x8", 5, 8)
DIGIT_HEIGHT = 9  # of the large font's digits, which a die's face is scaled from


class Text(NamedTuple):
    text: str
    x: int
    y: int
    font: Font = USUAL
    scale: int = 1  # above 1, `y` is the top of the digits and not of the line
    lit: int = 0  # dark on a lit bar of this width

    @property
    def right(self) -> int:
        return self.x + len(self.text) * self.font.width * self.scale

    @property
    def bottom(self) -> int:
        return self.y + (DIGIT_HEIGHT * self.scale if self.scale > 1 else self.font.height)


def lay_out(screen: Screen) -> list[Text]:
    if screen.qr:
        return list(_beside_qr(screen))
    body = _result(screen) if screen.dice else _rows(screen)
    return [*_title(screen), *body, *_footer(screen)]


def urgent(screen: Screen) -> list[tuple[int, int, int, int]]:
    """The boxes to send ahead of the rest: the dice, then the verdict beside them."""
    if not screen.dice:
        return []
    right = max(die.right for die in _dice(screen.dice))
    return [(0, BODY, right, FOOTER), (right, BODY, WIDTH, FOOTER)]


def _title(screen: Screen) -> Iterator[Text]:
    room = WIDTH
    if screen.corner:
        room -= len(screen.corner) * SMALL.width
        yield Text(screen.corner, room, 4, SMALL)
        room -= 2
    for font, y in ((LARGE, 1), (USUAL, 3)):
        if len(screen.title) * font.width <= room:
            yield Text(screen.title, 0, y, font)
            return
    yield from _two_small_lines(screen.title, 0, 0, room)


def _two_small_lines(text: str, x: int, y: int, room: int) -> Iterator[Text]:
    """Longer text keeps its two ends. A unit's own page has its whole name."""
    columns = room // SMALL.width
    lines = wrap(text, columns)
    if len(lines) > 2:
        cut = len(text) > 2 * columns
        lines = (text[: columns - 1] + "…", text[-columns:]) if cut else _split(text, columns)
    for n, line in enumerate(lines):
        yield Text(line, x, y + (8 * n if len(lines) > 1 else 4), SMALL)


def _split(text: str, at: int) -> tuple[str, str]:
    return text[:at], text[at:]


def _rows(screen: Screen) -> Iterator[Text]:
    y, pitch = BODY, 11 if screen.footer else 12
    if screen.verdict:
        font = LARGE if len(screen.verdict) * LARGE.width <= WIDTH else USUAL
        yield Text(screen.verdict, 0, y, font)
        y += 13
        pitch = 11
    for n, row in enumerate(screen.rows):
        yield Text(row.text, 1, y + n * pitch + (not screen.footer), lit=WIDTH * row.selected)


def _result(screen: Screen) -> Iterator[Text]:
    """The dice as large as they fit; beside them the verdict, then what to do next."""
    dice = list(_dice(screen.dice))
    yield from dice
    x = max(die.right for die in dice) + (2 if dice[0].scale > 1 else 6)
    advice = " ".join(row.text for row in screen.rows)
    for fonts in ((LARGE, USUAL), (LARGE, SMALL), (USUAL, SMALL), (SMALL, SMALL)):
        lines, y = [], BODY
        for words, font in zip((screen.verdict, advice), fonts, strict=True):
            for line in wrap(words, (WIDTH - x) // font.width) if words else ():
                lines.append(Text(line, x, y, font))
                y += font.height
        whole_words = set(screen.verdict.split()) <= {w for t in lines for w in t.text.split()}
        if y <= FOOTER and whole_words:
            break
    yield from lines


def _dice(faces: tuple[int, ...]) -> Iterator[Text]:
    digits = sum(len(str(face)) for face in faces)
    # A shot's dice are a size smaller: they are most of what a battle draws and rubs out.
    for scale in (4, 3, 2) if len(faces) == 1 else (3, 2):
        gap = 2 * scale
        if digits * LARGE.width * scale + gap * (len(faces) - 1) <= DICE_WIDTH:
            x, y = 0, BODY if scale == 4 else BODY + 3
            for face in faces:
                yield (die := Text(str(face), x, y, LARGE, scale))
                x = die.right + gap
            return
    row = " ".join(map(str, faces))
    for font in (LARGE, USUAL, SMALL):
        lines = wrap(row, DICE_WIDTH // font.width)
        if len(lines) * font.height <= FOOTER - BODY:
            break
    for n, line in enumerate(lines):
        yield Text(line, 0, BODY + n * font.height, font)


def _footer(screen: Screen) -> Iterator[Text]:
    x, room = 0, WIDTH
    if screen.more:
        room -= USUAL.width
        yield Text("▼", room, FOOTER)
    if screen.on_roll:
        yield Text("ROLL", 1, FOOTER + 1, SMALL, lit=21)
        x = 24
    for font, y in ((USUAL, FOOTER), (SMALL, FOOTER + 1)):
        if x + len(screen.footer) * font.width <= room:
            yield Text(screen.footer, x, y, font)
            return
    yield from _two_small_lines(screen.footer, x, HEIGHT - 16, room - x)


def _beside_qr(screen: Screen) -> Iterator[Text]:
    yield from _two_small_lines(screen.title, 0, 0, QR_LEFT - 2)
    words = " ".join(row.text for row in screen.rows)
    for n, line in enumerate(wrap(words, (QR_LEFT - 2) // USUAL.width)):
        yield Text(line, 0, BODY + 11 * n)
