"""Sends jobs to a child process, one at a time."""

import asyncio
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from subprocess import PIPE

import msgspec

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _, language
from quartermaster.device.web.access import Caller, Refused
from quartermaster.device.web.jobs.kinds import REFUSED, Job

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
                sent = await body() if body else bytearray()
                sent[:0] = msgspec.json.encode(job) + b"\n"
                return await _child(sent)
        except TimeoutError:
            raise Refused(503, _("That takes too long for the box. Use a computer.")) from None
        finally:
            self._waiting[caller.seat] -= 1


async def _child(sent: bytearray) -> bytes:
    command = sys.executable, "-P", "-m", __package__, language.current()
    child = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, start_new_session=True
    )
    try:
        output, _errors = await child.communicate(sent)
    finally:
        if child.returncode is None:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
    if child.returncode == REFUSED:
        raise UserError(output.decode())
    if child.returncode:
        raise Refused(500, _("The box could not finish that. The game is not affected."))
    return output
