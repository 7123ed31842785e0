"""A PN532 on a pty."""

from collections import deque
from math import ceil, inf
from typing import NoReturn

from quartermaster.drivers.emulators import cards
from quartermaster.drivers.emulators.serial_device import SerialDevice
from quartermaster.drivers.readers.pn532_frames import (
    ACK,
    SYNTAX_ERROR,
    TO_CHIP,
    TO_HOST,
    Control,
    Frame,
    FrameParser,
    encode,
)

DIAGNOSE, GET_FIRMWARE_VERSION, READ_REGISTER, WRITE_REGISTER = 0x00, 0x02, 0x06, 0x08
SET_BAUD_RATE, SET_PARAMETERS, SAM_CONFIGURATION, POWER_DOWN = 0x10, 0x12, 0x14, 0x16
RF_CONFIGURATION, IN_DESELECT, IN_LIST_PASSIVE_TARGET, IN_RELEASE = 0x32, 0x44, 0x4A, 0x52
RF_FIELD, RF_RETRIES = 1, 5
AUTO_RATS = 0x10
FOR_EVER = 0xFF
TYPE_A_SEARCHES = (b"\x01\x00", b"\x02\x00")  # for one card, and for two
FIFO_DATA = 0x6339  # after a search in vain it still holds the REQA that nobody answered

UNCHARGED_TRY_SECONDS = 0.004  # how long silence lasts when finding a card costs nothing


class Pn532Emulator(SerialDevice):
    baud = 115_200
    mute = False  # its wires are off: the port stays, and nothing answers

    def lay(self, *uids: str) -> None:
        for uid in uids:
            cards.checked_uid(uid)
        super().lay(*uids)

    def _power_up(self) -> None:
        self.commands: deque[bytes] = deque(maxlen=64)  # the latest, for tests to look at
        self.retries = FOR_EVER
        self._auto_rats = True
        self._registers = {FIFO_DATA: 0x26}
        self._selected: set[str] = set()  # these miss the next search, unless the field drops
        self._halted: set[str] = set()  # these miss every search until it does
        self._last_reply = b""
        self._cards_wanted = 0  # above zero, a search is running
        self._search_began = 0.0
        self._answer_at = inf
        self._found: list[str] = []

    def _serve(self) -> NoReturn:
        parser = FrameParser()
        while True:
            if self._answer_at < inf:
                readable = self._waiter.doze(self._answer_at - self._waiter.now(), self._fd)
            else:
                readable = self._waiter.wait(None, self._fd)
            for frame in parser.feed(self._read()) if readable else []:
                if not self.mute:
                    self._take(frame)
            if self.mute:
                self._end_search()
            if self._cards_wanted:
                self._search()

    def _take(self, frame: Frame) -> None:
        if frame is Control.ACK:
            self._end_search()
        elif frame is Control.NACK:
            self.send(self._last_reply)
        elif isinstance(frame, bytes) and frame[0] == TO_CHIP:
            self._end_search()
            self.commands.append(frame[1:])
            self.send(ACK)
            self._execute(frame[1:])

    def _execute(self, command: bytes) -> None:
        code, parameters = command[0] if command else None, command[1:]
        if code == IN_LIST_PASSIVE_TARGET and parameters[:2] in TYPE_A_SEARCHES:
            self._cards_wanted, self._search_began = parameters[0], self._waiter.now()
        elif code is not None and (reply := self._result(code, parameters)) is not None:
            self._reply(bytes([TO_HOST, code + 1]) + reply)
        else:
            self._reply(bytes([SYNTAX_ERROR]))

    def _result(self, code: int, parameters: bytes) -> bytes | None:
        if code == GET_FIRMWARE_VERSION:
            return b"\x32\x01\x06\x07"
        if not parameters:
            return None
        if code == DIAGNOSE:
            return parameters
        if code == READ_REGISTER:
            addresses = (parameters[at : at + 2] for at in range(0, len(parameters), 2))
            return bytes(self._registers.get(int.from_bytes(each), 0) for each in addresses)
        if code in (IN_DESELECT, IN_RELEASE):
            self._halted |= self._selected
        if code in (IN_DESELECT, IN_RELEASE, POWER_DOWN, IN_LIST_PASSIVE_TARGET):
            return b"\x00"  # success; or for a search of another card type, none found
        return b"" if self._configure(code, parameters) else None

    def _configure(self, code: int, parameters: bytes) -> bool:
        if code == SET_PARAMETERS:
            self._auto_rats = bool(parameters[0] & AUTO_RATS)
        elif code == WRITE_REGISTER:
            for at in range(0, len(parameters) - 2, 3):
                self._registers[int.from_bytes(parameters[at : at + 2])] = parameters[at + 2]
        elif code == RF_CONFIGURATION:
            if parameters[0] == RF_RETRIES:
                self.retries = parameters[-1]
            elif parameters[0] == RF_FIELD and not parameters[-1] & 1:
                self._selected, self._halted = set(), set()
        else:
            return code in (SAM_CONFIGURATION, SET_BAUD_RATE)
        return True

    def _search(self) -> None:
        """Work out when the running search ends, and answer if that is now."""
        field, now = self.cards, self._waiter.now()
        self._halted &= set(field)
        # Only an endless search for one card is reported to reach one that is still selected.
        self._selected &= (
            set() if (self.retries, self._cards_wanted) == (FOR_EVER, 1) else set(field)
        )
        if not self._found:
            deaf = self._halted | self._selected
            self._found = [uid for uid in field if uid not in deaf][: self._cards_wanted]
            self._answer_at = self._end_of_this_try(now) if self._found else self._end_of_tries()
        if now >= self._answer_at:
            found = self._found
            self._end_search()
            self._selected = set(found)
            targets = b"".join(self._target(*each) for each in enumerate(found, start=1))
            self._reply(bytes([TO_HOST, IN_LIST_PASSIVE_TARGET + 1, len(found)]) + targets)

    def _end_of_this_try(self, now: float) -> float:
        if each := self._wire.search_seconds:
            return self._search_began + each * max(ceil((now - self._search_began) / each), 1)
        return now

    def _end_of_tries(self) -> float:
        tries = inf if self.retries == FOR_EVER else self.retries + 1
        return self._search_began + tries * (self._wire.search_seconds or UNCHARGED_TRY_SECONDS)

    def _end_search(self) -> None:
        self._cards_wanted, self._answer_at, self._found = 0, inf, []

    def _target(self, number: int, card: str) -> bytes:
        uid = bytes.fromhex(card)
        ats = cards.PHONE_ATS if cards.is_phone(uid) and self._auto_rats else b""
        return bytes([number, *cards.atqa(uid).to_bytes(2), cards.sak(uid), len(uid)]) + uid + ats

    def _reply(self, body: bytes) -> None:
        self._last_reply = encode(body)
        self.send(self._last_reply)
