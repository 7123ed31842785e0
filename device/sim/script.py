"""Headless play: one line in, one answer out."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from quartermaster.device.daemon.outcome import Outcome
from quartermaster.device.errors import UserError
from quartermaster.device.game import deck
from quartermaster.device.game.game import Game
from quartermaster.device.game.orders import Look, ShowBattle, Undo
from quartermaster.device.i18n import _
from quartermaster.device.oled.dialog import Dialog
from quartermaster.device.oled.pages import Choice, Go
from quartermaster.device.present.campaign import changes
from quartermaster.device.present.kinds import summary
from quartermaster.device.sim import verbs
from quartermaster.device.sim.simulator import Simulator
from quartermaster.drivers.signals import Button
from quartermaster.rules.scenario import GM, TABLE
from quartermaster.rules.views import CampaignView, View

MAX_LINE = 10_000
BUTTONS = "|".join(Button)
FACES = {str(face): face for face in range(1, 11)} | {"0": 10}


class ScriptClock:
    """Time passes only on `wait`, so that a slow script gets the same answers as a quick one."""

    seconds = 0.0

    def __call__(self) -> float:
        return self.seconds


class Answer(Struct):
    outcome: Outcome
    view: View
    screen: list[str]
    changes: Sequence[str] = ()

    def json(self) -> dict[str, Any]:
        outcome = self.outcome
        answer: dict[str, Any] = {"ok": outcome.ok}
        if not outcome.ok:
            answer["message"] = outcome.message
        if outcome.rule:
            answer["rule"] = outcome.rule
        if self.changes:
            answer["changes"] = self.changes
        return answer | {
            "rolled": outcome.rolled,
            "screen": self.screen,
            "state": summary(self.view),
        }


class Script:
    def __init__(self, simulator: Simulator, clock: ScriptClock) -> None:
        self._simulator = simulator
        self._daemon = simulator.daemon
        self._clock = clock
        rig = simulator.rig
        self._gestures: dict[str, Callable[[str], None]] = {
            "tap CARD": simulator.tap,
            f"press {BUTTONS}": lambda button: rig.press(Button(button)),
            f"hold {BUTTONS}": lambda button: rig.hold(Button(button)),
        }
        self._others: dict[str, Callable[..., Outcome]] = {
            "state": Outcome,
            "undo": lambda: self._daemon.act(Undo()),
            "undo SIDE": lambda side: self._as(side, Undo(), "undo / undo SIDE"),
            "take-back": lambda: self._daemon.act(Undo(own=True)),
            "seen SIDE": lambda side: self._as(side, Look(), "seen SIDE"),
            "wait SECONDS": self._wait,
            "campaign": lambda: self._daemon.act(ShowBattle()),
            "fight NAME": lambda name: self._daemon.act(ShowBattle(name)),
        }
        self._forms = [*self._gestures, *self._others, "dice FACE...", "view SIDE", *verbs.FORMS]

    def answer(self, line: str) -> Answer | None:
        """None for an empty line or a comment."""
        words = unicodedata.normalize("NFC", line).split()
        if not words or words[0].startswith("#"):
            return None
        call, verb = self._simulator.call, words[0].casefold()
        if verb == "view":
            return call(lambda: self._view(words[1:]))
        try:
            if len(line) > MAX_LINE:
                raise UserError(_("A line may have {limit} characters.").format(limit=MAX_LINE))
            if verb == "dice":
                return call(lambda: self._answer(self._load_dice(words[1:])))
            form, values = call(lambda: verbs.read(words, self._forms, self._id_of))
            if form in self._gestures:
                self._gestures[form](*values)
                call(lambda: self._daemon.stick).wait()
                return call(lambda: self._answer(self._daemon.outcome))
            if form in self._others:
                return call(lambda: self._answer(self._others[form](*values)))
            return call(lambda: self._answer(self._daemon.act(verbs.FORMS[form](*values))))
        except UserError as error:
            unreadable = Outcome(message=str(error))
        return call(lambda: self._answer(unreadable))

    # The rest runs in the daemon's thread.

    @property
    def _game(self) -> Game:
        """A script stays in a campaign's battle while a seat's card has the OLED."""
        return self._daemon.box.game

    def _answer(self, outcome: Outcome) -> Answer:
        return Answer(outcome, self._game.view(GM), self._daemon.screen.text())

    def _id_of(self, word: str) -> str:
        """Ids may be written in any case."""
        game = self._game
        if word in game.scenario.cards:
            return word
        ids = [*game.view(GM).names, *game.seats, *self._simulator.hand()]
        otherwise = word.casefold() if deck.is_card(word.casefold()) else word
        return next((id_ for id_ in ids if id_.casefold() == word.casefold()), otherwise)

    def _load_dice(self, words: list[str]) -> Outcome:
        if not words or not all(word in FACES for word in words):
            raise UserError(_("Write faces from 1 to 10 (0 is 10), as in: dice 7 3"))
        self._game.dice.forced = tuple(FACES[word] for word in words)
        return Outcome()

    def _as(self, side: str, order: Undo | Look, forms: str) -> Outcome:
        if side not in self._game.seats:
            raise UserError(_("Write it as: {forms}").format(forms=forms))
        return self._daemon.act(order, by=side)

    def _wait(self, seconds: int) -> Outcome:
        self._clock.seconds += max(0, seconds)
        self._daemon.tick()
        return Outcome()

    def _view(self, words: list[str]) -> Answer:
        """The screen too is that viewer's own, and not whatever the OLED shows."""
        game = self._game
        seats = {seat.casefold(): seat for seat in (TABLE, *game.seats)}
        viewer = seats.get(" ".join(words).casefold())
        outcome = Outcome()
        if viewer is None:
            choices = ", ".join(seats.values())
            outcome = Outcome(message=_("View one of: {viewers}").format(viewers=choices))
        dialog = Dialog(game.scenario)
        if game.is_secret(viewer or TABLE):
            dialog.follow(Choice(then=Go.CLOSE, seat=viewer))
        screen = dialog.screen(self._daemon.session.context(game, dialog.viewer))
        view, unseen = game.view(viewer or TABLE), game.unseen.of(viewer or TABLE)
        told = changes.lines(unseen, view) if isinstance(view, CampaignView) else ()
        return Answer(outcome, view, screen.text(), told)
