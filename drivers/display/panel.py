"""A panel's controller, which is sent only what has changed."""

from functools import cache
from types import SimpleNamespace

from quartermaster.drivers.display.bus import Bus
from quartermaster.drivers.display.frames import (
    BLANK,
    Frame,
    Window,
    changed_rectangles,
    changed_strips,
    shifted,
)
from quartermaster.drivers.settings import DisplayKind, DisplaySettings
from quartermaster.drivers.signals import Brightness

DISPLAY_OFF, DISPLAY_ON, CONTRAST = 0xAE, 0xAF, 0x81
COLUMN_RANGE, PAGE_RANGE = 0x21, 0x22  # SSD1306 and SSD1309
PAGE, COLUMN_LOW, COLUMN_HIGH = 0xB0, 0x00, 0x10
PAGE_ADDRESSING = 0x20, 0x02  # an SH1106 knows no other


class Panel:
    def __init__(self, settings: DisplaySettings, bus: Bus) -> None:
        self.brightness = Brightness.OFF
        self._settings = settings
        self._bus = bus
        # A column range ends at 127, as an SSD1306's RAM does. Wider RAM is reached page by page.
        self._shift = settings.first_column if settings.kind == "ssd1306" else 0
        self._paged = settings.kind == "sh1106" or settings.first_column > self._shift
        self._ram = BLANK

    def set_up(self, frame: Frame) -> None:
        """Assume nothing of the controller: configure it and fill its RAM. It stays dark."""
        for commands in start_up_commands(self._settings.kind):
            self._bus.command(*commands)
        if self._paged and self._settings.kind != "sh1106":
            self._bus.command(*PAGE_ADDRESSING)
        self.brightness = Brightness.OFF
        # So that every byte counts as changed:
        self._ram = bytes(byte ^ 0xFF for byte in shifted(frame, self._shift))
        self.draw(frame)

    def draw(self, frame: Frame, only: Window | None = None) -> None:
        frame = shifted(frame, self._shift)
        self._write(only.paste(frame, onto=self._ram) if only else frame)

    def _write(self, frame: Frame) -> None:
        changes = changed_strips if self._paged else changed_rectangles
        for window in changes(self._ram, frame):
            self._bus.command(*self._address(window))
            self._bus.data(window.cut(frame))
        self._ram = frame

    def set_brightness(self, brightness: Brightness) -> None:
        if brightness is self.brightness:
            return
        match brightness:
            case Brightness.FULL:
                self._bus.command(CONTRAST, self._settings.contrast, DISPLAY_ON)
            case Brightness.DIM:
                self._bus.command(CONTRAST, self._settings.dim_contrast, DISPLAY_ON)
            case Brightness.OFF:
                self._bus.command(DISPLAY_OFF)
        self.brightness = brightness

    def blank(self) -> None:
        self.set_brightness(Brightness.OFF)
        self.draw(BLANK)

    def _address(self, window: Window) -> tuple[int, ...]:
        left, right = window.columns[0], window.columns[-1]
        if self._paged:
            left += self._settings.first_column
            return PAGE + window.pages[0], COLUMN_LOW + left % 16, COLUMN_HIGH + left // 16
        return COLUMN_RANGE, left, right, PAGE_RANGE, window.pages[0], window.pages[-1]


@cache
def start_up_commands(kind: DisplayKind) -> list[tuple[int, ...]]:
    """luma's set-up for this controller, recorded once.

    Every luma device leaves an exit hook behind, so building one at each retry would leak.
    """
    from luma.oled import device

    def skip(_device: object) -> None:
        """luma would send a blank frame and light it; our first frame is a real one."""

    recorded: list[tuple[int, ...]] = []
    recorder = SimpleNamespace(command=lambda *commands: recorded.append(commands))
    skipped = "clear", "show", "cleanup"
    controller = type(kind, (getattr(device, kind),), dict.fromkeys(skipped, skip))
    controller(recorder)
    return recorded
