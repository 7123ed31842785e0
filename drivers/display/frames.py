"""Pictures as a controller stores them, and the least that must be sent to change one."""

import re
from typing import NamedTuple

from PIL.Image import Image, Transpose

WIDTH, HEIGHT, PAGES = 128, 64, 8

# Eight pages of 128 columns. A byte is eight pixels of a column, bit 0 on top.
Frame = bytes
BLANK = bytes(WIDTH * PAGES)
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))

Box = tuple[int, int, int, int]  # left, top, right, bottom; as in Pillow, the last two lie outside

# What it costs to start a window, in bytes of I2C: two addresses, two control bytes and the
# commands, and as many again as could be sent while a Pi's Python makes the two transfers.
CALLS_COST = 20
RECTANGLE_COST = 10 + CALLS_COST
STRIP_COST = 7 + CALLS_COST


class Window(NamedTuple):
    pages: range
    columns: range

    @property
    def size(self) -> int:
        return len(self.pages) * len(self.columns)

    def rows(self) -> list[slice]:
        start, stop = self.columns.start, self.columns.stop
        return [slice(page * WIDTH + start, page * WIDTH + stop) for page in self.pages]

    def cut(self, frame: Frame) -> bytes:
        return b"".join(frame[row] for row in self.rows())

    def paste(self, source: Frame, onto: Frame) -> Frame:
        pasted = bytearray(onto)
        for row in self.rows():
            pasted[row] = source[row]
        return bytes(pasted)


def pack(image: Image, upside_down: bool = False) -> Frame:
    if (image.mode, image.size) != ("1", (WIDTH, HEIGHT)):
        raise ValueError(f"the panel cannot show a {image.size} image of mode {image.mode}")
    frame = from_columns(image.transpose(Transpose.TRANSPOSE).tobytes())
    return turned(frame) if upside_down else frame


def from_columns(columns: bytes) -> Frame:
    """Of eight bytes each, with the top pixel in the highest bit."""
    mirrored = columns.translate(MIRRORED)
    return b"".join([mirrored[page::PAGES] for page in range(PAGES)])


def turned(frame: Frame) -> Frame:
    """Upside down."""
    return frame[::-1].translate(MIRRORED)


def shifted(frame: Frame, columns: int) -> Frame:
    """Moved along each page. What passes the last column is lost."""
    if not columns:
        return frame
    starts = range(0, len(frame), WIDTH)
    return b"".join(bytes(columns) + frame[start : start + WIDTH - columns] for start in starts)


def window_over(box: Box, upside_down: bool = False) -> Window:
    left, top, right, bottom = box
    if upside_down:
        left, top, right, bottom = WIDTH - right, HEIGHT - bottom, WIDTH - left, HEIGHT - top
    pages = range(max(top // 8, 0), min((bottom + 7) // 8, PAGES))
    return Window(pages, range(max(left, 0), min(max(right, 0), WIDTH)))


def changed_strips(old: Frame, new: Frame, cost: int = STRIP_COST) -> list[Window]:
    """One-page windows over every change, bridging gaps that are cheaper sent than skipped."""
    difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new))
    run = re.compile(rb"[^\0]+(?:\0{1,%d}[^\0]+)*" % cost)
    return [
        Window(range(page, page + 1), range(*found.span()))
        for page in range(PAGES)
        for found in run.finditer(difference[page * WIDTH : (page + 1) * WIDTH])
    ]


def changed_rectangles(old: Frame, new: Frame) -> list[Window]:
    """Strips, each joined to a window just above it where that saves bytes."""
    windows: list[Window] = []
    for strip in changed_strips(old, new, RECTANGLE_COST):
        for index, above in enumerate(windows):
            if above.pages.stop == strip.pages.start:
                joined = _join(above, strip)
                if joined.size <= above.size + strip.size + RECTANGLE_COST:
                    windows[index] = joined
                    break
        else:
            windows.append(strip)
    return windows


def _join(above: Window, below: Window) -> Window:
    left = min(above.columns.start, below.columns.start)
    right = max(above.columns.stop, below.columns.stop)
    return Window(range(above.pages.start, below.pages.stop), range(left, right))
