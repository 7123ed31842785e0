"""The PN532 on a serial port."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from quartermaster.drivers.faults import Fault
from quartermaster.drivers.readers.pn532_frames import (
    ACK,
    SYNTAX_ERROR,
    TO_CHIP,
    TO_HOST,
    Control,
    Frame,
    FrameParser,
    encode,
    listed_uids,
)
from quartermaster.drivers.readers.serial_port import SerialPort, open_serial
from quartermaster.drivers.readers.taps import Sighting
from quartermaster.drivers.signals import Trouble
from quartermaster.drivers.timing import Waiter

BAUD = 115_200
WAKE_UP = b"\x55\x55" + bytes(14)

NORMAL_MODE = b"\x14\x01\x00\x00"
FIELD_OFF = b"\x32\x01\x00"  # the next search turns it on again
SET_RETRIES = b"\x32\x05\xff\x01"
LIST_TWO_CARDS = b"\x4a\x02\x00"  # asking for one would hide a second
NO_CARDS = b"\x00"

# The chip does the waiting and answers the moment a card comes, but never searches for ever:
# its "no card" is also its heartbeat.
PATIENT_RETRIES, BRIEF_RETRIES = 128, 10
PATIENT_SECONDS = 2.0
ANSWER_SECONDS = 0.5  # 15 ms by the manual, but USB adapters can be far slower
HASTY_SECONDS = 0.1  # when there may well be no PN532
MID_FRAME_SECONDS = 0.1
ATTEMPTS = 3

ABORT_SECONDS = 0.01
FIELD_OFF_SECONDS = 0.04
AFTER_TAP_SECONDS = 0.05  # the interpreter is left to the screen that answers the tap
# The least that a search takes, so that a chip that gives up at once cannot make us spin.
PATIENT_PACE_SECONDS, BRIEF_PACE_SECONDS = 0.05, 0.03


class Pn532:
    def __init__(self, port: SerialPort, waiter: Waiter) -> None:
        self._port = port
        self._waiter = waiter
        self._parser = FrameParser()
        self._retries: int | None = None
        self._card_selected = True  # for all we know

    def wake(self, hasty: bool = False) -> None:
        """The chip may be asleep, or still running the search of a program that crashed."""
        self._abort()
        if not hasty:
            self._command(NORMAL_MODE, preamble=WAKE_UP)
        elif not isinstance(answer := self._ask(NORMAL_MODE, HASTY_SECONDS, WAKE_UP), bytes):
            raise self._fault(answer)

    def look(self, patient: bool) -> Sighting | None:
        for _ in range(ATTEMPTS):
            self._prepare_search(PATIENT_RETRIES if patient else BRIEF_RETRIES)
            started = self._waiter.now()
            answer = self._ask(LIST_TWO_CARDS, PATIENT_SECONDS if patient else ANSWER_SECONDS)
            self._card_selected = answer != NO_CARDS  # a lost reply may have named one
            if answer == NO_CARDS:
                pace = PATIENT_PACE_SECONDS if patient else BRIEF_PACE_SECONDS
                self._waiter.sleep(started + pace - self._waiter.now())
            if isinstance(answer, bytes):
                return listed_uids(answer)
            if answer is not Control.GARBLED:
                self.wake()  # it raises unless the chip is well
                self._retries = None
            if answer is Control.ACK:  # it was merely still searching
                return ()
        raise self._fault(answer)

    def _prepare_search(self, retries: int) -> None:
        if self._card_selected:  # it would ignore every other search until it loses power
            if self._retries == PATIENT_RETRIES:  # so it has only just come
                self._waiter.sleep(AFTER_TAP_SECONDS)
            self._command(FIELD_OFF)
            self._waiter.sleep(FIELD_OFF_SECONDS)
        if retries != self._retries:
            self._command(SET_RETRIES + bytes([retries]))
            self._retries = retries

    def _command(self, command: bytes, preamble: bytes = b"") -> None:
        for _ in range(ATTEMPTS):
            if isinstance(answer := self._ask(command, ANSWER_SECONDS, preamble), bytes):
                return
            preamble = WAKE_UP
        raise self._fault(answer)

    def _ask(self, command: bytes, seconds: float, preamble: bytes = b"") -> Frame | None:
        self._port.write(preamble + encode(bytes([TO_CHIP]) + command))
        answer = self._answer(command[0], seconds)
        if not isinstance(answer, bytes):
            self._abort()
        return answer

    def _fault(self, last_sign: Frame | None) -> Fault:
        if last_sign is Control.GARBLED:
            return Fault(Trouble.FAILED, f"the PN532 on {self._port.path} answers with errors")
        return Fault(Trouble.NO_ANSWER, f"no answer from a PN532 on {self._port.path}")

    def _answer(self, code: int, seconds: float) -> Frame | None:
        """The reply's parameters; failing that, the last sign of life."""
        sign: Control | None = None
        deadline = time.monotonic() + min(seconds, ANSWER_SECONDS)
        while True:
            left = deadline - time.monotonic()
            for frame in self._receive(left):
                if frame is Control.ACK and sign is not Control.ACK:
                    sign, deadline = frame, max(deadline, time.monotonic() + seconds)
                elif frame in (Control.GARBLED, bytes([SYNTAX_ERROR])):
                    # It may have been mere noise, with the reply just behind it.
                    sign = Control.GARBLED
                    deadline = min(deadline, time.monotonic() + MID_FRAME_SECONDS)
                elif isinstance(frame, bytes) and frame.startswith(bytes([TO_HOST, code + 1])):
                    return frame[2:]
            if left <= 0:
                return sign

    def _receive(self, seconds: float) -> list[Frame]:
        if self._parser.mid_frame:
            seconds = min(seconds, MID_FRAME_SECONDS)
        end = time.monotonic() + seconds
        if self._waiter.wait(seconds, self._port.fd):
            return self._parser.feed(self._port.read())
        return self._parser.give_up() if time.monotonic() >= end else []

    def _abort(self) -> None:
        self._port.write(ACK)
        self._waiter.sleep(ABORT_SECONDS)
        if self._waiter.wait(0, self._port.fd):
            self._port.read()
        self._parser = FrameParser()


@contextmanager
def open_pn532(path: str, waiter: Waiter, hasty: bool = False) -> Iterator[Pn532]:
    with open_serial(path, BAUD) as port:
        chip = Pn532(port, waiter)
        chip.wake(hasty)
        yield chip
