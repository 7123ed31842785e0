"""The data folder in use: which game is on the box, and the orders that change it."""

import logging
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from quartermaster.device import disk
from quartermaster.device.daemon.equipment import Equipment
from quartermaster.device.daemon.notify import Notifier
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.game import copies, deck, orders, packs
from quartermaster.device.game.custody import Custody
from quartermaster.device.game.game import Game
from quartermaster.device.game.play import BeforeSaving
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.game.stick_jobs import Told
from quartermaster.device.game.tags import Tags
from quartermaster.device.i18n import _, language
from quartermaster.device.store import portable
from quartermaster.device.store.errors import NotSaved, Unreadable
from quartermaster.device.store.records import Pack, Record
from quartermaster.device.store.settings import SettingsStore
from quartermaster.rules.scenario import GM, TABLE, Scenario
from quartermaster.rules.undo import Action

log = logging.getLogger(__name__)
TRIAL = "demo, to try"  # as its source, it keeps this game apart from those of the demo itself


class Box:
    """Holds the folder's lock until it is closed.

    Its methods have the GM's rights, as the command line has. What comes from the OLED or a
    phone goes through `perform`, which asks for the consent of C5.
    """

    def __init__(self, data: Path, equipment: Equipment | None = None) -> None:
        try:
            disk.make_folder(data)
            self._lock = disk.Lock(data)
        except OSError as error:
            message = _("The data folder {folder} cannot be used: {cause}")
            raise UserError(message.format(folder=data, cause=error.strerror)) from None
        self.equipment = equipment or Equipment()
        self.saved = SavedGames(data, alive=Notifier().feed)
        self.settings = SettingsStore(data)
        self.tags = Tags(self.settings, lambda: self.whole)
        self.lost: Unreadable | None = None  # why the last game could not be resumed
        self.is_new = False  # it has only the demo that it offers to try, unplayed
        self._whole: Game | None = None

    @property
    def whole(self) -> Game:
        """A campaign with all its battles, or a battle on its own."""
        assert self._whole, "a game must be opened first"
        return self._whole

    @property
    def game(self) -> Game:
        """What is played at the box: the whole game, or one of its battles."""
        return self.whole.on_box

    def close(self) -> None:
        if self._whole:
            self._whole.journal.close()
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
            self.start(_demo(), TRIAL, "none")
        self._go_on_in_further_copy()
        if numbers in ([], [self.whole.number]) and not self.lost:
            self.is_new = self.whole.began.source == TRIAL and not self.whole.view(TABLE).news

    def open_scenario(
        self,
        path: Path,
        new: bool = False,
        gm: bool | None = None,
        encoding: str | None = None,
        pack: Pack | None = None,
    ) -> None:
        """Resumes the game of this scenario, or starts one."""
        scenario = scenarios.load(path, encoding)
        source = source_of(path)
        if self._whole is None:
            self._note_missing()
        number = None if new else self.saved.find(scenario, source)
        if number is None:
            self.start(with_gm(scenario, gm), source, pack or "own")
            return
        self._swap(self.saved.open(number))
        with suppress(NotSaved):  # a full disk is no reason not to look at a game
            self.settings.change(game=number)
        self._go_on_in_further_copy()
        if scenarios.is_built_in(path):  # which loads in the present language, but is the same
            scenario = self.whole.began.scenario
        if not _began_as(self.whole, scenario, gm, pack):
            changed = _(
                "The game of {file} keeps the settings that it began with. --new starts afresh."
            )
            log.warning("%s", changed.format(file=path))

    def start(self, scenario: Scenario, source: str = "", pack: Pack = "own") -> None:
        """A campaign's seats have cards of their own, whatever its battles are played with."""
        if not packs.is_battle(scenario):
            number = self.saved.start(scenario, source, taken=set(self.tags.deck.values()))
        elif pack == "numbered" and (why := deck.shortfall(self.tags.deck, scenario)):
            raise UserError(why)
        else:
            scenario = packs.played_with(scenario, pack)
            number = self.saved.start(scenario, source, no_cards=pack == "none")
        game = self.saved.open(number)
        self.settings.change(game=number)
        self._swap(game)

    def resume(self, number: int) -> None:
        """Any other copies of that game are set aside."""
        if number in self.saved.archived():
            self.saved.bring_back(number)
        game = self.saved.open(number)
        others = [other for other in copies.family_of(self.saved, number) if other != number]
        copies.keep_locks(self.saved, game, others)
        set_aside = {*self.settings.now.set_aside, *others} - {number}
        self.settings.change(game=number, set_aside=tuple(sorted(set_aside)))
        self._swap(game)

    def perform(
        self,
        game: Game,
        order: orders.Order,
        by: str = GM,
        key: str | None = None,
        before_saving: BeforeSaving | None = None,
    ) -> Action | None:
        """Gives the action that was taken or undone. Raises `Refusal` or `UserError`."""
        match order:
            case orders.Undo(own):
                return game.undo(by, key, own)
            case orders.Look():
                game.look(by)
            case orders.OpenSeat():
                game.seal()
            case orders.Enrol(card, tag, agreed):
                self.tags.enrol(game, {card: tag}, agreed=agreed)
            case orders.EnrolCards(tags, numbered):
                self.tags.enrol(game, tags, numbered)
            case orders.RevokeLink(seat, by_phone):
                game.revoke(seat, by_phone)
            case orders.ShowBattle(battle):
                game.whole.put_on_box(battle, by, no_cards=self.settings.now.usual_pack == "none")
            case orders.StartGame(file, gm, pack):
                Custody(self.saved, order.agreed).require_file(file)
                self.start_chosen(scenarios.read_file(file).scenario, file, gm, pack)
            case orders.ResumeGame(number):
                Custody(self.saved, order.agreed).require_resuming(number)
                self.resume(number)
            case orders.RecoverGame(number):
                name = _("game {n}").format(n=number)
                self._take(self.saved.readable_part(number), name, order.agreed)
            case orders.ImportGame(file):
                self._take(portable.read(file), file.name, order.agreed)
            case orders.Archive(number, True):
                self.saved.archive(number)
            case orders.Archive(number):
                self.saved.bring_back(number)
            case orders.ExportGame(number):
                self.saved.export(number)
            case orders.TryDemo():
                if game.scenario.names != _demo().names:
                    self.start(_demo(), TRIAL, "none")
            case orders.UsePack(pack):
                self.settings.change(usual_pack=pack)
            case orders.Speak(code):
                self.settings.change(language=code)
                language.choose(code)
            case orders.SwitchHotspot(on):
                assert self.equipment.hotspot, "only a box with one offers it"
                self.equipment.hotspot.switch(on)
            case orders.PowerOff():
                self.equipment.power_off()
            case _:
                return game.do(order, by, key, before_saving)
        return None

    def start_chosen(
        self, scenario: Scenario, file: Path, gm: bool | None, pack: Pack | None
    ) -> None:
        """As a menu or a page starts a game: the pack that is chosen becomes the usual one."""
        self.start(with_gm(scenario, gm), source_of(file), pack or "own")
        if pack:
            self.settings.change(usual_pack=pack)

    def take_up(self, told: Told) -> Told:
        """The part of a job that only the box itself may do, and what there is to say of it."""
        if told.settings:
            self.settings.fill_from(told.settings)
        if not told.added:
            return told
        if self._whole:
            self._go_on_in_further_copy()
        game = told.game
        if game and told.settings:  # of a backup's copies, the one to offer is the one played
            game = copies.played(self.saved, copies.family_of(self.saved, game))
        lines = [*told.lines, *copies.standing(self.saved, told.added)]
        return replace(told, lines=lines, game=game)

    def scenarios(self) -> list[Path]:
        """Those dropped into the data folder, then the built-in ones."""
        return [*scenarios.dropped(self.saved.data), *scenarios.built_in().values()]

    def _take(self, records: list[Record], name: str, agreed: frozenset[int]) -> None:
        custody = Custody(self.saved, agreed)
        number = custody.take(records, name)
        Custody(self.saved, agreed).require_resuming(number)  # afresh, now that it is here
        self.resume(number)

    def _go_on_in_further_copy(self) -> None:
        number = copies.furthest(
            self.saved, self.whole.number, self.whole.began, self.saved.numbers()
        )
        if number != self.whole.number:
            with suppress(NotSaved):
                self.resume(number)

    def _note_missing(self) -> None:
        """The OLED speaks of it only if that game was to be resumed."""
        for number, error in self.saved.missing().items():
            log.warning("%s", error)
            if number == (self.settings.now.game or number):
                self.lost = error

    def _swap(self, game: Game) -> None:
        if self._whole:
            self._whole.journal.close()
        self._whole = game


def source_of(path: Path) -> str:
    return path.stem if scenarios.is_built_in(path) else str(path)


def with_gm(scenario: Scenario, gm: bool | None) -> Scenario:
    chosen = gm is not None and hasattr(scenario, "gm")
    return replace(scenario, gm=gm) if chosen else scenario


def _demo() -> Scenario:
    return scenarios.load(scenarios.locate("demo"))


def _began_as(game: Game, scenario: Scenario, gm: bool | None, pack: Pack | None) -> bool:
    """What was not asked for is taken to be as it was."""
    began = game.began.scenario
    its_pack = packs.pack_of(game.began)
    if pack not in (None, its_pack) and (deck.suits(scenario) or game.began.no_cards):
        return False
    asked = with_gm(scenario, getattr(began, "gm", None) if gm is None else gm)
    return deck.unnumbered(began) == deck.unnumbered(packs.played_with(asked, its_pack))
