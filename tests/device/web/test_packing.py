"""A stream is compressed, but never a secret page in it."""

import gzip
import zlib
from contextlib import closing

import pytest

from quartermaster.device.web.packing import Packer
from tests.device.web.site import connect

PAGE = b"".join(b"<li>Unit %d</li>" % n for n in range(500))


def test_each_event_can_be_read_at_once_and_the_whole_is_gzip():
    packer, reader, sent = Packer(), zlib.decompressobj(wbits=31), b""
    for n, public in enumerate([True, True, False, False, True]):
        packed = packer.pack(PAGE + b"%d" % n, public)
        assert reader.decompress(packed) == PAGE + b"%d" % n
        sent += packed
    assert len(gzip.decompress(sent + packer.end())) == 5 * (len(PAGE) + 1)


def test_a_secret_pages_size_does_not_tell_whether_a_guess_is_right():
    def size(guess):
        packer = Packer()
        return [len(packer.pack(b"Asked: 8 turns" + PAGE + guess, public=False)) for _ in range(2)]

    assert size(b"Asked: 8 turns") == size(b"Zyxwv: 5 qponm")


@pytest.mark.parametrize(("seat", "readable"), [("table", False), ("axis", True), ("gm", True)])
def test_a_campaigns_seats_get_theirs_unpacked(within, seat, readable):
    _sim, links = within
    with closing(connect(links[seat])) as connection:
        path = links[seat].removeprefix(links["table"])
        connection.request("GET", f"{path}/api/events", headers={"accept-encoding": "gzip"})
        reply = connection.getresponse()
        assert reply.getheader("content-encoding") == "gzip"
        assert (b'id="sheet"' in reply.read(300)) == readable
