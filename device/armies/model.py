"""What an import finds, and what the player adds to it."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from quartermaster.device.errors import UserError
from quartermaster.device.files.text import MB, shown
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import MAX_NAME, MAX_UNITS

MAX_BYTES = 10 * MB  # of one file
MAX_COUNT = 999
SUFFIXES = (".ros", ".rosz", ".json", ".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")

Cargo = Literal["both", "fuel", "ammo"]


class Guess(Struct, frozen=True):
    text: str  # whole sentences, in the player's language
    field: str = ""  # the field of its unit that was guessed


class Unit(Struct, kw_only=True):
    name: str
    side: str  # the side's name
    motorised: bool = False
    experience: str = "regular"
    morale: int | None = None
    count: int = 1  # how many of it the list gives: a supply unit's vehicles
    from_turn: int = 1
    supply: bool = False  # a supply unit, for which motorised, experience and morale do not count
    supports: list[str] = []  # names of its side's units; none: all of them
    carries: Cargo = "both"
    guesses: list[Guess] = []


class Forces(Struct, kw_only=True):
    sides: list[str]
    units: list[Unit]
    guesses: list[Guess] = []  # about the files: columns and sides
    left_out: list[Unit] = []  # each line that seemed no unit, as one; its guess says why


class Terms(Struct, frozen=True, kw_only=True):
    """By default both shortage cards are in the first deck, and hit every side."""

    name: str = ""
    fuel_from: int | None = 1  # None: no such shortage
    ammo_from: int | None = 1
    fuel_sides: tuple[str, ...] = ()  # by name, id or number; none: all
    ammo_sides: tuple[str, ...] = ()
    supply: bool = False  # adds a supply unit to each side that has none


class Army(Struct):
    """One roster or sheet. A unit whose side is empty belongs to the side called `name`."""

    name: str
    units: list[Unit] = []
    guesses: list[Guess] = []
    left_out: list[Unit] = []
    shares_sides: bool = True  # a side that it names is the one of that name in other files

    def add(self, unit: Unit) -> None:
        self.units.append(unit)
        require_room(len(self.units))

    def leave_out(self, line: Unit, reason: str) -> None:
        """`line` is what it becomes if the player takes it in."""
        self.left_out.append(replace(line, name=line.name[:MAX_NAME], guesses=[Guess(reason)]))


class Unusable(UserError):
    """What is wrong with a file. Whoever knows the file's name adds it."""


class NoNames(UserError):
    """A sheet in which no column seems to hold the names. The player can pick one."""

    def __init__(self, file: str, headings: list[str]) -> None:
        message = _("{file} has no column of names, one unit to a row. Its headings: {headings}")
        super().__init__(message.format(file=file, headings=shown(", ".join(headings), 200)))
        self.file, self.headings = file, headings


def require_room(units: int) -> None:
    if units > MAX_UNITS:
        raise Unusable(_("There are too many units: the limit is {limit}.").format(limit=MAX_UNITS))
