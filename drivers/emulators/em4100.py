"""An RDM6300 or an ID-12/20 on a pty."""

from functools import reduce
from operator import xor
from typing import NoReturn

from quartermaster.drivers.emulators.serial_device import SerialDevice

REPEAT_SECONDS = 0.065


def frame(uid: str, ending: bytes = b"") -> bytes:
    checksum = reduce(xor, bytes.fromhex(uid))
    return b"\x02" + f"{uid}{checksum:02X}".encode() + ending + b"\x03"


class Rdm6300Emulator(SerialDevice):
    """Repeats the id while one card is near. Two cards jam each other."""

    baud = 9600

    def _serve(self) -> NoReturn:
        while True:
            match self.cards:
                case (uid,):
                    self.send(frame(uid))
                    self._waiter.sleep(REPEAT_SECONDS)
                case _:
                    self._waiter.wait()


class Id12Emulator(SerialDevice):
    """Sends the id once for each visit."""

    baud = 9600

    def _serve(self) -> NoReturn:
        announced: tuple[str, ...] = ()
        while True:
            field = self.cards
            if field != announced and len(field) == 1:
                self.send(frame(field[0], b"\r\n"))
            announced = field
            self._waiter.wait()
