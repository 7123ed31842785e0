"""One piece of slow work, for the page or the stick."""

import pickle
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from subprocess import PIPE, Popen
from typing import Generic, TypeVar

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _, language

T = TypeVar("T")

Work = Callable[[], T]  # a `partial` of a module's function, so that it can be pickled
Progress = Callable[[float], None]  # is told what share of the work is done


def tell_progress(share: float) -> None:
    """In the child."""
    pickle.dump(share, sys.stdout.buffer)
    sys.stdout.flush()


class Crashed(UserError):
    pass


class TookTooLong(UserError):
    pass


class Lane:
    """Its jobs run one at a time, for the Pi's memory."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds  # for each
        self.turn = threading.Lock()


class Job(Generic[T]):
    """It starts at once. `make` is called only when its turn has come: the work may be large."""

    def __init__(
        self, lane: Lane, make: Callable[[], Work[T]], progress: Progress | None = None
    ) -> None:
        self._progress = progress
        self.result: Future[T] = Future()
        self.result.set_running_or_notify_cancel()
        self._child: Popen[bytes] | None = None
        self._stopped = False
        in_our_language = copy_context().run
        self._thread = threading.Thread(target=in_our_language, args=(self._run, lane, make))
        self._thread.daemon = True
        self._thread.start()

    def stop(self) -> None:
        """Nobody wants its result any more."""
        self._stopped = True
        if self._child:
            self._child.kill()

    def wait(self) -> None:
        """Until it has ended, and whoever waits for its result has been told."""
        self._thread.join()

    def _run(self, lane: Lane, make: Callable[[], Work[T]]) -> None:
        with lane.turn:
            try:
                if not self._stopped:
                    self.result.set_result(self._in_a_child(make(), lane.seconds))
            except Exception as error:
                self.result.set_exception(error)

    def _in_a_child(self, work: Work[T], seconds: float) -> T:
        sent = pickle.dumps(work)
        command = sys.executable, "-P", "-m", __package__, language.current()
        # Out of Ctrl-C's reach. Not in a session of its own: Linux would then ignore its niceness.
        with Popen(command, stdin=PIPE, stdout=PIPE, process_group=0) as child:
            self._child = child
            if self._stopped:
                child.kill()
            deadline, limit = time.monotonic() + seconds, threading.Timer(seconds, child.kill)
            limit.daemon = True
            limit.start()
            answer = self._converse(child, sent)
            limit.cancel()
        if answer is None and time.monotonic() >= deadline:
            raise TookTooLong(_("That takes too long for the box. Use a computer."))
        if answer is None:
            raise Crashed(_("The box could not finish that. The game is not affected."))
        result, refusal = answer
        if refusal is not None:
            raise UserError(refusal)
        return result

    def _converse(self, child: "Popen[bytes]", sent: bytes) -> tuple[T, str | None] | None:
        """None if the child dies before it has answered."""
        assert child.stdin and child.stdout
        with suppress(BrokenPipeError, EOFError, pickle.UnpicklingError):
            with child.stdin:
                child.stdin.write(sent)
            while isinstance(heard := pickle.load(child.stdout), float):
                if self._progress and not self._stopped:
                    self._progress(heard)
            answer: tuple[T, str | None] = heard
            return answer
        return None
