"""The main loop. Drivers, scripts and phones only enqueue; all else happens here, in turn."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from quartermaster.device import stick
from quartermaster.device.daemon import right_of_way
from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.notify import Notifier
from quartermaster.device.daemon.outcome import Outcome
from quartermaster.device.daemon.session import Session
from quartermaster.device.daemon.stick_runner import StickRunner
from quartermaster.device.daemon.trials import Trials
from quartermaster.device.game.cards import Cards
from quartermaster.device.game.game import Game
from quartermaster.device.game.orders import Order
from quartermaster.device.game.stick_jobs import Answer
from quartermaster.device.i18n import language
from quartermaster.device.oled import alerts
from quartermaster.device.oled.dialog import Dialog
from quartermaster.device.oled.pages import Context, PageMaker
from quartermaster.device.oled.screen.model import Screen
from quartermaster.drivers.hardware import Hardware
from quartermaster.drivers.signals import Emit, Health, Pressed, Signal, Tapped
from quartermaster.rules.scenario import GM

log = logging.getLogger(__name__)
T = TypeVar("T")

TICK = 1.0  # seconds


class Daemon:
    """Other threads may call `emit`, `submit` and `stop`, and nothing else."""

    def __init__(
        self,
        box: Box,
        hardware: Callable[[Emit], Hardware],
        now: Callable[[], float] = time.monotonic,
        cards: Callable[[Game], Cards] | None = None,
    ) -> None:
        self.box = box
        self.outcome = Outcome()  # of the last tap or press
        self.watchers: list[Callable[[Outcome], None]] = []  # told after each input or order
        self._queue: SimpleQueue[Signal | Callable[[], None] | None] = SimpleQueue()
        self._hardware = hardware(self.emit)
        with_stick = partial(stick.do, box.saved.data, box.equipment.sticks, box.equipment.config)
        self.stick = StickRunner(with_stick, self._hear)
        trials = Trials(box.saved.data, self._hardware, self.stick)
        self.session = Session(
            box, self._hardware, now, cards or box.tags.cards, self.stick, trials
        )

    # What the OLED shows.

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def dialog(self) -> Dialog:
        return self.session.dialog

    @property
    def screen(self) -> Screen:
        return self.session.screen

    def context(self, viewer: str) -> Context:
        return self.session.context(self.game, viewer)

    # The loop.

    def emit(self, signal: Signal) -> None:
        if isinstance(signal, Tapped) or (isinstance(signal, Pressed) and not signal.held):
            right_of_way.claim()
        self._queue.put(signal)

    def submit(self, job: Callable[[], T]) -> "Future[T]":
        future: Future[T] = Future()
        self._queue.put(partial(_fulfil, future, job))
        return future

    def stop(self) -> None:
        self._queue.put(None)

    def run(self) -> None:
        notifier = Notifier()
        with self._surviving():
            self.session.show()
        self._hardware.start()
        notifier.ready()
        try:
            while self.step(min(TICK, notifier.interval or TICK)):
                notifier.feed()
        finally:
            notifier.stopping()
            self._hardware.stop()

    def step(self, patience: float) -> bool:
        """Handles one thing from the queue, if one comes. False once it is time to stop."""
        with suppress(Empty):
            item = self._queue.get(timeout=patience)
            if item is None:
                return False
            with self._surviving():
                if callable(item):
                    item()
                else:
                    self._sense(item)
        self.tick()
        return True

    def tick(self) -> None:
        with self._surviving():
            self._hardware.revive()
            if self.session.tick():
                self.refresh()

    # For jobs.

    def act(self, order: Order, by: str = GM) -> Outcome:
        """An order from a script, which stands at the box."""
        game = self.box.game
        return self._publish(game, self.session.perform_here(game, order, by))

    def obey(self, game: Game, order: Order, by: str, key: str | None = None) -> Outcome:
        """An order from a phone, which may be in the campaign while the box is in a battle."""
        return self._publish(game, self.session.perform(game, order, by, key))

    def ask(self, game: Game, page: PageMaker) -> None:
        """Opens a page on a phone's behalf."""
        self.session.ask(game, page)
        self.refresh()

    def refresh(self, outcome: Outcome | None = None) -> None:
        """Redraws the OLED and tells the watchers. For a job that has changed the box itself."""
        with language.speaking(None):  # a phone's job has its own
            self.session.show()
            for watcher in self.watchers:
                watcher(outcome or Outcome())

    def _publish(self, game: Game, outcome: Outcome) -> Outcome:
        if outcome.action:
            self.session.note_action(game)
        self.refresh(outcome if game is self.game else None)
        return outcome

    def _sense(self, signal: Signal) -> None:
        if isinstance(signal, Health):
            self.session.note_health(signal)
            self.refresh()
            return
        self.outcome = self.session.sense(signal)
        if self.outcome.rolled:  # the dice are on their way, and their verdict follows
            self._hardware.hand_over()
        self.refresh(self.outcome)
        self.session.sound(signal, self.outcome)

    def _hear(self, answer: Answer) -> None:
        """In the job's thread."""

        def hear() -> None:
            self.session.hear(answer)
            self.refresh()

        self._queue.put(hear)

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A bug must not take the table's game down with it."""
        try:
            yield
        except Exception:
            log.exception("unexpected error")
            self.outcome = Outcome(message=alerts.unexpected())
            with suppress(Exception):  # it has been logged once already
                self.session.show_error()


def _fulfil(future: "Future[T]", job: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
