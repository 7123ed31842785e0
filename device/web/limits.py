"""Limits on connections and requests.

Each link has its own allowance, and visitors without one share another. So nobody can use up a
seat's, or learn from their own how busy a seat is (T5).
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

VISITOR_CONNECTIONS = 128
LINK_CONNECTIONS = 32
BURST = 300
REQUESTS_A_SECOND = 30
REMEMBERED = 1024

Peer = tuple[str, int]


class Connections:
    """A connection is a visitor's until it shows a link. A proxy's is nobody's until it is used."""

    def __init__(self, proxy: str | None = None) -> None:
        self._proxy = proxy and ip_address(proxy)
        self._open: dict[Peer, asyncio.Transport] = {}
        self._users: dict[Peer, tuple[str | None, str]] = {}  # a link and a host, oldest first

    def host(self, peer: Peer, forwarded: Sequence[str] = ()) -> str:
        """Only the proxy may speak for another, and only the last address is its own word."""
        address = _plain(peer[0])
        if address == self._proxy:
            with suppress(ValueError):
                address = _plain(",".join(forwarded).rpartition(",")[2].strip())
        # A home has a whole IPv6 network to itself.
        return str(IPv6Network((int(address), 64), False) if address.version == 6 else address)

    def opened(self, peer: Peer, transport: asyncio.Transport) -> None:
        self._open[peer] = transport
        if _plain(peer[0]) != self._proxy:
            self.used(peer, None, self.host(peer))

    def used(self, peer: Peer, link: str | None, host: str) -> None:
        """A proxy may carry one host's request after another's on the same connection."""
        had, was = self._users.get(peer, (None, None))
        if peer not in self._open or (host == was and link in (had, None)):
            return
        self._users[peer] = link, host
        hosts = {peer: host for peer, (its, host) in self._users.items() if its == link}
        if len(hosts) > (LINK_CONNECTIONS if link else VISITOR_CONNECTIONS):
            # Refusing the newest would lock out a seat that has yet to say who it is.
            [(greediest, _count)] = Counter(hosts.values()).most_common(1)
            oldest = next(peer for peer in hosts if hosts[peer] == greediest)
            self._open[oldest].abort()
            self.closed(oldest)

    def closed(self, peer: Peer) -> None:
        self._open.pop(peer, None)
        self._users.pop(peer, None)

    def drop_all(self) -> None:
        for transport in list(self._open.values()):
            transport.abort()


class Pace:
    """A leaky bucket for each link at each host."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._empty_at: dict[tuple[str | None, str], float] = {}

    def allows(self, link: str | None, host: str) -> bool:
        now = self._now()
        empty_at = max(now, self._empty_at.pop((link, host), now))
        allowed = (empty_at - now) * REQUESTS_A_SECOND < BURST - 0.5
        self._empty_at[link, host] = empty_at + 1 / REQUESTS_A_SECOND if allowed else empty_at
        if len(self._empty_at) > REMEMBERED:
            del self._empty_at[next(iter(self._empty_at))]
        return allowed


def _plain(host: str) -> IPv4Address | IPv6Address:
    """A socket for both kinds gives an IPv4 address dressed as IPv6."""
    address = ip_address(host)
    return getattr(address, "ipv4_mapped", None) or address
