"""125 kHz serial readers: the RDM6300, which repeats an id, and the ID-12/20, which may not.

They only ever talk, so one with a loose wire looks just like one with no card.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from operator import xor

from quartermaster.drivers.readers.listener import Listener
from quartermaster.drivers.readers.serial_port import SerialPort, open_serial
from quartermaster.drivers.settings import ReaderKind
from quartermaster.drivers.timing import Waiter

BAUD = 9600
FRAME = re.compile(rb"\x02([0-9A-Fa-f]{12})(?:\r\n)?\x03")
LONGEST_FRAME = 16


class Em4100Parser:
    def __init__(self) -> None:
        self.pending = b""
        self.ends_lines = False

    def feed(self, data: bytes) -> list[str]:
        self.ends_lines |= b"\r\n\x03" in self.pending + data
        *frames, tail = FRAME.split(self.pending + data)
        self.pending = tail[-LONGEST_FRAME:]
        numbers = [bytes.fromhex(digits.decode()) for digits in frames[1::2]]
        # Noise often decodes as all zeros, which passes the checksum.
        return [each[:5].hex().upper() for each in numbers if any(each) and not reduce(xor, each)]


class Em4100Listener(Listener):
    def __init__(self, port: SerialPort, waiter: Waiter) -> None:
        self._parser = Em4100Parser()
        super().__init__(port.fd, lambda: self._parser.feed(port.read()), waiter)

    @property
    def kind(self) -> ReaderKind:
        """Judging by the frames so far."""
        return "id12" if self._parser.ends_lines else "rdm6300"


@contextmanager
def open_em4100(path: str, waiter: Waiter) -> Iterator[Em4100Listener]:
    with open_serial(path, BAUD) as port:
        yield Em4100Listener(port, waiter)
