"""Runs inside the guest, on a second radio: what a phone does once it has joined a network."""

import http.client
import socket
import subprocess
from pathlib import Path

RADIO, NAME = "wlan1", "connectivity.example"
DHCP_COOKIE, DISCOVER, DNS_OPTION = b"\x63\x82\x53\x63", b"\x35\x01\x01\xff", b"\x06\x04"


def ask(question, address, port=0):
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, RADIO.encode())
        udp.bind(("", port))
        udp.settimeout(20)
        udp.sendto(question, address)
        return udp.recv(1500)


mac = bytes.fromhex(Path(f"/sys/class/net/{RADIO}/address").read_text().replace(":", ""))
request = (b"\x01\x01\x06\x00ours\0\0\x80\0" + bytes(16) + mac).ljust(236, b"\0")
offer = ask(request + DHCP_COOKIE + DISCOVER + bytes(60), ("<broadcast>", 67), port=68)
mine, names = offer[16:20], offer[240:].partition(DNS_OPTION)[2][:4]
subprocess.run(["ip", "address", "replace", f"{socket.inet_ntoa(mine)}/24", "dev", RADIO])

labels = b"".join(bytes([len(label)]) + label.encode() for label in NAME.split("."))
answer = ask(b"id\1\0\0\1" + bytes(6) + labels + b"\0\0\1\0\1", (socket.inet_ntoa(names), 53))
web = http.client.HTTPConnection(socket.inet_ntoa(answer[-4:]), timeout=60)
for path in ("/hotspot-detect.html", "/generate_204", "/"):
    web.request("GET", path, headers={"Host": NAME})
    reply = web.getresponse()
    print(reply.status, reply.getheader("location") or reply.read().decode())
    reply.read()
web.request("GET", "/")
print(web.getresponse().read().decode())
