"""The PN532's frames, in both directions. No I/O."""

from enum import Enum, auto

START = b"\x00\xff"
ACK = b"\x00\x00\xff\x00\xff\x00"
TO_CHIP, TO_HOST, SYNTAX_ERROR = 0xD4, 0xD5, 0x7F  # a body's first byte
HEADER_SIZE = 4
LONGEST_BODY = 265
UID_LENGTHS = (4, 7, 10)
SAK_HAS_ATS = 0x20


class Control(Enum):
    ACK = auto()
    NACK = auto()
    GARBLED = auto()  # began as a frame and did not end as one


Frame = bytes | Control


def encode(body: bytes) -> bytes:
    if len(body) > 255:
        length = b"\xff\xff" + _with_checksum(len(body).to_bytes(2))
    else:
        length = _with_checksum(len(body).to_bytes(1))
    return b"\x00" + START + length + _with_checksum(body) + b"\x00"


def _with_checksum(data: bytes) -> bytes:
    return data + bytes([-sum(data) % 256])


class FrameParser:
    """Trusts a checked length rather than markers, because a UID may look like a marker."""

    def __init__(self) -> None:
        self.pending = bytearray()

    @property
    def mid_frame(self) -> bool:
        return self.pending.startswith(START)

    def feed(self, data: bytes) -> list[Frame]:
        self.pending += data
        frames: list[Frame] = []
        while (start := self.pending.find(START)) >= 0:
            del self.pending[:start]
            frame, size = _frame_at_start(self.pending)
            if not size:
                return frames
            del self.pending[:size]
            if frame is not None:
                frames.append(frame)
        del self.pending[:-1]  # the last byte may be half of a start code
        return frames

    def give_up(self) -> list[Frame]:
        """The line fell silent in mid-frame. Whole frames may hide behind that false start."""
        frames: list[Frame] = []
        while self.mid_frame:
            if len(self.pending) > HEADER_SIZE:  # anything shorter was mere noise
                frames.append(Control.GARBLED)
            del self.pending[:1]
            frames += self.feed(b"")
        return frames


def _frame_at_start(data: bytearray) -> tuple[Frame | None, int]:
    """The frame, if it is one, and how many bytes to drop; none if more must come first."""
    if data[2:4] == b"\x00\xff":
        return Control.ACK, 4
    if data[2:4] == b"\xff\x00":
        return Control.NACK, 3
    length_at, body_at = (4, 7) if data[2:4] == b"\xff\xff" else (2, HEADER_SIZE)
    if len(data) <= body_at:
        return None, 0
    length = int.from_bytes(data[length_at : body_at - 1])
    if sum(data[length_at:body_at]) % 256 or not 0 < length <= LONGEST_BODY:
        return None, 1
    if data[body_at] not in (TO_CHIP, TO_HOST, SYNTAX_ERROR):
        return None, 1
    end = body_at + length + 1
    postamble = data[end : end + 1]
    # Lose a 00 from an id and the postamble passes for the checksum, so a 00 needs another.
    if len(data) < end or not (data[end - 1] or postamble):
        return None, 0
    if sum(data[body_at:end]) % 256 or any(postamble):
        return Control.GARBLED, 1
    return bytes(data[body_at : end - 1]), end


def listed_uids(reply: bytes) -> tuple[str, ...] | None:
    """The ids in an InListPassiveTarget reply, or None unless every byte of it makes sense."""
    return _targets(reply[1:], reply[0]) if reply and reply[0] <= 2 else None


def _targets(data: bytes, count: int) -> tuple[str, ...] | None:
    if count == 0:
        return None if data else ()
    if len(data) < 5 or data[4] not in UID_LENGTHS or len(data) < 5 + data[4]:
        return None
    sak, uid, rest = data[3], data[5 : 5 + data[4]], data[5 + data[4] :]
    others = _targets(rest, count - 1)
    # Whether an ATS follows depends on a chip setting that any earlier program may have changed.
    if others is None and sak & SAK_HAS_ATS and rest and rest[0] <= len(rest):
        others = _targets(rest[rest[0] :], count - 1)
    return None if others is None else (uid.hex().upper(), *others)
