"""What players ask for. In JSON a command is `{"do": "end-turn", ...its fields}`."""

import re
from typing import Literal

from msgspec import Struct

from quartermaster.rules.scenario import Shortage

Stage = Literal["ready", "resupplying", "empty", "restocking"]
Horizon = Literal["not-yet", "phase", "turn", "truce"]


def kebab(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", class_name).lower()


class _Command(Struct, frozen=True, tag_field="do", tag=kebab, forbid_unknown_fields=True):
    pass


class Destroy(_Command, frozen=True):
    unit: str


class EndTurn(_Command, frozen=True):
    pass


class EndGame(_Command, frozen=True):
    winner: str | None = None


# Battle. `told` is the outcome of the players' own dice, True if it was the good one (X3).


class Draw(_Command, frozen=True):
    card: str


class DrawNext(_Command, frozen=True):
    """The box draws the card (V1)."""


class Move(_Command, frozen=True):
    told: bool | None = None


class Leave(_Command, frozen=True):
    pass


class TakeTest(_Command, frozen=True):
    told: bool | None = None


class Fire(_Command, frozen=True):
    unit: str | None = None
    defensive: bool = False
    told: bool | None = None


class Reach(_Command, frozen=True):
    unit: str


class Drive(_Command, frozen=True):
    pass


class Deploy(_Command, frozen=True):
    unit: str
    on_table: bool


class UseDice(_Command, frozen=True):
    own: bool


class Correct(_Command, frozen=True):
    """D8: sets the fields that are given."""

    unit: str
    fuel: bool | None = None
    ammo: bool | None = None
    on_table: bool | None = None
    destroyed: bool | None = None
    supply: Stage | None = None
    target: str | None = None


class CorrectShortage(_Command, frozen=True):
    shortage: Shortage
    in_force: bool


# Campaign


class NextPhase(_Command, frozen=True):
    pass


class RunTruce(_Command, frozen=True):
    """Ends every turn that is left of the truce."""


class Ready(_Command, frozen=True):
    """Without a GM: how far this general is willing to go on."""

    side: str
    through: Horizon


class Request(_Command, frozen=True):
    side: str
    turns: int


class Withdraw(_Command, frozen=True):
    side: str


class Depot(_Command, frozen=True):
    side: str
    name: str
    points: int


class AddPoints(_Command, frozen=True):
    side: str
    points: int


class SetProduction(_Command, frozen=True):
    side: str
    points: int


class SetMorale(_Command, frozen=True):
    unit: str
    morale: int


class Isolate(_Command, frozen=True):
    unit: str
    isolated: bool = True


class Arrive(_Command, frozen=True):
    side: str
    name: str
    upkeep: int = 0
    morale: int = 9


Command = (
    Destroy
    | EndTurn
    | EndGame
    | Draw
    | DrawNext
    | Move
    | Leave
    | TakeTest
    | Fire
    | Reach
    | Drive
    | Deploy
    | UseDice
    | Correct
    | CorrectShortage
    | NextPhase
    | RunTruce
    | Ready
    | Request
    | Withdraw
    | Depot
    | AddPoints
    | SetProduction
    | SetMorale
    | Isolate
    | Arrive
)
