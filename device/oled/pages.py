"""What a page of the dialog is made of. A `PageMaker` makes its page afresh from what is so now."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Protocol

from quartermaster.device.game.cards import Cards
from quartermaster.device.game.orders import Hotspot, Order, Trials, TryOut, UseStick
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.game.stick_jobs import Answer
from quartermaster.device.game.tags import Tags
from quartermaster.device.game.unseen import Change
from quartermaster.device.i18n import _
from quartermaster.device.oled.screen.model import KEYS, ROWS, SMALL_COLUMNS, rows_of
from quartermaster.device.store.records import Settings
from quartermaster.drivers.signals import Button, Health, Part
from quartermaster.rules.scenario import Scenario
from quartermaster.rules.views import BattleView, CampaignView, View


class StickRunner(Protocol):
    @property
    def pending(self) -> bool: ...
    def collect(self) -> Answer | None: ...


class Catalogue(Protocol):
    """What the box can look up for a menu."""

    @property
    def address(self) -> str | None: ...
    @property
    def trials(self) -> Trials: ...
    @property
    def hotspot(self) -> Hotspot | None: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def stick(self) -> StickRunner: ...
    @property
    def saved(self) -> SavedGames: ...
    @property
    def tags(self) -> Tags: ...
    def scenarios(self) -> dict[Path, str]: ...
    def scenario(self, path: Path) -> Scenario: ...
    def exported(self) -> list[Path]: ...
    def elsewhere(self) -> list[str | None]: ...
    def seats(self, viewer: str) -> list[str]: ...
    def path(self, seat: str) -> str: ...
    def dealt(self, number: int) -> Mapping[str, str]: ...


@dataclass(frozen=True, slots=True)
class Context:
    """All that a page may know. Of the game's state it has one viewer's view."""

    view: View
    scenario: Scenario
    cards: Cards
    troubles: Mapping[Part, Health]
    catalogue: Catalogue
    unseen: Sequence[Change] = ()
    news_read: bool = False
    opened_by: Button | None = None  # the press that led to this page

    @property
    def battle(self) -> BattleView:
        assert isinstance(self.view, BattleView)
        return self.view

    @property
    def campaign(self) -> CampaignView:
        assert isinstance(self.view, CampaignView)
        return self.view


PageMaker = Callable[[Context], "Page | None"]  # None: there is no such page any more


class Go(Enum):
    STAY = auto()
    BACK = auto()
    HOME = auto()
    READ = auto()  # home, with its news put away
    CLOSE = auto()  # home, and out of any private view


@dataclass(frozen=True, slots=True)
class Choice:
    """`do` is carried out; if that is accepted, the dialog follows `then` and opens `open`."""

    label: str = ""
    do: Order | UseStick | TryOut | None = None
    then: Go = Go.STAY
    open: PageMaker | None = None
    detail: Sequence[str] = ()
    seat: str | None = None  # whose private view it opens
    if_refused: PageMaker | None = None
    complaint: str = ""  # the input itself was no good, as an unknown card is


@dataclass(frozen=True, slots=True)
class Prompt:
    """Text over a footer that says what ROLL does. DOWN reads on, unless it is among `keys`."""

    title: str
    text: Sequence[str] = ()
    roll: Choice | None = None
    hint: str = ""  # the footer where ROLL does nothing
    dice: tuple[int, ...] = ()
    verdict: str = ""
    legend: Sequence[str] = ()  # the last rows of every leaf
    corner: str = ""
    qr: str = ""
    border: bool = False  # a line runs round the panel's very edge
    keys: Mapping[Button, Choice] = field(default_factory=dict)
    on_tap: Callable[[str], Choice] | None = None
    awaits: str = ""  # the card that it asks for
    read_on: bool = False  # ROLL turns the leaves, and only on the last one does its own work
    once_read: Choice | None = None  # ROLL's on the last leaf; such a page turns its own leaves
    fleeting: bool = False  # closes when it is left alone, as a private view does


@dataclass(frozen=True, slots=True)
class Menu:
    title: str
    choices: Sequence[Choice]
    start: int = 0  # the choice that it opens at


@dataclass(frozen=True, slots=True)
class Dial:
    """A number to set with UP and DOWN."""

    title: str
    caption: str
    values: range
    start: int
    choose: Callable[[int], Choice]


@dataclass(frozen=True, slots=True)
class Fork:
    """A row for each of UP, ROLL and DOWN, so that one press picks one of three."""

    title: str
    keys: Mapping[Button, Choice]
    harmless: bool = False  # so DOWN need not ask whether it was meant to scroll


@dataclass(frozen=True, slots=True)
class Board:
    """Names and a note on each, five to a screen."""

    notes: Sequence[tuple[str, str]]
    keys: Mapping[Button, Choice]


Page = Prompt | Menu | Dial | Fork | Board
SIGNS = dict(zip((Button.UP, Button.ROLL, Button.DOWN), KEYS, strict=True))


def legend(keys: Mapping[Button, Choice]) -> list[str]:
    """What those buttons do, in one row if that fits."""
    each = [f"{sign} {keys[key].label}" for key, sign in SIGNS.items() if key in keys]
    return [row] if 0 < len(row := "  ".join(each)) <= SMALL_COLUMNS else each


def notice(title: str, *text: str) -> PageMaker:
    return lambda context: Prompt(title, text, Choice(_("OK"), then=Go.BACK), read_on=True)


def confirming(context: Context) -> Button:
    """Never the button that opened the page: ROLL may come twice, and DOWN may mean to scroll."""
    return Button.ROLL if context.opened_by in (Button.UP, Button.DOWN) else Button.DOWN


def confirm(title: str, text: Sequence[str], choice: Choice) -> PageMaker:
    def page(context: Context) -> Page:
        lines = [*text, _("BACK cancels.")]
        if confirming(context) is Button.ROLL:
            return Prompt(title, lines, choice)
        if len(rows_of(text)) >= ROWS:  # DOWN must read on, and ROLL waits for the last leaf
            return Prompt(title, lines, hint=_("Read on"), once_read=choice)
        keys = {Button.DOWN: choice}
        return Prompt(title, lines, hint=legend(keys)[0], keys=keys)

    return page


def once(maker: PageMaker) -> PageMaker:
    """For a page that reads the disk: it is made when it opens, and not at every press."""
    made: list[Page | None] = []

    def remembered(context: Context) -> Page | None:
        if not made:
            made.append(maker(context))
        return made[0]

    return remembered
