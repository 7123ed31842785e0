"""The OLED's session: which game it shows, what a tap or press does there, and what is heard."""

from collections.abc import Callable
from functools import partial

from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.catalogue import Catalogue
from quartermaster.device.daemon.display import Display
from quartermaster.device.daemon.outcome import Outcome
from quartermaster.device.daemon.short_links import ShortLinks
from quartermaster.device.daemon.stick_runner import StickRunner
from quartermaster.device.errors import UserError
from quartermaster.device.game.cards import Cards
from quartermaster.device.game.custody import ConsentNeeded
from quartermaster.device.game.dice import faces_of
from quartermaster.device.game.game import Game
from quartermaster.device.game.orders import (
    Guardable,
    Order,
    ShowBattle,
    Trials,
    TryOut,
    Undo,
    UseStick,
)
from quartermaster.device.game.stick_jobs import Answer, Told
from quartermaster.device.i18n import _, language
from quartermaster.device.oled import alerts, consent, stick, welcome
from quartermaster.device.oled.dialog import Dialog
from quartermaster.device.oled.pages import Choice, Context, Go, PageMaker, notice
from quartermaster.device.oled.screen.model import Screen
from quartermaster.device.present.kinds import explain
from quartermaster.drivers.hardware import Hardware
from quartermaster.drivers.signals import Health, Misread, Part, Pressed, Sound, Tapped
from quartermaster.rules.refusal import Refusal
from quartermaster.rules.undo import Action

PRIVATE_FOR = 30  # seconds


class Session:
    """It changes only what it will show. `show` then puts that on the panel."""

    game: Game
    dialog: Dialog

    def __init__(
        self,
        box: Box,
        hardware: Hardware,
        now: Callable[[], float],
        cards: Callable[[Game], Cards],
        stick: StickRunner,
        trials: Trials,
    ) -> None:
        self.short_links = ShortLinks(now)
        self._trials = trials
        self._box = box
        self._hardware = hardware
        self._display = Display(hardware, now)
        self._now = now
        self._cards = cards
        self._stick = stick
        self._address: str | None = None
        self._troubles: dict[Part, Health] = {}
        self._half_dialled: dict[str, tuple[Game, int, Dialog]] = {}  # by seat; with the turn
        self._touched = now()
        self._visiting = False  # a seat's card has opened the campaign, though a battle is on
        self._begin(box.game)
        if box.is_new:
            for page in welcome.pages(box.settings.now):
                self.dialog.open(page)
        if box.lost:
            self.dialog.open(partial(alerts.lost_game, box.lost))

    @property
    def screen(self) -> Screen:
        return self._display.screen

    @property
    def address(self) -> str | None:
        """Of the web page, while it is served. It is empty while the box is on no network."""
        return self._address

    def announce(self, address: str) -> None:
        self._address = address

    def context(self, game: Game, viewer: str) -> Context:
        return Context(
            game.view(viewer),
            game.scenario,
            self._cards(game),
            self._troubles,
            Catalogue(
                self._box,
                game,
                self._cards,
                self.short_links,
                self._address,
                self._stick,
                self._trials,
            ),
            game.unseen.of(viewer),
        )

    def show(self) -> None:
        if self.dialog.at_rest or self.game.whole is not self._box.whole:
            self._visiting = False
        self._turn_to(self._box.whole if self._visiting else self._box.game)
        self._display.show(self.dialog.screen(self._context()))

    def show_error(self) -> None:
        self.dialog.follow(Choice(then=Go.CLOSE, open=notice(_("Error"), alerts.unexpected())))
        self._display.show(Screen(_("Error")))  # in case the bug is in making any page at all
        self.show()

    def awaited(self) -> str:
        """The card that the OLED asks for, if any."""
        return self.dialog.awaited(self._context())

    def ask(self, game: Game, page: PageMaker) -> None:
        """Opens a page on a phone's behalf."""
        self._touched = self._now()
        self._visit(game)
        self.dialog.follow(Choice(then=Go.CLOSE, open=page))

    def sense(self, signal: Tapped | Pressed | Misread) -> Outcome:
        asleep = self._display.asleep
        self._touched = self._now()
        self._display.light(self._touched)
        choice: Choice | None
        match signal:
            case Tapped(uid):
                self._route(uid)
                choice = self.dialog.tap(uid, self._context())
            case Pressed():  # nobody should roll blind
                choice = None if asleep else self.dialog.press(signal, self._context())
            case Misread(reason):
                choice = Choice(open=alerts.MISREAD[reason], complaint=_("Not counted"))
        return self._choose(choice) if choice else Outcome()

    def sound(self, signal: Tapped | Pressed | Misread, outcome: Outcome) -> None:
        if self.dialog.mode.discreet:
            self._hardware.beep(Sound.CLICK)
        elif isinstance(signal, Tapped) or outcome != Outcome():
            self._hardware.beep(outcome.sound)

    def note_health(self, health: Health) -> None:
        if health.trouble is None:
            self._troubles.pop(health.part, None)
            return
        if health.part not in self._troubles and health.part in alerts.TROUBLE:
            self.dialog.alert(alerts.TROUBLE[health.part])
        self._troubles[health.part] = health

    def note_action(self, game: Game) -> None:
        """One that came from a script or a phone."""
        if game is self.game and not self.dialog.mode.discreet:
            self.dialog.follow(Choice(then=Go.HOME))

    def hear(self, answer: Answer) -> None:
        """A restored backup may bring a language, and a further copy of the game on the box."""
        spoken, whole = self._box.settings.now.language, self._box.whole
        try:
            if isinstance(answer, Told):
                answer = self._box.take_up(answer)
        except UserError as error:
            answer = Told(_("Not done"), [str(error)])
        finally:
            self._stick.settle(answer)
        code = self._box.settings.now.language
        if code != spoken and code in language.LANGUAGES:
            language.choose(code)
        if self._box.whole is not whole:
            self.ask(self._box.game, stick.awaiting())

    def tick(self) -> bool:
        """Whether there is something new to show."""
        self._display.light(self._touched)
        idle = self._now() - self._touched
        if idle >= PRIVATE_FOR and (self.dialog.fleeting or self._visiting):
            self._put_away()
            return True
        return self.dialog.left_alone(idle)

    def perform(self, game: Game, order: Order, by: str, key: str | None = None) -> Outcome:
        try:
            action = self._box.perform(game, order, by, key, partial(self._show_dice, game))
        except Refusal as refusal:
            return Outcome(message=explain(refusal, game.view(by)), rule=refusal.rule)
        except ConsentNeeded as error:
            return Outcome(message=str(error), needs=error.campaigns)
        except UserError as error:
            return Outcome(message=str(error))
        if isinstance(order, ShowBattle):
            self._visiting = False
        return Outcome(action, isinstance(order, Undo), kind=game.scenario.kind if action else "")

    def perform_here(self, game: Game, order: Order, by: str) -> Outcome:
        """A battle that is opened at the box goes onto it. A phone may be far away."""
        outcome = self.perform(game, order, by)
        if outcome.action and not outcome.undone and (name := game.to_fight_after(outcome.action)):
            self.perform(game, ShowBattle(name), game.holder)  # if that fails, it is still open
        return outcome

    def _choose(self, choice: Choice) -> Outcome:
        if choice.do is None:
            self.dialog.follow(choice)
            return Outcome(message=choice.complaint)
        if isinstance(choice.do, UseStick | TryOut):
            outcome = self._use_equipment(choice.do)
        else:
            outcome = self.perform_here(self.game, choice.do, self.dialog.viewer)
        if outcome.ok:
            self.dialog.follow(choice)
            if choice.seat in self._half_dialled:
                self._take_up(self.dialog.viewer)
            if outcome.action and outcome.undone and self.dialog.private:
                self.dialog.alert(partial(alerts.undone, outcome.action))
        elif outcome.needs and isinstance(choice.do, Guardable):
            self.dialog.open(consent.for_order(outcome.needs, choice.do))
        elif choice.if_refused:
            self.dialog.follow(Choice(then=Go.HOME))
            self.dialog.alert(choice.if_refused)
        else:
            self.dialog.alert(notice(_("Refused"), outcome.message))
        return outcome

    def _use_equipment(self, order: UseStick | TryOut) -> Outcome:
        try:
            if isinstance(order, UseStick):
                self._stick.start(order.job)
            else:
                self._trials.run(order)
        except UserError as error:
            return Outcome(message=str(error))
        return Outcome()

    def _put_away(self) -> None:
        """A number that a seat was dialling waits for its card, until the turn ends."""
        seat = self.dialog.viewer
        if self.dialog.private and self.dialog.dialling:
            self._half_dialled[seat] = self.game, self.game.view(seat).turn, self.dialog
            self.dialog = Dialog(self.game.scenario)
        self.dialog.follow(Choice(then=Go.CLOSE))

    def _take_up(self, seat: str) -> None:
        game, turn, dialog = self._half_dialled.pop(seat)
        if game is self.game and turn == game.view(seat).turn:
            self.dialog = dialog

    def _route(self, tag: str) -> None:
        """L6: while a campaign's battle is on the box, a seat's card still opens the campaign."""
        if self.dialog.wants_consent:
            return
        for game in (self._box.game, self._box.whole):
            if tag in self._cards(game).owners:
                self._visit(game)
                return

    def _visit(self, game: Game) -> None:
        self._visiting = game is not self._box.game
        self._turn_to(game)

    def _turn_to(self, game: Game) -> None:
        if game is not self.game:
            self._begin(game)

    def _begin(self, game: Game) -> None:
        self.game = game
        self.dialog = Dialog(game.scenario)
        if wizard := self.dialog.mode.opening(self._context()):
            self.dialog.open(wizard)

    def _context(self) -> Context:
        return self.context(self.game, self.dialog.viewer)

    def _show_dice(self, game: Game, action: Action) -> None:
        """X4: they follow from what is on disk already, so they need not wait for it."""
        if game is self.game and (faces := faces_of(action.events)):
            self._display.show(Screen(self.screen.title, self.screen.corner, tuple(faces)))
