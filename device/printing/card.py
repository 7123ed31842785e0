"""Draws one card."""

from quartermaster.device.i18n import _
from quartermaster.device.printing import emblems
from quartermaster.device.printing.canvas import BOLD, GREY, INK, WHITE, Box, Canvas, Colour
from quartermaster.device.printing.emblems import Sketch
from quartermaster.device.printing.faces import Face

WIDTH, HEIGHT = 63.5, 88.9  # poker size
MARGIN = 3.0  # forgives a crooked cut
TAG = 25.0  # the usual round sticker
LONG_TEXT = 170  # characters: beyond this, the text takes the emblem's place

SIDE_COLOURS: tuple[Colour, ...] = (
    (44, 58, 80),
    (76, 88, 38),
    (122, 36, 32),
    (110, 76, 24),
    (28, 84, 84),
    (84, 48, 96),
)


def draw(canvas: Canvas, face: Face, x: float, y: float, footer: str) -> None:
    frame = Box(x + MARGIN, y + MARGIN, WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN)
    colour = colour_of(face.side)
    inner = frame.width - 5
    title = frame.part(2.5, 10.8, inner, 10.4)
    _heading(canvas, face, frame.part(0, 0, frame.width, 9))
    canvas.pen(colour, 0.7)
    canvas.rect(*frame)
    canvas.pen(colour, 0.15)
    canvas.rect(*frame.part(1.2, 10.2, frame.width - 2.4, frame.height - 11.4))
    if face.emblem is None:
        canvas.label(face.name, frame.part(2.5, 11, inner, 41), 96, BOLD)
    elif len(face.text) > LONG_TEXT:
        canvas.label(face.name, title, 15, BOLD)
        canvas.label(face.text, frame.part(2.5, 21.5, inner, 30.5), 8)
    else:
        canvas.label(face.name, title, 15, BOLD)
        face.emblem(Sketch(canvas, frame.part(0, 22, frame.width, 18), colour))
        canvas.label(face.text, frame.part(2.5, 41.3, inner, 11), 7.5)
    _tag(canvas, frame.part((frame.width - TAG) / 2, 53, TAG, TAG))
    for left, (figure, caption) in zip((2, frame.width - 15.5), face.figures, strict=False):
        canvas.label(figure, frame.part(left, 60, 13.5, 8), 17, BOLD, colour)
        canvas.label(caption, frame.part(left, 67.5, 13.5, 5), 6.5)
    emblems.chevrons(Sketch(canvas, frame.part(2, 54, 13.5, 6), colour), face.chevrons)
    canvas.label(footer, frame.part(2.5, 78.6, inner, 2.8), 5, colour=GREY)


def colour_of(side: int | None) -> Colour:
    return INK if side is None else SIDE_COLOURS[side % len(SIDE_COLOURS)]


def band(canvas: Canvas, side: int | None, box: Box, edge: float) -> tuple[Colour, Colour]:
    """Gives its ink and its ground: dark and light in turn, so that sides differ without colour."""
    colour, dark = colour_of(side), side is not None and side % 2 == 0
    ink, ground = (WHITE, colour) if dark else (colour, WHITE)
    canvas.pen(colour, edge, fill=ground)
    canvas.rect(*box, style="DF")
    return ink, ground


def _heading(canvas: Canvas, face: Face, box: Box) -> None:
    ink, ground = band(canvas, face.side, box, 0.7)
    for left in (1.5, box.width - 7.5):
        corner = Sketch(canvas, box.part(left, 1.9, 6, 5.2), ink, ground)
        if face.side is None:
            emblems.stripes(corner)
        else:
            emblems.badge(corner, face.side)
    canvas.label(face.heading, box.part(8.5, 0.7, box.width - 17, 7.6), 10, BOLD, ink)


def _tag(canvas: Canvas, box: Box) -> None:
    canvas.pen(GREY, 0.2)
    canvas.set_dash_pattern(0.8, 0.8)
    canvas.circle(box.x + TAG / 2, box.y + TAG / 2, TAG / 2)
    canvas.set_dash_pattern()
    emblems.waves(Sketch(canvas, box.part(0, 5, TAG, 8), GREY))
    canvas.label(_("Tag here or behind"), box.part(4, 14, TAG - 8, 6), 5.5, colour=GREY)
