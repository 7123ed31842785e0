"""The OLED's pixels as characters."""

from PIL.Image import Image

HALF_BLOCKS = " ▀▄█"
BRAILLE_DOTS = {(0, 0): 1, (0, 1): 2, (0, 2): 4, (1, 0): 8, (1, 1): 16, (1, 2): 32}
BRAILLE_DOTS |= {(0, 3): 64, (1, 3): 128}


def braille(image: Image) -> str:
    """Two by four pixels to a character: 64 by 16 for the whole panel."""
    return _characters(image, BRAILLE_DOTS, [chr(0x2800 + dots) for dots in range(256)])


def half_blocks(image: Image) -> str:
    """One by two pixels to a character: sharper, where there is room for 128 by 32."""
    return _characters(image, {(0, 0): 1, (0, 1): 2}, list(HALF_BLOCKS))


def _characters(image: Image, bits: dict[tuple[int, int], int], alphabet: list[str]) -> str:
    lit, width = image.convert("L").tobytes(), image.width
    across, down = (max(place[axis] for place in bits) + 1 for axis in (0, 1))

    def cell(x: int, y: int) -> str:
        return alphabet[sum(b for (dx, dy), b in bits.items() if lit[(y + dy) * width + x + dx])]

    rows = range(0, image.height, down)
    return "\n".join("".join(cell(x, y) for x in range(0, width, across)) for y in rows)
