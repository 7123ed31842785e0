"""An OLED controller behind luma's serial interface: it decodes the bytes that it is sent."""

import threading
from collections.abc import Sequence

from PIL import Image

from quartermaster.drivers.emulators.timing import WireTime, spend
from quartermaster.drivers.faults import EREMOTEIO
from quartermaster.drivers.settings import DisplaySettings

WIDTH, HEIGHT, PAGES = 128, 64, 8
WIDE_RAM = 132  # an SH1106's, and that of an SSD1309 board whose glass is offset
HORIZONTAL, VERTICAL, PAGED = 0, 1, 2

# How many bytes follow each command that takes any.
COMMON_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
SSD1306_ARGUMENTS = COMMON_ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
SH1106_ARGUMENTS = COMMON_ARGUMENTS | {0xAD: 1}


class OledEmulator:
    def __init__(self, settings: DisplaySettings, wire: WireTime | None = None) -> None:
        self.failing = False  # every write is refused, as on an I2C bus with a loose wire
        self.awaits_reset = False  # a board with a RES pin: it stays dark until `reset`
        self.bytes_sent = 0  # on I2C, with each transfer's address and control byte
        self.transfers = 0
        self.wire_seconds = 0.0  # charged so far
        self._settings = settings
        self._wire = wire or WireTime()
        self._arguments = SH1106_ARGUMENTS if settings.kind == "sh1106" else SSD1306_ARGUMENTS
        self._first_column = 0 if settings.kind == "ssd1306" else settings.first_column
        self._ram_width = WIDE_RAM if settings.kind == "sh1106" or self._first_column else WIDTH
        self._lock = threading.Lock()
        self.reset()

    def reset(self) -> None:
        """A power dip or a pulse on RES: dark, at its defaults, and with rubbish in RAM."""
        with self._lock:
            self.lit = self.awaits_reset = False
            self.contrast = 0x7F
            self._powered = self._settings.kind != "ssd1306"  # whose charge pump starts off
            self._inverted = self._columns_flipped = self._rows_flipped = False
            self._ram = [bytearray(b"\xa5" * self._ram_width) for _ in range(PAGES)]
            self._mode = PAGED
            self._columns, self._pages = (0, self._ram_width - 1), (0, PAGES - 1)
            self._column = self._page = 0
            self._unfinished: list[int] = []

    def command(self, *commands: int) -> None:
        self._transfer(len(commands))
        with self._lock:
            for byte in commands:
                self._unfinished.append(byte)
                code, *arguments = self._unfinished
                if len(arguments) == self._arguments.get(code, 0):
                    self._unfinished = []
                    self._execute(code, arguments)

    def data(self, data: Sequence[int]) -> None:
        self._transfer(len(data))
        with self._lock:
            for byte in data:
                if self._column < self._ram_width:
                    self._ram[self._page][self._column] = byte
                self._advance()

    def cleanup(self) -> None:
        """luma's devices call this at exit. There is no bus to close."""

    @property
    def ram(self) -> bytes:
        """Page after page, the columns beyond the glass included."""
        with self._lock:
            return b"".join(self._ram)

    def glass(self) -> Image.Image:
        """What the panel shows. Modules are built so that both scans flipped is upright."""
        with self._lock:
            if self.awaits_reset or not (self.lit and self._powered):
                return Image.new("1", (WIDTH, HEIGHT))
            left = self._first_column
            columns = bytearray(WIDTH * PAGES)
            for number, page in enumerate(self._ram):
                columns[number::PAGES] = page[left : left + WIDTH]
            layout = "1;IR" if self._inverted else "1;R"
            image = Image.frombytes("1", (HEIGHT, WIDTH), bytes(columns), "raw", layout)
            image = image.transpose(Image.Transpose.TRANSPOSE)
            if not self._columns_flipped:
                image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
            if not self._rows_flipped:
                image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            return image

    def _transfer(self, count: int) -> None:
        if self.failing:
            raise OSError(EREMOTEIO, "Remote I/O error")
        if self._settings.bus == "i2c":
            count += 2
            seconds = self._wire.i2c_seconds(count)
        else:
            seconds = 8 * count / (self._wire.spi_mhz * 1e6) if self._wire.spi_mhz else 0
        self.bytes_sent += count
        self.transfers += 1
        self.wire_seconds += seconds
        spend(seconds)

    def _execute(self, code: int, arguments: list[int]) -> None:
        match code, *arguments:
            case 0x20, mode:
                self._mode = mode & 3
            case 0x21, first, last:  # seven bits each
                self._columns, self._column = (first % WIDTH, last % WIDTH), first % WIDTH
            case 0x22, first, last:
                self._pages, self._page = (first % PAGES, last % PAGES), first % PAGES
            case 0x81, level:
                self.contrast = level
            case 0x8D, pump:
                self._powered = bool(pump & 4) or self._settings.kind != "ssd1306"
            case (0xA0 | 0xA1,):
                self._columns_flipped = code == 0xA1
            case (0xA6 | 0xA7,):
                self._inverted = code == 0xA7
            case (0xAE | 0xAF,):
                self.lit = code == 0xAF
            case (0xC0 | 0xC8,):
                self._rows_flipped = code == 0xC8
            case _ if self._mode == PAGED:
                self._move(code)

    def _move(self, code: int) -> None:
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code < 0xB0 + PAGES:
            self._page = code - 0xB0

    def _advance(self) -> None:
        if self._mode == HORIZONTAL:
            self._column = _step(self._column, self._columns)
            if self._column == self._columns[0]:
                self._page = _step(self._page, self._pages)
        elif self._mode == VERTICAL:
            self._page = _step(self._page, self._pages)
            if self._page == self._pages[0]:
                self._column = _step(self._column, self._columns)
        else:
            self._column += 1


def _step(position: int, limits: tuple[int, int]) -> int:
    return position + 1 if position < limits[1] else limits[0]
