"""One piece of slow work, for the page or the stick."""

import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from subprocess import PIPE, Popen, TimeoutExpired
from typing import Generic, TypeVar

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _, language

T = TypeVar("T")

Work = Callable[[], T]  # a `partial` of a module's function, so that it can be pickled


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

    def __init__(self, lane: Lane, make: Callable[[], Work[T]]) -> None:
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
            try:
                output, _errors = child.communicate(sent, seconds)
            except TimeoutExpired:
                child.kill()
                raise TookTooLong(_("That takes too long for the box. Use a computer.")) from None
        if child.returncode:
            raise Crashed(_("The box could not finish that. The game is not affected."))
        result: T
        result, refusal = pickle.loads(output)
        if refusal is not None:
            raise UserError(refusal)
        return result
