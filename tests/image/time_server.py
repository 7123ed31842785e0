"""Runs inside the guest: answers SNTP on loopback with the date that it is given, in seconds."""

import socket
import struct
import sys

SINCE_1900 = 2_208_988_800
stamp = struct.pack(">II", int(sys.argv[1]) + SINCE_1900, 0)
with socket.socket(type=socket.SOCK_DGRAM) as udp:
    udp.bind(("127.0.0.1", 123))
    question, asker = udp.recvfrom(48)
    udp.sendto(b"\x24\x01\x06\xec" + bytes(12) + stamp + question[40:48] + stamp + stamp, asker)
