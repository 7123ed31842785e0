"""A device on the far end of a pty, with a plug that can be pulled."""

import os
import threading
import tty
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, Self

from quartermaster.drivers.emulators.timing import WireTime, spend
from quartermaster.drivers.timing import Clock, Stopped, Waiter

NO_PORT = "/dev/quartermaster-unplugged"  # a closed pty's own name may soon be someone else's


class SerialDevice(ABC):
    """With `link`, that path leads to the device across replugs, as a USB adapter's would."""

    baud: int

    def __init__(
        self, link: Path | None = None, clock: Clock | None = None, wire: WireTime | None = None
    ) -> None:
        self.port = str(link or NO_PORT)
        self.cards: tuple[str, ...] = ()
        self._link = link
        self._clock = clock or Clock()
        self._wire = wire or WireTime()
        self._thread: threading.Thread | None = None

    def __enter__(self) -> Self:
        self.plug()
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()

    def _power_up(self) -> None:  # noqa: B027
        """Forget all settings, if the device has any."""

    @abstractmethod
    def _serve(self) -> NoReturn:
        """Be the device, waiting only through `_waiter`."""

    @property
    def plugged(self) -> bool:
        return self._thread is not None

    def lay(self, *uids: str) -> None:
        """From now on these cards, and no others, are in the field."""
        self.cards = tuple(uid.upper() for uid in uids)
        if self.plugged:
            self._waiter.wake()

    def plug(self) -> None:
        if self.plugged:
            return
        # Holding the host's end open too keeps the pty alive between clients.
        self._fd, self._host_fd = os.openpty()
        tty.setraw(self._host_fd)
        os.set_blocking(self._fd, False)
        self._waiter = Waiter(self._clock)
        self._power_up()
        self._thread = threading.Thread(target=self._run, name=type(self).__name__, daemon=True)
        self._thread.start()
        if self._link:
            self._link.symlink_to(os.ttyname(self._host_fd))
        else:
            self.port = os.ttyname(self._host_fd)

    def unplug(self) -> None:
        thread, self._thread = self._thread, None
        if thread is None:
            return
        if self._link:
            self._link.unlink()
        else:
            self.port = NO_PORT
        self._waiter.stop()
        thread.join()
        self._waiter.close()
        os.close(self._fd)
        os.close(self._host_fd)

    def send(self, data: bytes) -> None:
        """Put bytes on the wire. Like a UART, it loses what nobody reads."""
        self._charge(data)
        with suppress(BlockingIOError):
            os.write(self._fd, data)

    def _read(self) -> bytes:
        try:
            data = os.read(self._fd, 1024)
        except BlockingIOError:  # the host flushed it
            return b""
        self._charge(data)
        return data

    def _charge(self, data: bytes) -> None:
        if self._wire.serial:
            spend(len(data) * 10 / self.baud)

    def _run(self) -> None:
        with suppress(Stopped):
            self._serve()
