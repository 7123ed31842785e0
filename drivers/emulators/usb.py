"""A keyboard-like USB reader in the shape of an `evdev.InputDevice`.

It carries the kernel's `input_event` records over a socket.
"""

import errno
import os
import socket
import struct
import time
from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import NamedTuple

EV_SYN, EV_KEY, EV_MSC, MSC_SCAN, KEY_ENTER, BUS_USB = 0, 1, 4, 4, 28, 3
RECORD = struct.Struct("llHHi")
KEY_CODES = {
    character: first + place
    for first, row in {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}.items()
    for place, character in enumerate(row)
}


class Event(NamedTuple):
    sec: int
    usec: int
    type: int
    code: int
    value: int

    def timestamp(self) -> float:
        return self.sec + self.usec / 1e6


class UsbReaderEmulator:
    def __init__(self, path: str, name: str, keys: Iterable[int] = range(1, 128)) -> None:
        self.path = path
        self.name = name
        self.info = SimpleNamespace(bustype=BUS_USB)
        self.grabbed = False
        self.held_elsewhere = False  # another process has the grab
        self._keys = list(keys)
        self._host, self._device = socket.socketpair()
        self._host.setblocking(False)
        self.fd = self._host.fileno()

    def tap(self, uid: str) -> None:
        self.type([*(KEY_CODES[character] for character in uid.upper()), KEY_ENTER])

    def type(self, codes: Iterable[int]) -> None:
        stamp = divmod(time.time_ns() // 1000, 1_000_000)
        records = [
            RECORD.pack(*stamp, *event)
            for code in codes
            for down in (1, 0)
            for event in ((EV_MSC, MSC_SCAN, code), (EV_KEY, code, down), (EV_SYN, 0, 0))
        ]
        self._device.sendall(b"".join(records))

    def unplug(self) -> None:
        self._device.close()

    def __del__(self) -> None:
        self._device.close()
        self._host.close()

    def capabilities(self) -> dict[int, list[int]]:
        return {EV_KEY: self._keys}

    def grab(self) -> None:
        if self.held_elsewhere:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        self.grabbed = True

    def ungrab(self) -> None:
        self.grabbed = False

    close = ungrab

    def read(self) -> Iterator[Event]:
        data = self._host.recv(64 * RECORD.size)
        if not data:
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
        return map(Event._make, RECORD.iter_unpack(data))
