"""The rows of a journal. Each is stored as its type, its format's version and its JSON."""

from datetime import date
from typing import Literal

import msgspec
from msgspec import Struct, field

from quartermaster.rules.commands import kebab
from quartermaster.rules.events import Event
from quartermaster.rules.scenario import EXPERIENCE_OVER, Scenario
from quartermaster.rules.undo import Action

FORMAT = 3  # on every row, so that an older release knows an old game that was played on

# What a battle is played with: its own cards, the box's numbered deck, or none.
Pack = Literal["own", "numbered", "none"]


class Started(Struct, frozen=True):
    """A game's first row. It holds the scenario, so that editing the file changes no game."""

    scenario: Scenario
    events: tuple[Event, ...]
    source: str
    secret: bytes
    on: date | None = None  # where the box knew the date
    no_cards: bool = False  # so none is asked for


class Acted(Struct, frozen=True):
    action: Action
    key: str | None = None  # a phone's name for the command, so that a repeat is seen
    on: date | None = None
    is_news: bool = True  # format 1 kept no note of who had looked, so its rows are none


class Undone(Struct, frozen=True):
    number: int
    action: Action
    by: str
    key: str | None = None
    is_news: bool = True


class Enrolled(Struct, frozen=True):
    tags: dict[str, str]  # a card's id, and the id of the RFID tag on it


class Sealed(Struct, frozen=True):
    """A private view has been opened: from now on a seat's card changes only by consent (C5)."""


class Unsealed(Struct, frozen=True):
    """The box's keeper has cleared every seat's card, from the command line."""

    turn: int


class Replaced(Struct, frozen=True):
    seat: str
    tag: str
    turn: int


class Revoked(Struct, frozen=True):
    seat: str
    by_phone_in: int | None = None  # the turn, if it was done through that very link


class Looked(Struct, frozen=True):
    """A seat has read what changed for it."""

    seat: str


class PutOnBox(Struct, frozen=True):
    """The box plays this battle of its campaign, or with None the campaign again."""

    battle: str | None
    no_cards: bool = False


class OfBattle(Struct, frozen=True):
    """Only in format 2, where a campaign's battle had links of its own to revoke. It is ignored."""

    battle: str
    row: tuple[str, int, str]


class Settings(Struct, frozen=True):
    """The whole of the box's settings: the last row counts."""

    game: int | None = None
    language: str | None = None
    deck: dict[str, str] = field(default_factory=dict)  # the numbered deck's tags
    usual_pack: Pack | None = None
    set_aside: tuple[int, ...] = ()  # the games of which another copy was chosen


Record = (
    Started
    | Acted
    | Undone
    | Enrolled
    | Sealed
    | Unsealed
    | Replaced
    | Revoked
    | Looked
    | PutOnBox
    | OfBattle
    | Settings
)
Row = tuple[str, int, str]

TYPES: dict[str, type[Record]] = {kebab(kind.__name__): kind for kind in Record.__args__}
NAMES = {kind: name for name, kind in TYPES.items()}


class TooNew(Exception):
    """Written by a later release."""


def encode(record: Record) -> Row:
    row = NAMES[type(record)], FORMAT, msgspec.json.encode(record).decode()
    decode(*row)  # one row that cannot be read back would lose the whole game
    return row


def decode(name: str, version: int, body: str) -> Record:
    if name not in TYPES or version > FORMAT:
        raise TooNew
    record: Record = msgspec.json.decode(
        _from_format_1(body) if version == 1 else body, type=TYPES[name]
    )
    return record


def _from_format_1(body: str) -> bytes:
    """Writes into its events the outcomes that it left to `apply`, and the defaults of its day."""
    match row := msgspec.json.decode(body):
        case {"scenario": {"kind": "campaign"}}:  # X2: a saved game keeps its own way
            row["scenario"]["battles"] = {"experience_test": "over", "experience": EXPERIENCE_OVER}
        case {"action": {"command": {**command}, "events": [*events]}}:
            sides = {}  # each has paid its upkeep before a truce begins or ends
            filled: list[object] = []
            row["action"]["events"] = filled
            row["is_news"] = False
            for event in events:
                filled.append(event)
                match event:
                    case {"is": "returned"}:
                        event["restored"] = ["fuel"]
                    case {"is": "resupplied"}:
                        event["restored"] = ["fuel", "ammo"]
                    case {"is": "game-ended"}:
                        event["out_of_turns"] = "winner" not in command
                    case {"is": "upkeep-paid", "side": str(side)}:
                        sides[side] = True
                    case {"is": "truce-began"}:
                        filled += ({"is": "request-used", "side": side} for side in sides)
                    case {"is": "truce-ended", "morale": morale}:
                        rest = {"is": "rested", "units": None, "morale": morale}
                        filled += (rest | {"side": side} for side in sides)
    return msgspec.json.encode(row)
