"""Phones that follow the page until standard input ends: crowd PORT PATH...

The first never reads. At the end it prints how many pages each of the others was sent.
"""

import json
import select
import socket
import sys
import time

RECONNECT_SECONDS = 45  # the box hangs up on a stalled phone after a minute
port, stalled_path, *paths = sys.argv[1:]


def connect(path, window=65536):
    phone = socket.socket()
    # Wi-Fi's packets. With loopback's, the kernel would hide a stall in megabytes of buffer.
    phone.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1460)
    phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
    phone.connect(("127.0.0.1", int(port)))
    phone.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
    assert phone.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 200"
    return phone


stalled, since = connect(stalled_path, window=1024), time.monotonic()
pages = {connect(path): 0 for path in paths}
following = False
while sys.stdin not in (ready := select.select([sys.stdin, *pages], [], [])[0]):
    for phone in ready:
        data = phone.recv(1 << 20)
        assert data, "the box hung up"
        pages[phone] += data.count(b"\r\ndata: ")
    if not following and (following := all(pages.values())):
        print("following", flush=True)
    if time.monotonic() - since > RECONNECT_SECONDS:
        stalled.close()
        stalled, since = connect(stalled_path, window=1024), time.monotonic()
print(json.dumps(list(pages.values())))
