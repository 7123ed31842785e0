"""The pages' slow work: how much of it a seat may ask for, and stopping it when a phone goes."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from starlette.requests import ClientDisconnect, Request

from quartermaster.device.i18n import _
from quartermaster.device.jobs.job import Crashed, Job, Lane, Progress, TookTooLong, Work
from quartermaster.device.web.access import Caller, Refused
from quartermaster.device.web.replies import hang_up

T = TypeVar("T")

WAITING = 3  # for each seat, so that a refusal tells nothing of the others
SECONDS = 300


class Queue:
    def __init__(self) -> None:
        self._lanes = {beside: Lane(SECONDS) for beside in (False, True)}
        self._waiting: Counter[tuple[bool, str]] = Counter()

    async def run(self, request: Request, caller: Caller, work: Work[T]) -> T:
        return await self.run_large(request, caller, lambda: work)

    async def run_large(self, request: Request, caller: Caller, make: Callable[[], Work[T]]) -> T:
        """The work is made only when its turn has come, so only one is ever in memory."""
        return await self._run(request, caller, make, beside=False)

    async def run_beside(
        self, request: Request, caller: Caller, work: Work[T], progress: Progress
    ) -> T:
        """For the odds, which are slow but small."""
        return await self._run(request, caller, lambda: work, beside=True, progress=progress)

    async def _run(
        self,
        request: Request,
        caller: Caller,
        make: Callable[[], Work[T]],
        beside: bool,
        progress: Progress | None = None,
    ) -> T:
        place = beside, caller.seat
        if self._waiting[place] >= WAITING:
            raise Refused(429, _("The box is still working on your last requests."))
        self._waiting[place] += 1
        job = Job(self._lanes[beside], make, progress)
        result = asyncio.wrap_future(job.result)
        gone = asyncio.create_task(hang_up(request.receive))
        either: list[asyncio.Future[Any]] = [result, gone]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not result.done():
                raise ClientDisconnect
            return result.result()
        except Crashed as error:
            raise Refused(500, str(error)) from None
        except TookTooLong as error:
            raise Refused(503, str(error)) from None
        finally:
            result.cancel()
            gone.cancel()
            job.stop()
            self._waiting[place] -= 1
