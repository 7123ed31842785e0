"""The part of ISO 14443-3 type A that yields a card's whole id. No I/O."""

from collections.abc import Callable
from functools import reduce
from operator import xor

from quartermaster.drivers.readers.taps import COLLISION, Sighting

REQUEST, WAKE_UP, HALT = b"\x26", b"\x52", b"\x50\x00"
CASCADE_LEVELS = (0x93, 0x95, 0x97)
ANTICOLLISION, SELECT = 0x20, 0x70
CASCADE_TAG = 0x88
SAK_MORE_TO_COME = 0x04


class Collision(Exception):
    """Several cards answered at once."""


# Sends a frame; returns the answer, b"" for silence or None for a damaged one.
Exchange = Callable[[bytes], bytes | None]


def with_crc(data: bytes) -> bytes:
    crc = 0x6363
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return data + crc.to_bytes(2, "little")


def identify(exchange: Exchange) -> Sighting | None:
    try:
        atqa = exchange(WAKE_UP)
        if not atqa:
            return None if atqa is None else ()
        return _cascade(exchange)
    except Collision:
        return COLLISION


def _cascade(exchange: Exchange) -> Sighting | None:
    uid = b""
    for level in CASCADE_LEVELS:
        part = exchange(bytes([level, ANTICOLLISION]))
        if not part or len(part) != 5 or reduce(xor, part):
            return None
        sak = exchange(with_crc(bytes([level, SELECT]) + part))
        if not sak or sak != with_crc(sak[:1]):
            return None
        if not sak[0] & SAK_MORE_TO_COME:  # not the cascade tag: 4-byte ids may begin with it
            return ((uid + part[:4]).hex().upper(),)
        uid += part[1:4]
    return None
