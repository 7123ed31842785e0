"""StickRunner to a USB stick. One runs at a time, in a child process, while play goes on."""

import threading
from collections.abc import Callable
from pathlib import Path

import msgspec

from quartermaster.device import child
from quartermaster.device.errors import UserError
from quartermaster.device.files.config import STICKS
from quartermaster.device.game.stick_jobs import Answer, Sent, StickJob, Told
from quartermaster.device.i18n import _

CHILD = "quartermaster.device.stick"
SECONDS = 3600  # years of games, on a slow Pi


class StickRunner:
    def __init__(self, data: Path) -> None:
        self.sticks = STICKS
        self.config: Path | None = None
        self.on_answer: Callable[[Answer], object] = self.settle  # called from another thread
        self._data = data
        self._thread: threading.Thread | None = None
        self._working = False
        self._answer: Answer | None = None

    @property
    def pending(self) -> bool:
        """One is under way, or nobody has seen its answer."""
        return self._working or self._answer is not None

    def start(self, job: StickJob) -> None:
        if self._working:
            raise UserError(_("The box is still busy with the stick."))
        self._working, self._answer = True, None
        sent = Sent(job, str(self._data), self.sticks, str(self.config or "") or None)
        self._thread = threading.Thread(target=lambda: self.on_answer(_run(sent)), daemon=True)
        self._thread.start()

    def settle(self, answer: Answer) -> None:
        self._working, self._answer = False, answer

    def collect(self) -> Answer | None:
        """The answer, once."""
        answer, self._answer = self._answer, None
        return answer

    def wait(self) -> None:
        """For scripts, whose answers must not depend on how fast the machine is."""
        if self._thread:
            self._thread.join()


def _run(sent: Sent) -> Answer:
    import asyncio

    try:
        output = asyncio.run(asyncio.wait_for(child.run(CHILD, sent), SECONDS))
        answer: Answer = msgspec.json.decode(output, type=Answer)
    except TimeoutError:
        return Told(_("Not done"), [_("That takes too long for the box. Use a computer.")])
    except (UserError, OSError, msgspec.DecodeError, UnicodeError) as error:
        return Told(_("Not done"), str(error).splitlines())
    return answer
