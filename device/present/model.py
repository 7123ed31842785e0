"""What a surface is given to lay out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from quartermaster.device.game.orders import Look, ShowBattle, Undo
from quartermaster.rules.commands import Command
from quartermaster.rules.scenario import MAX_NAME

# What the buttons make of an offer. The next step is `main`, and one of several next steps an
# `option`. A shot or an own die's bad outcome is `second`. An `aside` is left to a menu.
Role = Literal["main", "option", "good", "second", "aside", ""]
Given = Command | Undo | ShowBattle | Look


@dataclass(frozen=True, slots=True)
class Field:
    """A value of an offer's command: a number, several `options` to tick, or else a text."""

    name: str
    caption: str
    values: range | None = None
    start: int | None = None
    phone_only: bool = False  # the buttons leave it as the command has it
    text: str = ""  # to begin with
    # Under each heading, ids and their names. The command has those that begin ticked.
    options: Mapping[str, Mapping[str, str]] | None = None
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


@dataclass(frozen=True, slots=True)
class News:
    title: str
    lines: Sequence[str] = ()
    kicker: str = ""
    hint: str = ""  # what the players do next
    unit: str | None = None  # whom it is about
    dice: tuple[int, ...] = ()
    verdict: str = ""


@dataclass(frozen=True, slots=True)
class Preview:
    """A scenario, as much of it as anyone may know before it is started."""

    size: str
    forces: Mapping[str, Sequence[str]]
    starts: Mapping[str, bool | None]  # each way to start, the usual one first, and if it has a GM
    notes: Sequence[str] = ()
