"""An MFRC522 in the shape of a `spidev.SpiDev`, with type A cards in its field."""

from functools import reduce
from operator import or_, xor

from quartermaster.drivers.emulators import cards
from quartermaster.drivers.readers import iso14443, mfrc522
from quartermaster.drivers.readers.iso14443 import with_crc
from quartermaster.drivers.readers.mfrc522 import Register

IRQ_SET, IRQ_CRC = 0x80, 0x04
TIMER_AUTO, FORCE_ASK, ANTENNA_PINS = 0x80, 0x40, 0x03
FIFO_SIZE = 64


class Card:
    """The card's side of the selection. Any frame out of turn sends it back to sleep."""

    def __init__(self, uid: str) -> None:
        self._uid = rest = cards.checked_uid(uid)
        self._parts = []
        while rest:
            part = rest if len(rest) == 4 else bytes([iso14443.CASCADE_TAG]) + rest[:3]
            self._parts.append(part + bytes([reduce(xor, part)]))
            rest = rest[4:] if len(rest) == 4 else rest[3:]
        self.lose_power()

    def lose_power(self) -> None:
        self._level: int | None = None  # None: asleep; past the last part: selected
        self._halted = False

    def answer(self, frame: bytes, short: bool) -> bytes:
        level, self._level = self._level, None
        if level is None:
            requests = [iso14443.WAKE_UP] if self._halted else [iso14443.WAKE_UP, iso14443.REQUEST]
            if short and frame in requests:
                self._level = 0
                return cards.atqa(self._uid).to_bytes(2, "little")
        elif level == len(self._parts):
            self._halted |= frame == with_crc(iso14443.HALT)
        elif not short:
            code, part = iso14443.CASCADE_LEVELS[level], self._parts[level]
            if frame == bytes([code, iso14443.ANTICOLLISION]):
                self._level = level
                return part
            if frame == with_crc(bytes([code, iso14443.SELECT]) + part):
                self._level = level + 1
                whole = self._level == len(self._parts)
                sak = cards.sak(self._uid) if whole else iso14443.SAK_MORE_TO_COME
                return with_crc(bytes([sak]))
        return b""


class Mfrc522Emulator:
    def __init__(self, version: int = 0x92) -> None:
        self.version = version
        self.floating: int | None = None  # with the chip unplugged, what every read gives
        self._cards: dict[str, Card] = {}
        self.reset()

    def lay(self, *uids: str) -> None:
        """From now on these cards, and no others, are in the field."""
        self._cards = {uid: self._cards.get(uid) or Card(uid) for uid in uids}

    def reset(self) -> None:
        self._registers = bytearray(64)
        self._fifo = bytearray()
        self._write(Register.TX_CONTROL, mfrc522.ANTENNA_OFF)

    def open(self, bus: int, device: int) -> None:
        self.opened_as = bus, device

    def close(self) -> None:
        """The chip cannot tell."""

    def xfer2(self, data: list[int]) -> list[int]:
        if self.floating is not None:
            return [self.floating] * len(data)
        if data[0] & mfrc522.READ:
            return [0, *(self._read(address >> 1 & 0x3F) for address in data[:-1])]
        for value in data[1:]:
            self._write(data[0] >> 1, value & 0xFF)
        return [0] * len(data)

    def _read(self, register: int) -> int:
        match register:
            case Register.VERSION:
                return self.version
            case Register.FIFO_LEVEL:
                return len(self._fifo)
            case Register.FIFO_DATA:
                return self._fifo.pop(0) if self._fifo else 0
            case _:
                return self._registers[register]

    def _write(self, register: int, value: int) -> None:
        match register:
            case Register.FIFO_DATA:
                self._fifo = (self._fifo + bytes([value]))[:FIFO_SIZE]
            case Register.FIFO_LEVEL:
                if value & mfrc522.FLUSH:
                    self._fifo.clear()
            case Register.COM_IRQ | Register.DIV_IRQ:
                marked, before = value & ~IRQ_SET, self._registers[register]
                self._registers[register] = before | marked if value & IRQ_SET else before & ~marked
            case _:
                self._registers[register] = value
                self._act_on(register, value)

    def _act_on(self, register: int, value: int) -> None:
        command = self._registers[Register.COMMAND] & 0x0F
        match register, command:
            case Register.COMMAND, mfrc522.SOFT_RESET:
                self.reset()
            case Register.COMMAND, mfrc522.CALCULATE_CRC:
                low, high = with_crc(self._empty_fifo())[-2:]
                self._registers[Register.CRC_LOW], self._registers[Register.CRC_HIGH] = low, high
                self._registers[Register.DIV_IRQ] |= IRQ_CRC
            case Register.BIT_FRAMING, mfrc522.TRANSCEIVE if value & mfrc522.START_SEND:
                self._transceive(self._empty_fifo(), short=value & 7 == 7)
            case Register.TX_CONTROL, _ if not value & ANTENNA_PINS:
                for card in self._cards.values():
                    card.lose_power()

    def _transceive(self, frame: bytes, short: bool) -> None:
        registers = self._registers
        field_on = registers[Register.TX_CONTROL] & ANTENNA_PINS
        heard = field_on and registers[Register.TX_ASK] & FORCE_ASK
        answers = {card.answer(frame, short) for card in self._cards.values() if heard} - {b""}
        registers[Register.ERROR] = mfrc522.ERROR_COLLISION if len(answers) > 1 else 0
        if answers:
            self._fifo = bytearray(reduce(or_, each) for each in zip(*answers, strict=False))
            registers[Register.COM_IRQ] |= mfrc522.IRQ_RECEIVED
        elif registers[Register.TIMER_MODE] & TIMER_AUTO:
            registers[Register.COM_IRQ] |= mfrc522.IRQ_TIMER

    def _empty_fifo(self) -> bytes:
        frame, self._fifo = bytes(self._fifo), bytearray()
        return frame
