"""The MFRC522 on SPI, polled: its IRQ pin cannot announce a card by itself."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from typing import Any

from quartermaster.drivers.faults import Fault
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.readers.iso14443 import Collision, identify
from quartermaster.drivers.readers.taps import Sighting
from quartermaster.drivers.settings import NOT_WIRED, ReaderSettings
from quartermaster.drivers.signals import Trouble
from quartermaster.drivers.spi import open_spi
from quartermaster.drivers.timing import Waiter


class Register(IntEnum):
    COMMAND = 0x01
    COM_IRQ = 0x04
    DIV_IRQ = 0x05
    ERROR = 0x06
    FIFO_DATA = 0x09
    FIFO_LEVEL = 0x0A
    BIT_FRAMING = 0x0D
    MODE = 0x11
    TX_CONTROL = 0x14
    TX_ASK = 0x15
    CRC_HIGH = 0x21
    CRC_LOW = 0x22
    TIMER_MODE = 0x2A
    TIMER_PRESCALER = 0x2B
    TIMER_RELOAD_HIGH = 0x2C
    TIMER_RELOAD_LOW = 0x2D
    VERSION = 0x37


IDLE, CALCULATE_CRC, TRANSCEIVE, SOFT_RESET = 0x00, 0x03, 0x0C, 0x0F
READ, FLUSH, START_SEND = 0x80, 0x80, 0x80
ALL_IRQS, IRQ_RECEIVED, IRQ_TIMER = 0x7F, 0x20, 0x01
ERROR_COLLISION, ERROR_DAMAGE = 0x08, 0x13
ANTENNA_OFF, ANTENNA_ON = 0x80, 0x83
FLOATING_BUS = (0x00, 0xFF)

SET_UP = {
    Register.TIMER_MODE: 0x80,  # it starts as each frame ends
    Register.TIMER_PRESCALER: 0xA9,  # 25 us a tick
    Register.TIMER_RELOAD_HIGH: 0x00,
    Register.TIMER_RELOAD_LOW: 40,  # cards begin to answer these frames within 0.1 ms
    Register.TX_ASK: 0x40,
    Register.MODE: 0x3D,
}

SPI_HERTZ = 1_000_000
RESET_SECONDS = 0.05
POWER_UP_SECONDS = 0.006
BETWEEN_LOOKS_SECONDS = 0.04
EXCHANGE_SECONDS, EXCHANGE_CHECKS = 0.0015, 25

log = logging.getLogger(__name__)


class Mfrc522:
    def __init__(self, spi: Any, port: str, waiter: Waiter) -> None:
        self._spi = spi
        self._port = port
        self._waiter = waiter
        self._antenna_on = False
        self.version = 0

    def reset(self) -> None:
        self._waiter.sleep(RESET_SECONDS)  # its oscillator has only just been let out of reset
        self._write(Register.COMMAND, SOFT_RESET)
        self._waiter.sleep(RESET_SECONDS)
        # Clones give all sorts of versions and still work; loose wires give changing ones.
        self.version, *others = {self._read(Register.VERSION) for _ in range(4)}
        if others or self.version in FLOATING_BUS:
            raise self._silent()
        for register, value in SET_UP.items():
            self._write(register, value)

    def look(self, patient: bool) -> Sighting | None:
        self._waiter.sleep(BETWEEN_LOOKS_SECONDS)
        if not self._antenna_on:
            self._switch_antenna(True)
            self._waiter.sleep(POWER_UP_SECONDS)
        sighting = identify(self._exchange)
        if sighting != ():  # a card that has answered is deaf to a new request until it resets
            self._switch_antenna(False)
        return sighting

    def _exchange(self, frame: bytes) -> bytes | None:
        self._write(Register.COMMAND, IDLE)
        self._write(Register.COM_IRQ, ALL_IRQS)
        self._write(Register.FIFO_LEVEL, FLUSH)
        self._write(Register.FIFO_DATA, *frame)
        self._write(Register.COMMAND, TRANSCEIVE)
        self._write(Register.BIT_FRAMING, START_SEND | (7 if len(frame) == 1 else 0))
        if not self._await_end() & IRQ_RECEIVED:
            return b""
        error = self._read(Register.ERROR)
        if error & ERROR_COLLISION:
            raise Collision
        length = self._read(Register.FIFO_LEVEL) & 0x7F
        answer = bytes(self._read(Register.FIFO_DATA) for _ in range(length))
        return None if error & ERROR_DAMAGE or not answer else answer

    def _await_end(self) -> int:
        """A power dip also switches the timer off, so it shows up here as silence."""
        for _ in range(EXCHANGE_CHECKS):
            self._waiter.sleep(EXCHANGE_SECONDS)
            irqs = self._read(Register.COM_IRQ)
            if irqs not in FLOATING_BUS and irqs & (IRQ_RECEIVED | IRQ_TIMER):
                return irqs
        raise self._silent()

    def _switch_antenna(self, on: bool) -> None:
        self._write(Register.TX_CONTROL, ANTENNA_ON if on else ANTENNA_OFF)
        self._antenna_on = on

    def _read(self, register: Register) -> int:
        return int(self._spi.xfer2([READ | register << 1, 0])[1])

    def _write(self, register: Register, *values: int) -> None:
        self._spi.xfer2([register << 1, *values])

    def _silent(self) -> Fault:
        return Fault(Trouble.NO_ANSWER, f"no steady answer from an MFRC522 on {self._port}")


@contextmanager
def open_mfrc522(settings: ReaderSettings, gpio: Gpio, waiter: Waiter) -> Iterator[Mfrc522]:
    with open_spi(settings.path, SPI_HERTZ) as spi, ExitStack() as pins:
        if settings.reset_pin != NOT_WIRED:
            try:
                pins.enter_context(gpio.output(settings.reset_pin, high=True))
            except Exception as error:  # many boards pull the pin up themselves
                log.debug("reader: trying without the reset pin: %s", error)
        chip = Mfrc522(spi, settings.path, waiter)
        chip.reset()
        yield chip
