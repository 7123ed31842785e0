"""Turns a screen into pixels.

They are gathered in one integer, column after column, with the top left pixel as its highest bit.
To place a line of text is then one shift, where Pillow would take many calls.
"""

import gzip
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from quartermaster.device.oled.screen.layout import (
    DIGIT_HEIGHT,
    FRAME,
    HEIGHT,
    QR_LEFT,
    WIDTH,
    Font,
    Text,
    lay_out,
)
from quartermaster.device.oled.screen.model import Screen
from quartermaster.drivers.display.frames import Frame, from_columns

FONTS = Path(__file__).parent / "fonts"
DIGIT_TOP = 2
ON_SIDE = Image.Transpose.TRANSPOSE
BYTES = WIDTH * HEIGHT // 8


def paint(screen: Screen) -> Image.Image:
    """For a person to look at. The panel takes `frame`."""
    columns = _pixels(screen).to_bytes(BYTES)
    return Image.frombytes("1", (HEIGHT, WIDTH), columns).transpose(ON_SIDE)


def frame(screen: Screen) -> Frame:
    return from_columns(_pixels(screen).to_bytes(BYTES))


def _pixels(screen: Screen) -> int:
    pixels = _placed(_in_the_corner(_columns(_qr(screen.qr))), QR_LEFT, 0) if screen.qr else 0
    if screen.border:
        pixels |= _bar(WIDTH, HEIGHT) ^ _placed(_bar(WIDTH - 2, HEIGHT - 2), 1, 1)
    for text in lay_out(screen):
        if text.lit:
            height = text.bottom - text.y + 2 * text.margin
            pixels |= _placed(_bar(text.lit, height), text.x - 1, text.y - text.margin)
            pixels &= ~_ink(text)
        else:
            pixels |= _ink(text)
    return pixels


def _ink(text: Text) -> int:
    if text.scale > 1:
        edge = FRAME * text.framed
        return _placed(_die(text.text, text.font, text.scale, edge), text.x - edge, text.y - edge)
    return _placed(_line(text.text, text.font), text.x, text.y)


def _placed(pixels: int, x: int, y: int) -> int:
    """From the top left corner."""
    return pixels >> (max(x, 0) * HEIGHT + y)


@lru_cache(maxsize=256)
def _line(text: str, font: Font) -> int:
    return _in_the_corner(b"".join([_glyph_columns(character, font) for character in text]))


@lru_cache(maxsize=64)
def _bar(width: int, height: int) -> int:
    return _in_the_corner(_columns(Image.new("1", (width, height), 255)))


@cache
def _die(face: str, font: Font, scale: int, edge: int) -> int:
    """With an `edge`, it has a frame so far from its digits."""
    size = len(face) * font.width - 1, DIGIT_HEIGHT  # a glyph's last column is blank
    digits = Image.new("1", size)
    ImageDraw.Draw(digits).text((0, -DIGIT_TOP), face, 255, _face(font))
    digits = digits.resize((size[0] * scale, size[1] * scale), Image.Resampling.NEAREST)
    die = ImageOps.expand(digits, edge)
    if edge:
        ImageDraw.Draw(die).rounded_rectangle((0, 0, die.width - 1, die.height - 1), 2, outline=255)
    return _in_the_corner(_columns(die))


def _in_the_corner(columns: bytes) -> int:
    return int.from_bytes(columns[:BYTES].ljust(BYTES, b"\0"))


def _columns(image: Image.Image) -> bytes:
    """Each as high as the panel."""
    return image.crop((0, 0, image.width, HEIGHT)).transpose(ON_SIDE).tobytes()


@lru_cache(maxsize=1024)
def _glyph_columns(character: str, font: Font) -> bytes:
    return _columns(glyph(character, font))


def glyph(character: str, font: Font) -> Image.Image:
    cell = Image.new("1", (font.width, font.height))
    ImageDraw.Draw(cell).text((0, 0), character, 255, _face(font))
    return cell


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    pcf = gzip.decompress((FONTS / f"{font.file}.pcf.gz").read_bytes())
    return ImageFont.truetype(BytesIO(pcf), font.height, layout_engine=ImageFont.Layout.BASIC)


def _qr(link: str) -> Image.Image:
    """Dark on a lit square, whose margin is the code's quiet zone."""
    import segno  # only a box with the web page needs it

    matrix = segno.make_qr(link, error="l").matrix
    code = Image.new("1", (len(matrix), len(matrix)))
    code.putdata([0 if dark else 255 for row in matrix for dark in row])
    size = len(matrix) * max(1, (HEIGHT - 2) // len(matrix))
    square = Image.new("1", (HEIGHT, HEIGHT), 255)
    square.paste(code.resize((size, size), Image.Resampling.NEAREST), ((HEIGHT - size) // 2,) * 2)
    return square
