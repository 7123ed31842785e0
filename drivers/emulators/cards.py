"""How an ISO 14443 type A card of a given id describes itself."""

ATQA_BY_UID_LENGTH = {4: 0x0004, 7: 0x0044, 10: 0x0084}
PHONE_ATS = bytes.fromhex("05 78 80 70 02")


def checked_uid(uid: str) -> bytes:
    raw = bytes.fromhex(uid)
    if len(raw) not in ATQA_BY_UID_LENGTH or len(uid) != 2 * len(raw):
        raise ValueError("a card's id is 8, 14 or 20 hex digits")
    return raw


def atqa(uid: bytes) -> int:
    return ATQA_BY_UID_LENGTH[len(uid)]


def is_phone(uid: bytes) -> bool:
    return len(uid) == 4 and uid[0] == 0x08


def sak(uid: bytes) -> int:
    """A phone, a MIFARE Classic, or an NTAG."""
    return 0x20 if is_phone(uid) else 0x08 if len(uid) == 4 else 0x00
