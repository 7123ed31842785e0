"""Jobs with a USB stick. One runs at a time, in a child process, while play goes on."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from quartermaster.device.errors import UserError
from quartermaster.device.game.stick_jobs import Answer, StickJob, Told
from quartermaster.device.i18n import _
from quartermaster.device.jobs.job import Job, Lane

SECONDS = 3600  # years of games, on a slow Pi


class StickRunner:
    """`do` runs in the child. `on_answer` is called from another thread."""

    def __init__(
        self, do: Callable[[StickJob], Answer], on_answer: Callable[[Answer], None]
    ) -> None:
        self._do = do
        self._on_answer = on_answer
        self._lane = Lane(SECONDS)
        self._job: Job[Answer] | None = None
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
        self._job = Job(self._lane, lambda: partial(self._do, job))
        self._job.result.add_done_callback(self._ended)

    def settle(self, answer: Answer) -> None:
        self._working, self._answer = False, answer

    def collect(self) -> Answer | None:
        """The answer, once."""
        answer, self._answer = self._answer, None
        return answer

    def wait(self) -> None:
        """For scripts, whose answers must not depend on how fast the machine is."""
        if self._job:
            self._job.wait()

    def _ended(self, result: "Future[Answer]") -> None:
        error = result.exception()
        self._on_answer(Told(_("Not done"), str(error).splitlines()) if error else result.result())
