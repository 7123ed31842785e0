"""Draws wiring.svg from the default pin map: python docs/make_wiring.py"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from gpiozero.pins.mock import MockFactory

from quartermaster.drivers.settings import HardwareSettings, ReaderSettings

PICTURE = Path(__file__).with_name("wiring.svg")
WIDTH, TOP, ROW = 860, 112, 27
DISPLAY, READER, SPI_READER = "#0b63b6", "#19773a", "#5f6b76"
BUTTONS, BUZZER, UNUSED = "#b34700", "#8a35a8", "#8b949c"


class Wire(NamedTuple):
    label: str
    colour: str


# What the modules print beside the pins that a bus fixes.
BUS_WIRES = {
    2: Wire("OLED SDA", DISPLAY),
    3: Wire("OLED SCL", DISPLAY),
    14: Wire("PN532 RX (SCL)", READER),
    15: Wire("PN532 TX (SDA)", READER),
    8: Wire("MFRC522 SDA", SPI_READER),
    9: Wire("MFRC522 MISO", SPI_READER),
    10: Wire("MFRC522 MOSI", SPI_READER),
    11: Wire("MFRC522 SCK", SPI_READER),
}
POWER_WIRES = {  # by place on the header
    1: Wire("OLED VCC", DISPLAY),
    9: Wire("OLED GND", DISPLAY),
    17: Wire("Reader VCC (PN532 or MFRC522)", READER),
    6: Wire("Reader GND", READER),
    39: Wire("Other leg of all four buttons", BUTTONS),
    34: Wire("Transistor's emitter", BUZZER),
    4: Wire("Buzzer +", BUZZER),
}


def header() -> dict[int, str]:
    """Each pin's name, by its place."""
    pins = MockFactory(revision="a02082").board_info.headers["J8"].pins
    return {place: pin.name for place, pin in pins.items()}


def wires() -> dict[int, Wire]:
    with_spi_reader = HardwareSettings(reader=ReaderSettings("mfrc522"))
    uses = HardwareSettings().pin_map() | with_spi_reader.pin_map()
    places = {name: place for place, name in header().items()}
    return POWER_WIRES | {places[f"GPIO{pin}"]: _wire(pin, use) for pin, use in uses.items()}


def _wire(pin: int, use: str) -> Wire:
    match use.split("."):
        case "buttons", button:
            return Wire(f"{button.upper()} button", BUTTONS)
        case "buzzer", _:
            return Wire("1 kΩ to the transistor's base", BUZZER)
        case "reader", "reset_pin":
            return Wire("MFRC522 RST", SPI_READER)
        case _:
            return BUS_WIRES[pin]


def _text(x: int, y: int, words: str, fill: str, anchor: str = "middle", size: int = 14) -> str:
    place = f'x="{x}" y="{y + size // 3}" text-anchor="{anchor}"'
    return f'<text {place} font-size="{size}" fill="{fill}">{escape(words)}</text>'


def _pin(place: int, name: str, wire: Wire | None) -> Iterator[str]:
    side, outward = (-1, "end") if place % 2 else (1, "start")
    x, y = WIDTH // 2 + 16 * side, TOP + (place - 1) // 2 * ROW
    colour = wire.colour if wire else UNUSED
    yield f'<circle cx="{x}" cy="{y}" r="11" fill="{colour if wire else "#fff"}"/>'
    yield _text(x, y, str(place), "#fff" if wire else "#444", size=12)
    yield _text(x + 24 * side, y, name, colour, outward, 12)
    if wire:
        dashes = ' stroke-dasharray="5 4"' if colour == SPI_READER else ""
        line = f"M{x + 76 * side} {y}h{54 * side}"
        yield f'<path d="{line}" stroke="{colour}" stroke-width="3"{dashes}/>'
        yield _text(x + 138 * side, y, wire.label, colour, outward, 15)


def picture() -> str:
    middle, bottom, wired = WIDTH // 2, TOP + 20 * ROW, wires()
    notes = (
        "Dashed wires are for an MFRC522, in place of the PN532's TX and RX.",
        "The buzzer's other leg goes to the collector of the NPN transistor.",
    )
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 70}" '
        'font-family="sans-serif">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        _text(middle, 32, "Quartermaster's wiring", "#111", size=22),
        _text(middle, 64, "The Pi's header from above. Pin 1 is at the SD card's end.", "#444"),
        f'<rect x="{middle - 33}" y="{TOP - 18}" width="66" height="{20 * ROW + 9}" rx="6" '
        'fill="#dde1e5"/>',
        *(part for place, name in header().items() for part in _pin(place, name, wired.get(place))),
        *(_text(middle, bottom + 20 + 22 * row, note, "#444") for row, note in enumerate(notes)),
        "</svg>\n",
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    PICTURE.write_text(picture(), encoding="utf-8")
