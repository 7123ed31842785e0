"""The wire to a panel, in the shape of luma's serial interface."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, Protocol

from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.settings import NOT_WIRED, DisplaySettings
from quartermaster.drivers.spi import open_spi

SPI_HERTZ = 8_000_000
RESET_SECONDS, AFTER_RESET_SECONDS = 0.01, 0.1  # u8g2 finds that cheap boards need that long

log = logging.getLogger(__name__)


class Bus(Protocol):
    def command(self, *commands: int) -> None: ...

    def data(self, data: Sequence[int]) -> None: ...


class SpiBus:
    """luma's own needs RPi.GPIO for the D/C pin, which would fight with lgpio."""

    def __init__(self, spi: Any, data_pin: Any) -> None:
        self._spi = spi
        self._data_pin = data_pin

    def command(self, *commands: int) -> None:
        self._data_pin.off()
        self._spi.writebytes(list(commands))

    def data(self, data: Sequence[int]) -> None:
        self._data_pin.on()
        self._spi.writebytes(list(data))


@contextmanager
def open_bus(settings: DisplaySettings, gpio: Gpio) -> Iterator[Bus]:
    with ExitStack() as stack:
        if settings.bus == "i2c":
            from luma.core.interface.serial import i2c

            bus = i2c(port=settings.i2c_bus, address=settings.address)
            stack.callback(bus.cleanup)
            try:
                _reset(settings.res, gpio, stack)
            except Exception as error:  # many boards reset themselves
                log.debug("display: trying without the reset pin: %s", error)
            yield bus
        else:
            spi = stack.enter_context(open_spi(settings.spi_port, SPI_HERTZ))
            _reset(settings.res, gpio, stack)
            yield SpiBus(spi, stack.enter_context(gpio.output(settings.dc_pin)))


def _reset(pin: int, gpio: Gpio, stack: ExitStack) -> None:
    """Pulse RES low, and hold it high for as long as the bus is open."""
    if pin != NOT_WIRED:
        line = stack.enter_context(gpio.output(pin))
        time.sleep(RESET_SECONDS)
        line.on()
        time.sleep(AFTER_RESET_SECONDS)
