"""Turns a screen into pixels."""

import gzip
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from quartermaster.device.oled.screen.layout import (
    DIGIT_HEIGHT,
    FRAME,
    HEIGHT,
    QR_LEFT,
    WIDTH,
    Font,
    lay_out,
)
from quartermaster.device.oled.screen.model import Screen

FONTS = Path(__file__).parent / "fonts"
DIGIT_TOP = 2
ON_SIDE = Image.Transpose.TRANSPOSE


def paint(screen: Screen) -> Image.Image:
    image = Image.new("1", (WIDTH, HEIGHT))
    for text in lay_out(screen):
        if text.lit:
            top, bottom = text.y - text.margin, text.bottom + text.margin
            image.paste(255, (text.x - 1, top, text.x - 1 + text.lit, bottom))
        if text.framed:  # a glyph's last column is blank
            right, bottom = text.right - text.scale + FRAME - 1, text.bottom + FRAME - 1
            frame = text.x - FRAME, text.y - FRAME, right, bottom
            ImageDraw.Draw(image).rounded_rectangle(frame, 2, outline=255)
        if text.text:
            stamp = _stamp(text.text, text.font, text.scale)
            image.paste(0 if text.lit else 255, (text.x, text.y), stamp)
    if screen.border:
        ImageDraw.Draw(image).rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=255)
    if screen.qr:
        image.paste(_qr(screen.qr), (QR_LEFT, 0))
    return image


@lru_cache(maxsize=256)
def _stamp(text: str, font: Font, scale: int) -> Image.Image:
    columns = b"".join(_columns(character, font) for character in text)
    stamp = Image.frombytes("1", (font.height, len(text) * font.width), columns).transpose(ON_SIDE)
    if scale == 1:
        return stamp
    digits = stamp.crop((0, DIGIT_TOP, stamp.width, DIGIT_TOP + DIGIT_HEIGHT))
    return digits.resize((digits.width * scale, digits.height * scale), Image.Resampling.NEAREST)


@lru_cache(maxsize=1024)
def _columns(character: str, font: Font) -> bytes:
    """On its side a line is its glyphs' bytes joined, which is far quicker than pasting each."""
    return glyph(character, font).transpose(ON_SIDE).tobytes()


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
