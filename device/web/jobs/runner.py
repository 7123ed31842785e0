"""Sends jobs to a child process, one at a time."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable

from quartermaster.device import child
from quartermaster.device.i18n import _
from quartermaster.device.web.access import Caller, Refused
from quartermaster.device.web.jobs.kinds import Job

WAITING = 3  # for each seat, so that a refusal tells nothing of the others
SECONDS = 300


class Jobs:
    def __init__(self) -> None:
        self._waiting: Counter[str] = Counter()
        self._turn = asyncio.Lock()

    async def run(
        self, caller: Caller, job: Job, body: Callable[[], Awaitable[bytearray]] | None = None
    ) -> bytes:
        """`body` is read only when its turn has come, so only one is ever in memory."""
        if self._waiting[caller.seat] >= WAITING:
            raise Refused(429, _("The box is still working on your last requests."))
        self._waiting[caller.seat] += 1
        try:
            async with self._turn, asyncio.timeout(SECONDS):
                return await child.run(__package__, job, await body() if body else None)
        except child.Crashed as error:
            raise Refused(500, str(error)) from None
        except TimeoutError:
            raise Refused(503, _("That takes too long for the box. Use a computer.")) from None
        finally:
            self._waiting[caller.seat] -= 1
