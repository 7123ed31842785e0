"""Where the page listens, and the address by which a phone reaches it."""

import fcntl
import ipaddress
import re
import socket
import struct
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from quartermaster.device import disk
from quartermaster.device.errors import UserError
from quartermaster.device.files.config import split_address
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _

NOTE = "web-address"  # in the data folder, for `quartermaster links`
SIOCGIFADDR = 0x8915
GIVE_UP_MS = 60_000  # on a phone that has taken nothing for so long


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        if (parts := split_address(text)) is None:
            message = _("{text} is not an address. Write HOST:PORT, as in 0.0.0.0:8080.")
            raise UserError(message.format(text=repr(shown(text))))
        return cls(*parts)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def everywhere(self) -> bool:
        return is_numeric(self.host) and ipaddress.ip_address(self.host).is_unspecified

    def listen(self) -> socket.socket:
        ipv6 = ":" in self.host
        family = socket.AF_INET6 if ipv6 else socket.AF_INET
        try:
            listener = socket.create_server(self, family=family, dualstack_ipv6=ipv6)
        except (OSError, TypeError, ValueError) as error:  # the last two: a name that cannot be
            message = _("The page cannot be served at {address}: {cause}.")
            cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
            raise UserError(message.format(address=self, cause=cause)) from None
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, GIVE_UP_MS)
        return listener

    def url(self) -> str:
        """On no network, it is good only on the box itself."""
        return self.url_for_phones() or self._replace(host="127.0.0.1").url_for_phones()

    def url_for_phones(self) -> str:
        """Empty while the box is on no network."""
        host = _own_host() if self.everywhere else self.host
        return host and f"http://{self._replace(host=host)}".removesuffix(":80")


def is_numeric(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def note(data: Path, url: str) -> None:
    with suppress(UserError):  # a full disk is no reason not to serve
        if noted(data) != url:
            disk.write(data / NOTE, url.encode())


def noted(data: Path) -> str | None:
    """Where the box last served the page."""
    with suppress(OSError, UnicodeError):
        if re.fullmatch(r"https?://[\w.:\[\]-]+", url := (data / NOTE).read_text(encoding="utf-8")):
            return url
    return None


def _own_host() -> str:
    """Asks the kernel, so nothing is sent. Phones are on Wi-Fi, so that comes before a cable."""
    names = [name for _index, name in socket.if_nameindex()]
    names.sort(key=lambda name: (not name.startswith(("w", "ap", "uap")), not name.startswith("e")))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for name in names:
            with suppress(OSError):  # it has no address yet
                answer = fcntl.ioctl(probe, SIOCGIFADDR, struct.pack("40s", name.encode()))
                host = ipaddress.IPv4Address(answer[20:24])
                if not host.is_loopback:
                    return str(host)
    return ""
