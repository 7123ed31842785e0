"""Sends jobs to a child process, and stops those whose phone has gone."""

import asyncio
from collections import Counter, defaultdict
from typing import IO

from starlette.requests import ClientDisconnect, Request

from quartermaster.device import child
from quartermaster.device.i18n import _
from quartermaster.device.web.access import Refused
from quartermaster.device.web.jobs.kinds import Job, Odds
from quartermaster.device.web.replies import caller_of, hang_up

WAITING = 3  # for each seat, so that a refusal tells nothing of the others
SECONDS = 300


class Jobs:
    """One at a time, for the Pi's memory. The odds are slow but small, so they queue apart."""

    def __init__(self) -> None:
        self._waiting: Counter[tuple[bool, str]] = Counter()
        self._turns: dict[bool, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def run(self, request: Request, job: Job, body: IO[bytes] | None = None) -> bytes:
        """`body` is read only when its turn has come, so only one is ever in memory."""
        slow = isinstance(job, Odds)
        queue = slow, caller_of(request).seat
        if self._waiting[queue] >= WAITING:
            raise Refused(429, _("The box is still working on your last requests."))
        self._waiting[queue] += 1
        work = asyncio.create_task(_in_turn(self._turns[slow], job, body))
        gone = asyncio.create_task(hang_up(request.receive))
        gone.add_done_callback(lambda _task: work.cancel())
        try:
            return await work
        except asyncio.CancelledError:
            if gone.done() and not gone.cancelled():
                raise ClientDisconnect from None
            raise
        finally:
            gone.cancel()
            self._waiting[queue] -= 1


async def _in_turn(turn: asyncio.Lock, job: Job, body: IO[bytes] | None) -> bytes:
    try:
        async with turn, asyncio.timeout(SECONDS):
            return await child.run(__package__, job, bytearray(body.read()) if body else None)
    except child.Crashed as error:
        raise Refused(500, str(error)) from None
    except TimeoutError:
        raise Refused(503, _("That takes too long for the box. Use a computer.")) from None
