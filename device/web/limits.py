"""Limits on connections and requests.

Each link has its own allowance, and visitors without one share another. So nobody can use up a
seat's, or learn from their own how busy a seat is (T5).
"""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable

VISITOR_CONNECTIONS = 128
LINK_CONNECTIONS = 32
BURST = 300
REQUESTS_A_SECOND = 30
REMEMBERED = 1024

Peer = tuple[str, int]


class Connections:
    """A connection is a visitor's until it shows a link."""

    def __init__(self) -> None:
        self._open: dict[str | None, dict[Peer, asyncio.Transport]] = defaultdict(dict)

    def opened(self, peer: Peer, transport: asyncio.Transport, link: str | None = None) -> None:
        held = self._open[link]
        held[peer] = transport
        if len(held) > (LINK_CONNECTIONS if link else VISITOR_CONNECTIONS):
            # Refusing the newest would lock out a seat that has yet to say who it is.
            [(greediest, _count)] = Counter(host for host, _port in held).most_common(1)
            held.pop(next(peer for peer in held if peer[0] == greediest)).abort()

    def showed(self, peer: Peer, link: str) -> None:
        if transport := self._open[None].pop(peer, None):
            self.opened(peer, transport, link)

    def closed(self, peer: Peer) -> None:
        for held in self._open.values():
            held.pop(peer, None)

    def drop_all(self) -> None:
        for held in self._open.values():
            for transport in list(held.values()):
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
        self._empty_at[link, host] = empty_at + allowed / REQUESTS_A_SECOND
        if len(self._empty_at) > REMEMBERED:
            del self._empty_at[next(iter(self._empty_at))]
        return allowed
