"""The [buttons], [reader], [display] and [buzzer] tables of the config file. Pins are BCM."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal, Self, cast, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from quartermaster.drivers import board
from quartermaster.drivers.signals import Button

NOT_WIRED = 0  # BCM 0 and 1 belong to the HAT EEPROM, and TOML has no null

Pin = Annotated[int, Meta(ge=2, le=27)]
OptionalPin = Annotated[int, Meta(ge=NOT_WIRED, le=27)]
Byte = Annotated[int, Meta(ge=0, le=255)]
DevicePath = Annotated[str, Meta(min_length=1)]
ReaderKind = Literal["pn532", "rdm6300", "id12", "mfrc522", "usb", "auto"]
DisplayKind = Literal["ssd1306", "ssd1309", "sh1106"]

READER_KINDS: tuple[ReaderKind, ...] = get_args(ReaderKind)
FIRST_SPI = "/dev/spidev0.0"
HEADER_UARTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")
SPI_CHIP_SELECTS = {FIRST_SPI: 8, "/dev/spidev0.1": 7}
SPI_SHARED_PINS, SPI_BUS = (9, 10, 11), "the SPI bus"

PinUses = Iterator[tuple[int, str]]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class ButtonSettings(Table, frozen=True):
    """Four buttons to ground. The GPIO library named here drives every other pin too."""

    roll: Pin = 5
    up: Pin = 6
    down: Pin = 16
    back: Pin = 26
    debounce_ms: Annotated[int, Meta(ge=1, le=100)] = 20
    library: Literal["lgpio", "rpi-gpio"] = "lgpio"
    chip: Annotated[int, Meta(ge=0)] | None = None  # lgpio's /dev/gpiochipN; None: find it

    @property
    def pins(self) -> dict[Button, int]:
        return {button: getattr(self, button) for button in Button}

    def pin_uses(self) -> PinUses:
        for button, pin in self.pins.items():
            yield pin, f"buttons.{button}"


class ReaderSettings(Table, frozen=True):
    kind: ReaderKind = "auto"
    port: DevicePath | None = None
    gone_ms: Annotated[int, Meta(ge=100, le=10_000)] = 350  # unseen this long, a card is lifted
    confirm: bool = True  # rdm6300: believe an id only when it comes twice
    reset_pin: OptionalPin = 25  # mfrc522

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read KIND[:PORT]."""
        kind, _, port = text.partition(":")
        if kind.lower() not in READER_KINDS:
            raise ValueError(f"unknown reader {kind!r}: use {', '.join(READER_KINDS)}")
        return cls(cast(ReaderKind, kind.lower()), port or None)

    @property
    def path(self) -> str:
        """The port, or this Pi's default. Empty for a USB reader that is to be searched for."""
        if self.port or self.kind == "usb":
            return self.port or ""
        return FIRST_SPI if self.kind == "mfrc522" else board.header_uart()

    def candidates(self, taken: Collection[int] = ()) -> list[Self]:
        """What `auto` asks, likeliest first, keeping off the pins that are taken."""
        serial, usb = replace(self, kind="pn532"), replace(self, kind="usb")
        reset_pin = NOT_WIRED if self.reset_pin in taken else self.reset_pin
        spi = replace(self, kind="mfrc522", reset_pin=reset_pin)
        on_spi = [] if any(pin in taken for pin, _use in spi.pin_uses()) else [spi]
        if self.port is None:
            return [serial, *on_spi, usb]
        if self.port.startswith("/dev/input/"):
            return [usb]
        return on_spi if on_spi and self.port.startswith("/dev/spidev") else [serial]

    def pin_uses(self) -> PinUses:
        if self.kind == "mfrc522":
            yield from _spi_pin_uses(self.path, "reader")
            yield self.reset_pin, "reader.reset_pin"
        elif self.path in HEADER_UARTS:
            yield from ((pin, "the reader's serial port") for pin in (14, 15))


class DisplaySettings(Table, frozen=True):
    kind: DisplayKind = "ssd1306"
    bus: Literal["i2c", "spi"] = "i2c"
    rotate: Literal[0, 180] = 0
    contrast: Byte = 207
    dim_contrast: Byte = 1
    column_offset: Annotated[int, Meta(ge=0, le=4)] | None = None  # None: usual for the kind
    i2c_bus: Annotated[int, Meta(ge=0)] = 1
    address: Annotated[int, Meta(ge=0x08, le=0x77)] = 0x3C
    spi_port: DevicePath = FIRST_SPI
    dc_pin: Pin = 24
    reset_pin: OptionalPin | None = None  # None: usual for the kind and the bus

    @property
    def first_column(self) -> int:
        """The column of controller RAM at which the glass starts."""
        if self.column_offset is not None:
            return self.column_offset
        return 2 if self.kind == "sh1106" else 0

    @property
    def res(self) -> int:
        """The pin that RES is on. Of the I2C boards, it is the SSD1309's that usually have one."""
        if self.reset_pin is not None:
            return self.reset_pin
        return 25 if self.bus == "spi" or self.kind == "ssd1309" else NOT_WIRED

    def pin_uses(self) -> PinUses:
        if self.bus == "spi":
            yield from _spi_pin_uses(self.spi_port, "display")
            yield self.dc_pin, "display.dc_pin"
            yield self.res, "display.reset_pin"
        elif self.i2c_bus == 1:
            yield from ((pin, "the display's I2C bus") for pin in (2, 3))


class BuzzerSettings(Table, frozen=True):
    enabled: bool = True  # harmless with nothing on the pin
    pin: Pin = 12
    kind: Literal["passive", "active"] = "passive"  # an active buzzer makes its own one tone

    def pin_uses(self) -> PinUses:
        if self.enabled:
            yield self.pin, "buzzer.pin"


class HardwareSettings(Table, frozen=True):
    buttons: ButtonSettings = ButtonSettings()
    reader: ReaderSettings = ReaderSettings()
    display: DisplaySettings = DisplaySettings()
    buzzer: BuzzerSettings = BuzzerSettings()

    def __post_init__(self) -> None:
        self.pin_map()

    def pin_map(self) -> dict[int, str]:
        """What each pin is used for. Raises ValueError if one has two uses."""
        uses: dict[int, str] = {}
        for table in (self.buttons, self.reader, self.display, self.buzzer):
            for pin, use in table.pin_uses():
                if pin != NOT_WIRED and uses.setdefault(pin, use) != use:
                    raise ValueError(f"GPIO {pin} is used by both {uses[pin]} and {use}")
        return uses

    @property
    def panel(self) -> DisplaySettings:
        """The display as it is driven. On I2C, its reset pin gives way to any other use."""
        if self.display.bus == "i2c" and self.display.res in self.pin_map():
            return replace(self.display, reset_pin=NOT_WIRED)
        return self.display

    @property
    def taken(self) -> set[int]:
        """The pins that a search for the reader must leave alone. The SPI bus can be shared."""
        pins = {pin for pin, use in self.pin_map().items() if use != SPI_BUS}
        return (pins | {self.panel.res}) - {NOT_WIRED}


def _spi_pin_uses(port: str, owner: str) -> PinUses:
    if port in SPI_CHIP_SELECTS:
        yield SPI_CHIP_SELECTS[port], f"the {owner}'s chip select ({port})"
        yield from ((pin, SPI_BUS) for pin in SPI_SHARED_PINS)
