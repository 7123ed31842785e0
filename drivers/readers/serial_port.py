"""A serial port that is ours alone, read without polling."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import serial

from quartermaster.drivers.faults import Fault
from quartermaster.drivers.signals import Trouble

ACTIVE_CONSOLES = Path("/sys/class/tty/console/active")


class SerialPort:
    def __init__(self, path: str, fd: int) -> None:
        self.path = path
        self.fd = fd

    def read(self) -> bytes:
        """Whatever has come, once `fd` is readable. pyserial's read would wait for a count."""
        try:
            data = os.read(self.fd, 1024)
        except BlockingIOError:
            return b""
        except OSError as error:
            raise self._gone() from error
        if not data:
            raise self._gone()
        return data

    def write(self, data: bytes) -> None:
        try:
            os.write(self.fd, data)  # a frame that only partly fits is sent again like any lost one
        except BlockingIOError as error:
            raise Fault(Trouble.NO_ANSWER, f"{self.path} takes no more bytes") from error
        except OSError as error:
            raise self._gone() from error

    def _gone(self) -> Fault:
        return Fault(Trouble.MISSING, f"{self.path} was disconnected")


@contextmanager
def open_serial(path: str, baud: int) -> Iterator[SerialPort]:
    if _is_console(path):
        raise Fault(Trouble.BUSY, f"{path} is the serial console")
    try:
        port = serial.Serial(path, baud, exclusive=True)
    except serial.SerialException as error:
        if error.errno in (errno.EAGAIN, errno.EBUSY):
            detail = f"{path} is held by another process: a second instance or the serial console"
            raise Fault(Trouble.BUSY, detail) from error
        raise
    with port:
        yield SerialPort(path, port.fileno())


def _is_console(path: str) -> bool:
    """The console takes no lock, so an exclusive open would not notice it."""
    try:
        return Path(os.path.realpath(path)).name in ACTIVE_CONSOLES.read_text().split()
    except OSError:
        return False
