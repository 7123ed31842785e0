"""The main loop. Drivers, scripts and phones only enqueue; all else happens here, in turn."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.display import Display
from quartermaster.device.daemon.notify import Notifier
from quartermaster.device.daemon.outcome import Outcome
from quartermaster.device.errors import UserError
from quartermaster.device.game.cards import Cards
from quartermaster.device.game.dice import faces_of
from quartermaster.device.game.game import Game
from quartermaster.device.game.orders import Order, Undo
from quartermaster.device.game.stick_jobs import Answer, Told
from quartermaster.device.i18n import _, language
from quartermaster.device.oled import alerts
from quartermaster.device.oled.box_menu import welcome
from quartermaster.device.oled.dialog import Dialog
from quartermaster.device.oled.pages import Choice, Context, Go, PageMaker, notice
from quartermaster.device.oled.screen.model import Screen
from quartermaster.device.present.kinds import explain
from quartermaster.drivers.hardware import Hardware
from quartermaster.drivers.signals import (
    Emit,
    Health,
    Misread,
    Part,
    Pressed,
    Signal,
    Sound,
    Tapped,
)
from quartermaster.rules.refusal import Refusal
from quartermaster.rules.scenario import GM
from quartermaster.rules.undo import Action

log = logging.getLogger(__name__)
T = TypeVar("T")

# Seconds.
TICK = 1.0
PRIVATE_FOR = 30


class Daemon:
    """Other threads may call `emit`, `submit` and `stop`, and nothing else."""

    dialog: Dialog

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
        self._display = Display(self._hardware, now)
        self._now = now
        self._cards = cards or box.tags.cards
        self._troubles: dict[Part, Health] = {}
        self._half_dialled: dict[str, tuple[Game, int, Dialog]] = {}  # by seat; with the turn
        self._touched = now()
        self._begin_dialog()
        box.stick.on_answer = lambda answer: self._queue.put(partial(self._hear, answer))
        if box.is_new:
            self.dialog.open(welcome)
        if box.lost:
            self.dialog.open(partial(alerts.lost_game, box.lost))

    @property
    def game(self) -> Game:
        return self.box.game

    @property
    def screen(self) -> Screen:
        return self._display.screen

    def emit(self, signal: Signal) -> None:
        self._queue.put(signal)

    def submit(self, job: Callable[[], T]) -> "Future[T]":
        future: Future[T] = Future()
        self._queue.put(partial(_fulfil, future, job))
        return future

    def stop(self) -> None:
        self._queue.put(None)

    def run(self) -> None:
        notifier = Notifier()
        self.box.saved.alive = notifier.feed
        self._show()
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
            try:
                item() if callable(item) else self._sense(item)
            except Exception:  # a bug must not take the table's game down with it
                log.exception("unexpected error")
                self.outcome = Outcome(message=alerts.unexpected())
                self.dialog.follow(
                    Choice(then=Go.CLOSE, open=notice(_("Error"), alerts.unexpected()))
                )
                self._show()
        self.tick()
        return True

    def context(self, viewer: str) -> Context:
        game = self.game
        return Context(
            game.view(viewer),
            game.scenario,
            self._cards(game),
            self._troubles,
            self.box,
            game.unseen.of(viewer),
        )

    def act(self, order: Order, by: str = GM, key: str | None = None) -> Outcome:
        """An order from a script or a phone."""
        shown = self.game is self._game
        outcome = self._perform(order, by, key)
        if shown and outcome.action and not self.game.scenario.has_secrets:
            self.dialog.follow(Choice(then=Go.HOME))
        self.refresh(outcome if shown else None)
        return outcome

    def ask(self, maker: PageMaker) -> None:
        """Opens a page on a phone's behalf."""
        self._touched = self._now()
        self._visit(self.game is self.box.whole)
        self.dialog.follow(Choice(then=Go.CLOSE, open=maker))
        self.refresh()

    def awaited(self) -> str:
        """The card that the OLED asks for, if it is one of this game's."""
        shown = self.game is self._game
        return self.dialog.awaited(self.context(self.dialog.viewer)) if shown else ""

    def refresh(self, outcome: Outcome | None = None) -> None:
        """Redraws the OLED and tells the watchers. For a job that has changed the box itself."""
        with language.speaking(None), self.box.turned_to(None):  # a phone's job has its own
            self.box.visited &= not self.dialog.at_rest
            if self.game is not self._game:
                self._begin_dialog()
            self._show()
            for watcher in self.watchers:
                watcher(outcome or Outcome())

    def tick(self) -> None:
        self._hardware.revive()
        idle = self._now() - self._touched
        if idle >= PRIVATE_FOR and (self.dialog.fleeting or self.box.visited):
            self._put_away()
            self.refresh()
        elif self.dialog.left_alone(idle):
            self.refresh()
        self._display.light(self._touched)

    def _put_away(self) -> None:
        """A number that a seat was dialling waits for its card, until the turn ends."""
        seat = self.dialog.viewer
        if self.dialog.private and self.dialog.dialling:
            self._half_dialled[seat] = self._game, self._game.view(seat).turn, self.dialog
            self.dialog = Dialog(self._game.scenario)
        self.dialog.follow(Choice(then=Go.CLOSE))

    def _take_up(self, seat: str) -> None:
        game, turn, dialog = self._half_dialled.pop(seat)
        if game is self._game and turn == game.view(seat).turn:
            self.dialog = dialog

    def _sense(self, signal: Signal) -> None:
        if isinstance(signal, Health):
            return self._note_health(signal)
        asleep = self._display.asleep
        self._touched = self._now()
        self._display.light(self._touched)
        if isinstance(signal, Tapped) and self.box.whole.on_box is not self.box.whole:
            self._route(signal.uid)
        context = self.context(self.dialog.viewer)
        match signal:
            case Tapped(uid):
                choice: Choice | None = self.dialog.tap(uid, context)
            case Pressed():  # nobody should roll blind
                choice = None if asleep else self.dialog.press(signal, context)
            case Misread(reason):
                choice = Choice(open=alerts.MISREAD[reason], complaint=_("Not counted"))
        self.outcome = self._choose(choice) if choice else Outcome()
        self.refresh(self.outcome)
        self._sound(signal)
        return None

    def _route(self, tag: str) -> None:
        """L6: while a campaign's battle is on the box, a seat's card still opens the campaign."""
        if tag in self._cards(self.box.whole.on_box).owners:
            self._visit(False)
        elif tag in self._cards(self.box.whole).owners:
            self._visit(True)

    def _visit(self, campaign: bool) -> None:
        self.box.visited = campaign and self.box.whole.on_box is not self.box.whole
        with self.box.turned_to(None):
            if self.game is not self._game:
                self._begin_dialog()

    def _choose(self, choice: Choice) -> Outcome:
        if choice.do is None:
            self.dialog.follow(choice)
            return Outcome(message=choice.complaint)
        outcome = self._perform(choice.do, self.dialog.viewer)
        if outcome.ok:
            self.dialog.follow(choice)
            if choice.seat in self._half_dialled:
                self._take_up(self.dialog.viewer)
            if outcome.action and outcome.undone and self.dialog.private:
                self.dialog.alert(partial(alerts.undone, outcome.action))
        elif choice.if_refused:
            self.dialog.follow(Choice(then=Go.HOME))
            self.dialog.alert(choice.if_refused)
        else:
            self.dialog.alert(notice(_("Refused"), outcome.message))
        return outcome

    def _perform(self, order: Order, by: str, key: str | None = None) -> Outcome:
        game = self.game
        try:
            action = self.box.perform(order, by, key)
            return Outcome(
                action, isinstance(order, Undo), kind=game.scenario.kind if action else ""
            )
        except Refusal as refusal:
            return Outcome(message=explain(refusal, game.view(by)), rule=refusal.rule)
        except UserError as error:
            return Outcome(message=str(error))

    def _sound(self, signal: Signal) -> None:
        if self.game.scenario.has_secrets:
            self._hardware.beep(Sound.CLICK)  # T5: the room can hear, so all inputs sound alike
        elif isinstance(signal, Tapped) or self.outcome != Outcome():
            self._hardware.beep(self.outcome.sound)

    def _hear(self, answer: Answer) -> None:
        spoken = self.box.settings.now.language
        try:
            self.box.take_up(answer)
        except UserError as error:
            answer = Told(_("Not done"), [str(error)])
        self.box.stick.settle(answer)
        if (code := self.box.settings.now.language) != spoken and code in language.LANGUAGES:
            language.choose(code)
        self.refresh()

    def _note_health(self, health: Health) -> None:
        if health.trouble is None:
            self._troubles.pop(health.part, None)
        else:
            if health.part not in self._troubles and health.part in alerts.TROUBLE:
                self.dialog.alert(alerts.TROUBLE[health.part])
            self._troubles[health.part] = health
        self.refresh()

    def _begin_dialog(self) -> None:
        self._game = self.game
        self._game.before_saving = partial(self._show_dice, self._game)
        self.dialog = Dialog(self._game.scenario)
        if wizard := self.dialog.kind.opening(self.context(self.dialog.viewer)):
            self.dialog.open(wizard)

    def _show(self) -> None:
        self._display.show(self.dialog.screen(self.context(self.dialog.viewer)))

    def _show_dice(self, game: Game, action: Action) -> None:
        """X4: they follow from what is on disk already, so they need not wait for it."""
        if game is self._game and (faces := faces_of(action.events)):
            self._display.show(Screen(self.screen.title, self.screen.corner, tuple(faces)))


def _fulfil(future: "Future[T]", job: Callable[[], T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
