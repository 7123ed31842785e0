"""Places a screen's text on 128x64 pixels. Nothing crosses row 16, where colours may change."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from quartermaster.device.oled.screen.model import KEYS, ROWS, Row, Screen, shorten, wrap

WIDTH, HEIGHT = 128, 64
BODY, FOOTER = 16, 54
DICE_WIDTH = 78
FRAME = 3  # from a die's edge to its digits
KEY_WIDTH = 21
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
    margin: int = 1  # of the bar, above and below
    framed: bool = False

    @property
    def right(self) -> int:
        return self.x + len(self.text) * self.font.width * self.scale

    @property
    def bottom(self) -> int:
        return self.y + (DIGIT_HEIGHT * self.scale if self.scale > 1 else self.font.height)


def lay_out(screen: Screen) -> list[Text]:
    if screen.qr:
        return list(_beside_qr(screen))
    if screen.border:
        return list(_inside_border(screen))
    if screen.legend:
        return list(_board(screen))
    if any(row.key for row in screen.rows):
        return [*_title(screen), *_keyed(screen.rows)]
    footer = list(_footer(screen))
    floor = min(FOOTER, *(text.y for text in footer))  # a long footer takes two lines
    body = _result(screen, floor) if screen.dice else _rows(screen)
    return [*_title(screen), *body, *footer]


def urgent(screen: Screen) -> list[tuple[int, int, int, int]]:
    """The boxes to send ahead of the rest: the dice and then their verdict, or else the title."""
    if not screen.dice:
        return [(0, 0, WIDTH, BODY)]
    right = max(die.right + FRAME * die.framed for die in _dice(screen.dice, FOOTER))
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


def _fitted(text: str, x: int, y: int, room: int, lit: int = 0) -> Text:
    """One row, in a smaller font if need be, and shortened if that is not enough."""
    if len(text) * USUAL.width <= room:
        return Text(text, x, y, lit=lit)
    return Text(shorten(text, room // SMALL.width), x, y + 1, SMALL, lit=lit)


def _rows(screen: Screen) -> Iterator[Text]:
    y, pitch = BODY, 11 if screen.footer else 12
    if screen.verdict:
        font = LARGE if len(screen.verdict) * LARGE.width <= WIDTH else USUAL
        yield Text(screen.verdict, 0, y, font)
        y += 13
        pitch = 10
    for n, row in enumerate(screen.rows):
        top = y + n * pitch + (not screen.footer)
        yield _fitted(row.text, 1, top, WIDTH - 1, lit=WIDTH * row.selected)


def _keyed(rows: tuple[Row, ...]) -> Iterator[Text]:
    """A band for each button, in the buttons' own order."""
    x = KEY_WIDTH + 3
    for row in rows:
        y = BODY + 16 * KEYS.index(row.key)
        yield Text(row.key.center(4), 1, y + 4, SMALL, lit=KEY_WIDTH, margin=3)
        lines = row.text.split("\n")
        if len(lines) > 1:
            columns = (WIDTH - x) // SMALL.width
            yield from (Text(shorten(t, columns), x, y + 8 * k, SMALL) for k, t in enumerate(lines))
        elif len(row.text) * USUAL.width <= WIDTH - x:
            yield Text(row.text, x, y + 3)
        else:
            yield from _two_small_lines(row.text, x, y, WIDTH - x)


def _board(screen: Screen) -> Iterator[Text]:
    """Five rows, each a name and its note, under what the buttons do."""
    corner = WIDTH - len(screen.corner) * SMALL.width
    for n, line in enumerate(screen.legend):
        line = shorten(line, ((WIDTH if n else corner) - 1) // SMALL.width)
        yield Text(line, 1, 8 * n, SMALL, lit=WIDTH if n else corner, margin=0)
    yield Text(screen.corner, corner, 0, SMALL)
    longest = max(len(row.text + row.note) for row in screen.rows)
    font = USUAL if longest < WIDTH // USUAL.width and len(screen.rows) <= ROWS else SMALL
    columns = WIDTH // font.width
    for n, row in enumerate(screen.rows):
        y = BODY + 2 + n * (font.height + 1)
        note = shorten(row.note, max(columns - 1 - len(row.text), columns // 2 + 1))
        yield Text(shorten(row.text, columns - len(note) - bool(note)), 0, y, font)
        yield Text(note, WIDTH - len(note) * font.width, y, font)


def _result(screen: Screen, floor: int) -> Iterator[Text]:
    """The dice as large as they fit; beside them the verdict, then what to do next."""
    dice = list(_dice(screen.dice, floor))
    yield from dice
    x = max(die.right for die in dice) + (2 if len(dice) == 1 and dice[0].scale > 1 else 5)
    fonts = (LARGE, USUAL), (LARGE, SMALL), (USUAL, SMALL), (SMALL, SMALL)
    for rows, (big, small) in product((screen.rows, screen.rows[-1:]), fonts):
        lines, y = [], BODY
        for words, font in ((screen.verdict, big), *((row.text, small) for row in rows)):
            for line in wrap(words, (WIDTH - x) // font.width) if words else ():
                lines.append(Text(line, x, y, font))
                y += font.height
        whole_words = set(screen.verdict.split()) <= {w for t in lines for w in t.text.split()}
        if y <= floor and whole_words:
            break
    yield from (line for line in lines if line.bottom <= floor)


def _dice(faces: tuple[int, ...], floor: int) -> Iterator[Text]:
    """Several have a frame each, or a 1 and a 10 would read as 110."""
    if len(faces) == 1:
        yield Text(str(faces[0]), 0, BODY, LARGE, (floor - BODY) // DIGIT_HEIGHT)
        return
    for scale in (3, 2):
        dice, x = [], FRAME
        for face in faces:
            dice.append(Text(str(face), x, BODY + FRAME, LARGE, scale, framed=True))
            x = dice[-1].right + 2 * FRAME - scale + 4
        if dice[-1].right <= DICE_WIDTH:
            yield from dice
            return
    for font in (LARGE, USUAL, SMALL):
        lines = wrap(" ".join(map(str, faces)), DICE_WIDTH // font.width)
        if len(lines) * font.height <= floor - BODY:
            break
    for n, line in enumerate(lines):
        yield Text(line.replace(" ", "·"), 0, BODY + n * font.height, font)


def _footer(screen: Screen) -> Iterator[Text]:
    x, room = 0, WIDTH
    if screen.more:
        room -= USUAL.width
        yield Text("▼", room, FOOTER)
    if screen.on_roll:
        yield Text("ROLL", 1, FOOTER + 1, SMALL, lit=KEY_WIDTH)
        x = 24
    for font, y in ((USUAL, FOOTER), (SMALL, FOOTER + 1)):
        if x + len(screen.footer) * font.width <= room:
            yield Text(screen.footer, x, y, font)
            return
    yield from _two_small_lines(screen.footer, x, HEIGHT - 16, room - x)


def _beside_qr(screen: Screen) -> Iterator[Text]:
    yield from _two_small_lines(screen.title, 0, 0, QR_LEFT - 2)
    for font in (USUAL, SMALL):
        lines = [line for row in screen.rows for line in wrap(row.text, QR_LEFT // font.width)]
        if len(lines) * font.height <= HEIGHT - BODY:
            break
    pitch = min(font.height + 1, (HEIGHT - BODY) // max(1, len(lines)))
    for n, line in enumerate(lines):
        yield Text(line, 0, BODY + pitch * n, font)


def _inside_border(screen: Screen) -> Iterator[Text]:
    room = WIDTH - 2 * FRAME
    yield _fitted(screen.title, FRAME, FRAME, room)
    lines = [line for row in screen.rows for line in wrap(row.text, room // SMALL.width)]
    for n, line in enumerate(lines):
        yield Text(line, FRAME, BODY + 9 * n, SMALL)
