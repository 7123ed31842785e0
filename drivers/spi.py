"""Opens a kernel SPI device."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from quartermaster.drivers.faults import Fault, as_fault
from quartermaster.drivers.signals import Trouble


@contextmanager
def open_spi(port: str, hertz: int) -> Iterator[Any]:
    numbers = re.fullmatch(r"(?:/dev/spidev)?(\d{1,3})\.(\d{1,3})", port)
    if not numbers:
        raise Fault(Trouble.MISSING, f"{port} is not an SPI device such as /dev/spidev0.0")
    import spidev

    with closing(spidev.SpiDev()) as spi:
        try:
            spi.open(*map(int, numbers.groups()))
        except OSError as error:  # spidev leaves the path out
            raise Fault(as_fault(error).trouble, f"{port}: {error}") from error
        spi.mode = 0
        spi.max_speed_hz = hertz
        yield spi
