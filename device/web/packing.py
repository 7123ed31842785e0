"""One phone's stream as gzip. A page differs little from the last, so it then takes few bytes.

Only what is public is compressed. A secret page also holds others' words, such as a letter, and
its packed size would tell their writer how much of them it has twice (T5).
"""

import struct
import zlib

HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"  # RFC 1952, with no name and no date


class Packer:
    def __init__(self) -> None:
        self._header = HEADER
        self._checksum = self._size = 0
        self._begin(public=False)

    def pack(self, data: bytes, public: bool) -> bytes:
        if public != self._public:  # afresh, so that neither kind refers to the other
            self._begin(public)
        self._checksum, self._size = zlib.crc32(data, self._checksum), self._size + len(data)
        return self._headed(self._deflate.compress(data) + self._deflate.flush(zlib.Z_SYNC_FLUSH))

    def end(self) -> bytes:
        trailer = struct.pack("<II", self._checksum, self._size % 2**32)
        return self._headed(self._deflate.flush() + trailer)

    def _begin(self, public: bool) -> None:
        level = zlib.Z_DEFAULT_COMPRESSION if public else zlib.Z_NO_COMPRESSION
        self._public, self._deflate = public, zlib.compressobj(level, wbits=-zlib.MAX_WBITS)

    def _headed(self, packed: bytes) -> bytes:
        header, self._header = self._header, b""
        return header + packed
