"""The data folder in use: which game is on the box, and the orders that change it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from quartermaster.device import disk
from quartermaster.device.daemon.stick_runner import StickRunner
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.game import deck, orders
from quartermaster.device.game.game import Game, started
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.game.stick_jobs import Answer, Told
from quartermaster.device.game.tags import Tags
from quartermaster.device.i18n import _, language
from quartermaster.device.store.errors import NotSaved, Unreadable
from quartermaster.device.store.settings import SettingsStore
from quartermaster.rules.events import BattleOpened
from quartermaster.rules.scenario import GM, TABLE, Scenario
from quartermaster.rules.undo import Action

log = logging.getLogger(__name__)
TRIAL = "demo, to try"  # as its source, it keeps this game apart from those of the demo itself


def _no_power_switch() -> None:
    raise UserError(_("The simulator has no Pi to shut down."))


class Box:
    """Holds the folder's lock until it is closed. One of the `open` methods must come first."""

    whole: Game  # a campaign with all its battles, or a battle on its own

    def __init__(self, data: Path, power_off: Callable[[], None] = _no_power_switch) -> None:
        try:
            disk.make_folder(data)
            self._lock = disk.Lock(data)
        except OSError as error:
            message = _("The data folder {folder} cannot be used: {cause}")
            raise UserError(message.format(folder=data, cause=error.strerror)) from None
        self.saved = SavedGames(data)
        self.settings = SettingsStore(data)
        self.tags = Tags(self.settings, lambda: self.whole)
        self.stick = StickRunner(data)
        self.address: str | None = None  # of the web page, while it is served
        self.has_reader = True  # a server has none, so its games need no cards
        self.lost: Unreadable | None = None  # why the last game could not be resumed
        self.is_new = False  # it has only the demo that it offers to try, unplayed
        self.visited = False  # a seat's card has opened the campaign, though a battle is on
        self._turned_to: Game | None = None
        self.hotspot: orders.Hotspot | None = None
        self._power_off = power_off

    @property
    def game(self) -> Game:
        """The game that the job in hand is about: unless it says otherwise, the OLED's."""
        return self._turned_to or (self.whole if self.visited else self.whole.on_box)

    @contextmanager
    def turned_to(self, game: Game | None) -> Iterator[None]:
        """For a phone or a script, which may be in the campaign while the OLED is in a battle."""
        before, whole, self._turned_to = self._turned_to, self.whole, game
        try:
            yield
        finally:
            self._turned_to = before if self.whole is whole else None

    def close(self) -> None:
        if hasattr(self, "whole"):
            self.whole.journal.close()
        self.settings.close()
        self._lock.close()

    def open_last(self, or_another: bool = True) -> None:
        """The game that was on the box. If it cannot be read: the newest that can, or the demo."""
        self._note_missing()
        current, numbers = self.saved.current(), self.saved.numbers()
        for number in [current, *numbers] if current else []:
            try:
                self._swap(self.saved.open(number))
                break
            except Unreadable as error:
                if not or_another:
                    raise
                log.error("%s", error)
                self.lost = self.lost or error
        else:
            self.start(replace(scenarios.load(scenarios.locate("demo")), deck="box"), TRIAL)
        if numbers in ([], [self.whole.number]) and not self.lost:
            trial = started(self.whole.journal).source == TRIAL
            self.is_new = trial and not self.whole.view(TABLE).news

    def open_scenario(
        self,
        path: Path,
        new: bool = False,
        gm: bool | None = None,
        encoding: str | None = None,
        numbered: bool | None = None,
    ) -> None:
        """Resumes the game of this scenario, or starts one."""
        scenario = scenarios.load(path, encoding)
        source = source_of(path)
        if not hasattr(self, "whole"):
            self._note_missing()
        number = None if new else self.saved.find(scenario, source)
        if number is None:
            self.start(with_gm(scenario, gm), source, bool(numbered))
            return
        self._swap(self.saved.open(number))
        with suppress(NotSaved):  # a full disk is no reason not to look at a game
            self.settings.change(game=number)
        began = started(self.whole.journal).scenario
        asked = with_gm(scenario, getattr(began, "gm", None) if gm is None else gm)
        other_cards = deck.suits(began) and numbered not in (None, bool(began.numbers))
        if deck.unnumbered(began) != asked or other_cards:
            changed = _(
                "The game of {file} keeps the settings that it began with. --new starts afresh."
            )
            log.warning("%s", changed.format(file=path))

    def start(self, scenario: Scenario, source: str = "", numbered: bool = False) -> None:
        """A campaign's battles are numbered in any case, and its seats never are."""
        if scenario.has_secrets:
            self.resume(self.saved.start(scenario, source, taken=set(self.tags.deck.values())))
        elif numbered and (why := deck.shortfall(self.tags.deck, scenario)):
            raise UserError(why)
        else:
            self.resume(self.saved.start(deck.numbered(scenario) if numbered else scenario, source))

    def resume(self, number: int) -> None:
        if number in self.saved.archived():
            self.saved.bring_back(number)
        game = self.saved.open(number)
        self.settings.change(game=number)
        self._swap(game)

    def perform(self, order: orders.Order, by: str = GM, key: str | None = None) -> Action | None:
        """Gives the action that was taken or undone. Raises `Refusal` or `UserError`."""
        match order:
            case orders.Undo(own):
                return self.game.undo(by, key, own)
            case orders.Look():
                self.game.look(by)
            case orders.OpenSeat():
                self.game.seal()
            case orders.Enrol(card, tag, agreed):
                self.tags.enrol(self.game, {card: tag}, agreed=agreed)
            case orders.EnrolCards(tags, numbered):
                self.tags.enrol(self.game, tags, numbered)
            case orders.RevokeLink(seat, by_phone):
                self.game.revoke(seat, by_phone)
            case orders.ShowBattle(battle):
                self.whole.put_on_box(battle, by)
                self.visited = False
            case orders.StartGame(path, gm, numbered):
                self.open_scenario(path, new=True, gm=gm, numbered=numbered)
            case orders.ResumeGame(number):
                self.resume(number)
            case orders.RecoverGame(number):
                self.resume(self.saved.recover(number, twins=False))
            case orders.Archive(number, archived):
                (self.saved.archive if archived else self.saved.bring_back)(number)
            case orders.ExportGame(number):
                self.saved.export(number)
            case orders.ImportGame(file):
                self.resume(self.saved.import_(file, twins=False))
            case orders.Send(job):
                self.stick.start(job)
            case orders.Speak(code):
                self.settings.change(language=code)
                language.choose(code)
            case orders.SwitchHotspot(on):
                assert self.hotspot, "only a box with one offers it"
                self.hotspot.switch(on)
            case orders.PowerOff():
                self._power_off()
            case _:
                action = self.game.do(order, by, key)
                opened = (e.battle for e in action.events if isinstance(e, BattleOpened))
                if key is None and (battle := next(opened, None)):  # a phone may be far away
                    with suppress(NotSaved):  # it is open all the same
                        self.perform(orders.ShowBattle(battle))
                return action
        return None

    def take_up(self, answer: Answer) -> None:
        """The part of a job that only the box itself may do."""
        if isinstance(answer, Told) and answer.settings:
            self.settings.fill_from(answer.settings)

    # What the menus look up.

    def elsewhere(self) -> list[str | None]:
        """The campaign's open battles that are not on the box, after None for the campaign."""
        here = None if self.game is self.whole else self.game.scenario.name
        return [name for name in (None, *self.whole.open_battles) if name != here]

    def scenarios(self) -> list[Path]:
        """Those dropped into the data folder, then the built-in ones."""
        return [*scenarios.dropped(self.saved.data), *scenarios.built_in().values()]

    def scenario(self, path: Path) -> Scenario:
        return scenarios.load(path)

    def exported(self) -> list[Path]:
        return self.saved.exported()

    def link(self, seat: str) -> str | None:
        return self.address and link(self.address, self.game, seat)

    def _note_missing(self) -> None:
        """The OLED speaks of it only if that game was to be resumed."""
        for number, error in self.saved.missing().items():
            log.warning("%s", error)
            if number == (self.settings.now.game or number):
                self.lost = error

    def _swap(self, game: Game) -> None:
        if hasattr(self, "whole"):
            self.whole.journal.close()
        self.whole, self.visited, self._turned_to = game, False, None


def source_of(path: Path) -> str:
    return path.stem if path.parent == scenarios.BUILT_IN else str(path)


def link(address: str, game: Game, seat: str) -> str:
    return f"{address}/" if seat == TABLE else f"{address}/s/{game.token(seat)}"


def with_gm(scenario: Scenario, gm: bool | None) -> Scenario:
    chosen = gm is not None and hasattr(scenario, "gm")
    return replace(scenario, gm=gm) if chosen else scenario
