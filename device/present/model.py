"""What a surface is given to lay out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from msgspec.structs import replace

from quartermaster.device.game.orders import Look, ShowBattle, Undo
from quartermaster.rules.commands import Command, kebab
from quartermaster.rules.scenario import MAX_NAME

# What the buttons make of an offer. The next step is `main`, and one of several next steps an
# `option`. A shot or an own die's bad outcome is `second`. An `aside` is left to a menu.
Role = Literal["main", "option", "good", "second", "aside", ""]
Given = Command | Undo | ShowBattle | Look


@dataclass(frozen=True, slots=True)
class Field:
    """A value of an offer's command: a number, `options` to tick, `one_of` several, or a text."""

    name: str
    caption: str
    values: range | None = None
    start: int | None = None
    phone_only: bool = False  # the buttons leave it as the command has it
    text: str = ""  # to begin with
    # Under each heading, ids and their names. The command has those that begin ticked.
    options: Mapping[str, Mapping[str, str]] | None = None
    one_of: Mapping[str, str] | None = None  # each value, and its name
    harmless: bool = False  # a wrong pick costs an undo at most, so none is asked twice
    length: range = range(1, MAX_NAME + 1)  # of a text; one that is longer than a name has lines


@dataclass(frozen=True, slots=True)
class Offer:
    """Something to do now. The rules accept it, but may refuse the values of its fields."""

    label: str
    command: Given
    role: Role = ""
    final: bool = False  # it ends the turn, so a press too many must not reach it
    detail: Sequence[str] = ()
    confirm: Sequence[str] = ()  # to be read before it is done
    fields: Sequence[Field] = ()
    verb: str = ""  # what the last step is called, after `confirm` or `fields`
    repeats: bool = False  # it is meant to be given again and again, so a second time is not asked
    id: str = ""  # what a surface finds it by: unless one is given, its command's `do`

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", kebab(type(self.command).__name__))

    def given(self, values: Mapping[str, object]) -> Given:
        return replace(self.command, **values)


@dataclass(frozen=True, slots=True)
class Group:
    """Offers and plain lines under one row. They are worked out only when it is opened."""

    id: str
    title: str
    items: Callable[[], Sequence["Item"]] = field(compare=False)
    detail: Sequence[str] = ()


Item = Offer | Group | str
Found = TypeVar("Found", bound=Offer | Group)


def find(items: Iterable[Found | str], id_: str) -> Found | None:
    """A button is tied to an id, so it keeps its meaning whatever else is offered."""
    return next((item for item in items if not isinstance(item, str) and item.id == id_), None)


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in a menu. It is kept while nothing is offered there, so that no other moves."""

    label: str
    items: Sequence[Item]  # one, or none


def available(slots: Iterable[Slot]) -> list[Item]:
    """For a surface on which a thing is found by its words, and not by its place."""
    return [item for slot in slots for item in slot.items]


@dataclass(frozen=True, slots=True)
class Badge:
    """A fact that is seen at a glance. A surface that has no pictures uses the words."""

    icon: str
    words: str
    alarm: bool = False


@dataclass(frozen=True, slots=True)
class Track:
    """The stops of a round, such as a turn's phases, and which has been reached."""

    stops: Sequence[str]
    here: int
    icon: str = ""


# How a row stands out: it is acting, wants attention, is elsewhere, or is out of the game.
Tone = Literal["active", "needy", "away", "lost"]


@dataclass(frozen=True, slots=True)
class Row:
    """A unit in a list. Its `items` are worked out only when it is opened."""

    id: str
    name: str
    lines: Sequence[str] = ()
    tones: Sequence[Tone] = ()
    mark: Badge | None = None  # before the name
    badges: Sequence[Badge] = ()  # after it
    track: Track | None = None
    quick: Offer | None = None  # one tap, without opening it
    items: Callable[[], Sequence[Item]] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class News:
    title: str
    lines: Sequence[str] = ()
    kicker: str = ""
    hint: str = ""  # what the players do next
    unit: str | None = None  # whom it is about
    dice: tuple[int, ...] = ()
    verdict: str = ""
    notice: bool = False  # no step of the play: the next press only closes it


@dataclass(frozen=True, slots=True)
class Preview:
    """A scenario, as much of it as anyone may know before it is started."""

    size: str
    forces: Mapping[str, Sequence[str]]
    starts: Mapping[str, bool | None]  # each way to start, the usual one first, and if it has a GM
    notes: Sequence[str] = ()
