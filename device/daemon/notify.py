"""Tells systemd how the daemon is doing. Outside a service it does nothing."""

import os
import socket
import time
from collections.abc import Callable, Mapping


class Notifier:
    """No call raises or blocks: a message that cannot be sent at once is dropped."""

    def __init__(
        self, environ: Mapping[str, str] = os.environ, now: Callable[[], float] = time.monotonic
    ) -> None:
        address = environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._now = now
        self._next_feed = now()
        timeout = _watchdog_seconds(environ) if address else None
        # The longest that the main loop may sleep. A feed is due once an interval too, so
        # two feeds are never further apart than half the timeout.
        self.interval: float | None = timeout / 4 if timeout else None

    def ready(self) -> None:
        self._send("READY=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def feed(self) -> None:
        """Call on every pass of the main loop."""
        if self.interval and (now := self._now()) >= self._next_feed and self._send("WATCHDOG=1"):
            self._next_feed = now + self.interval

    def _send(self, message: str) -> bool:
        if not self._address:
            return False
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(message.encode(), socket.MSG_DONTWAIT, self._address)
        except OSError:
            return False
        return True


def _watchdog_seconds(environ: Mapping[str, str]) -> float | None:
    us = str(os.getpid())
    microseconds = environ.get("WATCHDOG_USEC", "")
    if microseconds.isdecimal() and environ.get("WATCHDOG_PID", us) == us:
        return int(microseconds) / 1e6
    return None
