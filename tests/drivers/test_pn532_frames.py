import itertools
import random

import pytest

from quartermaster.drivers.readers.pn532_frames import (
    ACK,
    Control,
    FrameParser,
    encode,
    listed_uids,
)
from tests.drivers.support import CLASSIC, LONG, NTAG, PHONE, pieces

REPLIES = {
    "0000FF03FD D54B 00 E000": (),
    "0000FF0CF4 D54B 01 0100040804DEADBEEF 9600": (CLASSIC,),
    "0000FF0FF1 D54B 01 010044000704A1B2C3D4E580 4000": (NTAG,),
    "0000FF12EE D54B 01 010084000A04112233445566778899 4F00": (LONG,),
    "0000FF11EF D54B 01 010004200408123456 0578807002 A300": (PHONE,),
    "0000FF18E8 D54B 02 0100040804DEADBEEF 020044000704A1B2C3D4E580 F500": (CLASSIC, NTAG),
    "0000FF0CF4 D54B 01 01000408040000FF00 CF00": ("0000FF00",),
}
GOOD = b"\xd5\x4b\x01\x01\x00\x04\x08\x04\xde\xad\xbe\xef"


def bodies(frames):
    return [frame for frame in frames if isinstance(frame, bytes)]


@pytest.mark.parametrize(("text", "uids"), REPLIES.items())
@pytest.mark.parametrize("size", [1, 3, 100])
def test_a_reply_is_read_however_it_is_cut(text, uids, size):
    data, parser = ACK + bytes.fromhex(text) + b"\x55\x00", FrameParser()
    ack, body = [f for at in range(0, len(data), size) for f in parser.feed(data[at : at + size])]
    assert (ack, listed_uids(body[2:])) == (Control.ACK, uids)
    assert encode(body) == bytes.fromhex(text)
    assert not parser.mid_frame


def test_a_long_body_takes_an_extended_frame():
    body = b"\xd4" + bytes(264)
    assert encode(body).startswith(bytes.fromhex("0000FF FFFF 0109F6"))
    assert FrameParser().feed(encode(body)) == [body]


@pytest.mark.parametrize("ats", ["", "0578807002", "0278", "01"])
def test_a_second_card_is_found_with_or_without_the_firsts_ats(ats):
    reply = bytes.fromhex(f"02 010004200408123456 {ats} 0200040804DEADBEEF")
    assert listed_uids(reply) == (PHONE, CLASSIC)


@pytest.mark.parametrize(
    "reply", ["", "01", "00 01", "01 0100040804DEAD", "01 0100040805DEADBEEF00", "03"]
)
def test_a_reply_that_does_not_add_up_names_no_card(reply):
    assert listed_uids(bytes.fromhex(reply)) is None


def test_no_flipped_bit_invents_a_card():
    for bit in range(len(encode(GOOD)) * 8):
        damaged, parser = bytearray(encode(GOOD)), FrameParser()
        damaged[bit // 8] ^= 1 << bit % 8
        found = bodies(parser.feed(bytes(damaged) + encode(GOOD)) + parser.give_up())
        assert set(found) == {GOOD}


@pytest.mark.parametrize("uid", [CLASSIC, "DE00BEEF", "0000FF00", "DEADBEEE"])
def test_no_lost_bytes_invent_a_card(uid):
    body = GOOD[:-4] + bytes.fromhex(uid)
    frame = encode(body)
    for start, stop in itertools.combinations(range(len(frame) + 1), 2):
        parser = FrameParser()
        found = parser.feed(frame[:start] + frame[stop:]) + parser.give_up() + parser.feed(frame)
        assert set(bodies(found)) == {body}


def test_the_next_good_frame_is_found_after_any_rubbish():
    rng, parser, cards = random.Random(532), FrameParser(), []
    false_starts = [encode(GOOD)[:8], b"\0\xff\xf0\x10\xd5", b"\0\xff\xff\xff\x01\x09\xf6"]
    for _ in range(3000):
        scraps = [b"\0", b"\xff", b"\0\xff", ACK, *false_starts, rng.randbytes(rng.randrange(30))]
        frames = []
        for piece in pieces(b"".join(rng.choices(scraps, k=4)) + encode(GOOD), rng):
            frames += parser.feed(piece)
            assert len(parser.pending) < 280
        found = bodies(frames + parser.give_up())
        cards += [uids for body in found if (uids := listed_uids(body[2:]))]
        assert found
    assert set(cards) == {(CLASSIC,)}
    assert len(cards) > 2990  # now and then a false start's one-byte checksum holds by chance


def test_any_bytes_are_safe_as_a_card_list():
    rng = random.Random(4)
    for _ in range(5000):
        reply = bytes(rng.choices([0, 1, 2, 4, 7, 10, 0x20, 0xFF], k=rng.randrange(24)))
        assert all(bytes.fromhex(uid) in reply for uid in listed_uids(reply) or ())
