"""What players ask for. In JSON a command is `{"do": "end-turn", ...its fields}`."""

import re
from functools import cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from quartermaster.rules.dice import Attempted
from quartermaster.rules.scenario import TRUCKS, Name, Shortage
from quartermaster.rules.schema import tidy, tidy_lines

Stage = Literal["ready", "resupplying", "empty", "restocking", "spent"]
Horizon = Literal["not-yet", "phase", "turn", "truce"]


@cache
def kebab(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", class_name).lower()


class _Command(Struct, frozen=True, tag_field="do", tag=kebab, forbid_unknown_fields=True):
    def __post_init__(self) -> None:
        """However a command is made, no text in it can command a terminal or break a report."""
        for name in self.__struct_fields__:
            match getattr(self, name):
                case str(letter) if name == "text":  # C8: it keeps its lines
                    force_setattr(self, name, tidy_lines(letter))
                case str(words):
                    force_setattr(self, name, tidy(words))
                case tuple(ids):
                    force_setattr(self, name, tuple(map(tidy, ids)))


class Destroy(_Command, frozen=True):
    """Marks a unit as lost (D6, C4)."""

    unit: str


class EndTurn(_Command, frozen=True):
    """Ends the turn, whatever cards or phases are left (D5, C2)."""


class EndGame(_Command, frozen=True):
    """Ends the game, with a side as its winner or with none (D7, C6).

    Once a battle is over it only names the winner, or says that `nobody` won.
    """

    winner: str | None = None
    nobody: bool = False


# Battle. `told` is the outcome of the players' own dice, True if it was the good one (X3).


class Draw(_Command, frozen=True):
    """This card has come out of the deck (D1)."""

    card: str


class DrawNext(_Command, frozen=True):
    """The box draws the card (V1)."""


class Call(_Command, frozen=True):
    """Activates one of the units that the last card called (G4)."""

    unit: str


class Reveal(_Command, frozen=True):
    """A hidden unit is spotted (G3)."""

    unit: str


class Hits(_Command, frozen=True):
    """A unit tests its morale so many times; or with `failed`, has failed so many (G5)."""

    unit: str
    hits: int
    failed: bool = False


class Attempt(_Command, frozen=True):
    """The active unit makes this roll, such as a rally (G6)."""

    roll: Attempted
    told: bool | None = None


class Capture(_Command, frozen=True):
    """This side takes a supply unit (S10)."""

    unit: str
    side: str


class Move(_Command, frozen=True):
    """The active unit moves, after a fuel roll if one is due (F3)."""

    told: bool | None = None


class Leave(_Command, frozen=True):
    """The active unit, out of fuel, leaves by its own table edge (F4)."""


class TakeTest(_Command, frozen=True):
    """The active unit takes its test: to come back on (F6), to deliver (S6) or to arrive (V6)."""

    told: bool | None = None


class Fire(_Command, frozen=True):
    """A unit fires, by default the active one. `defensive`: it is being assaulted (A2 to A4)."""

    unit: str | None = None
    defensive: bool = False
    told: bool | None = None


class React(_Command, frozen=True):
    """A shot of so many dice out of turn, rolled before its unit is named (A4)."""

    dice: int = 2


class NameShot(_Command, frozen=True):
    """Says whose the unnamed double was, or with None that it costs nobody anything (A4)."""

    unit: str | None = None


class Reach(_Command, frozen=True):
    """The active supply unit gets to this unit in need (S5)."""

    unit: str


class Drive(_Command, frozen=True):
    """The active supply unit drives, and gets to nobody (S5)."""


class Deploy(_Command, frozen=True):
    """Before the first card, a supply unit is put on or off the table (S1)."""

    unit: str
    on_table: bool


class UseDice(_Command, frozen=True):
    """From now on the players roll their own dice, or the box rolls (X3)."""

    own: bool


class Correct(_Command, frozen=True):
    """Overrules the book for one unit: sets the fields that are given (D8)."""

    unit: str
    fuel: bool | None = None
    ammo: bool | None = None
    on_table: bool | None = None
    destroyed: bool | None = None
    supply: Stage | None = None
    target: str | None = None
    morale: int | None = None
    experience: str | None = None
    motorised: bool | None = None
    step: int | None = None
    hidden: bool | None = None
    loads: int | None = None


class SetShort(_Command, frozen=True):
    """Before the first card: whether a side is to be short of fuel and ammunition (L3)."""

    side: str
    short: bool


class CorrectShortage(_Command, frozen=True):
    """Overrules the book: starts or lifts a shortage (D8)."""

    shortage: Shortage
    in_force: bool


class Join(_Command, frozen=True):
    """Adds a regular unit on foot, or a supply unit for the whole side, to the battle (D9)."""

    side: str
    name: str
    supply: bool = False


class Rename(_Command, frozen=True):
    """Gives a unit, a supply unit or a side a new name (D9)."""

    id: str
    name: str


class SetLastTurn(_Command, frozen=True):
    """Moves the battle's last turn, or with None removes it (D9)."""

    turn: int | None = None


BattleCommand = (
    Destroy
    | EndTurn
    | EndGame
    | Draw
    | DrawNext
    | Call
    | Reveal
    | Hits
    | Attempt
    | Capture
    | Move
    | Leave
    | TakeTest
    | Fire
    | React
    | NameShot
    | Reach
    | Drive
    | Deploy
    | UseDice
    | Correct
    | SetShort
    | CorrectShortage
    | Join
    | Rename
    | SetLastTurn
)


# Campaign


class NextPhase(_Command, frozen=True):
    """Moves the marker to the next phase, or after the last one to the next turn (C1)."""


class RunTruce(_Command, frozen=True):
    """Ends every turn that is left of the truce (T6)."""


class Ready(_Command, frozen=True):
    """Without a GM: how far this general is willing to go on."""

    side: str
    through: Horizon


class Request(_Command, frozen=True):
    """A general asks in secret for a truce of so many turns (T1)."""

    side: str
    turns: int


class Withdraw(_Command, frozen=True):
    """A general takes back their request for a truce (T2)."""

    side: str


class Depot(_Command, frozen=True):
    """Moves a side's points into a named depot, or out of it if negative or `out` (C3)."""

    side: str
    name: str
    points: int
    out: bool = False  # a phone's number pad may have no minus

    @property
    def change(self) -> int:
        return -self.points if self.out else self.points


class AddPoints(_Command, frozen=True):
    """Records points that a side gained, or spent if negative or `spent` (C4)."""

    side: str
    points: int
    spent: bool = False

    @property
    def change(self) -> int:
        return -self.points if self.spent else self.points


class SetProduction(_Command, frozen=True):
    """Sets what a side gains in each production phase (C4)."""

    side: str
    points: int


class SetMorale(_Command, frozen=True):
    """Records a unit's morale (C4)."""

    unit: str
    morale: int


class Isolate(_Command, frozen=True):
    """Records that a unit is cut off, or relieved (C4)."""

    unit: str
    isolated: bool = True


class Arrive(_Command, frozen=True):
    """Records a new unit on the map (C4)."""

    side: str
    name: str
    upkeep: int = 0
    morale: int = 9


class SetUpkeep(_Command, frozen=True):
    """Records what a unit consumes in each turn (C4)."""

    unit: str
    upkeep: int


class SetPlace(_Command, frozen=True):
    """Records where a unit is: in any words or none (C4), or on a map in which area (M9)."""

    unit: str
    place: str = ""


class BringBack(_Command, frozen=True):
    """Corrects a loss that was recorded by mistake (C4)."""

    unit: str


class Orders(_Command, frozen=True):
    """A general writes to the GM (C8)."""

    side: str
    text: str


class Tell(_Command, frozen=True):
    """The GM writes to a side (C8)."""

    side: str
    text: str


class AgreeEnd(_Command, frozen=True):
    """Without a GM: a general's word that this side has won, or with None that none has (C6)."""

    side: str
    winner: str | None = None


class PlayOn(_Command, frozen=True):
    """Without a GM: a general says that the campaign goes on, whoever would have ended it (C6)."""

    side: str


class Concede(_Command, frozen=True):
    """A side gives up, and leaves the campaign to the others (C6)."""

    side: str


class March(_Command, frozen=True):
    """Gives a unit its route for this turn, or with no area takes it away (M2)."""

    unit: str
    route: tuple[str, ...] = ()


class Rebuild(_Command, frozen=True):
    """Buys back a lost troop (C9)."""

    troop: str


class OpenBattle(_Command, frozen=True):
    """Opens a battle of these units (L1). `trucks` is the players' word for its supply units."""

    battle: str
    units: tuple[str, ...]
    trucks: Name = TRUCKS


class Commit(_Command, frozen=True):
    """Without a GM: a general's units for a battle. The first says against whom, or all (L1)."""

    side: str
    battle: str
    units: tuple[str, ...]
    against: tuple[str, ...] = ()
    trucks: Name = TRUCKS


class SetLosses(_Command, frozen=True):
    """Enters all the troops that a battle cost, in place of those that the box saw lost (L4)."""

    battle: str
    troops: tuple[str, ...] = ()


class SetCost(_Command, frozen=True):
    """Enters what a side is to pay for its deliveries in a battle (L4)."""

    battle: str
    side: str
    points: int


class SetWinner(_Command, frozen=True):
    """Enters who won a battle, or with None that nobody did (L4)."""

    battle: str
    winner: str | None = None


class SetMoraleAfter(_Command, frozen=True):
    """Enters the morale that a unit is to have once its battle is settled (L4)."""

    battle: str
    unit: str
    morale: int


class Settle(_Command, frozen=True):
    """Takes a battle's result into the campaign, and closes the battle (L4)."""

    battle: str


class CallOff(_Command, frozen=True):
    """Closes a battle, and changes nothing else (L5)."""

    battle: str


class Result(Struct, frozen=True):
    """The troops that a battle cost, the points that each side pays, and who won."""

    lost: tuple[str, ...]
    costs: tuple[tuple[str, int], ...]
    winner: str | None = None


class Agree(_Command, frozen=True):
    """Without a GM: a general's word to settle a battle, or else to call it off (L4, L5).

    `result` is the one that they were shown, so that they never agree to another.
    """

    side: str
    battle: str
    settle: bool = True
    result: Result | None = None


CampaignCommand = (
    Destroy
    | EndTurn
    | EndGame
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
    | SetUpkeep
    | SetPlace
    | BringBack
    | Orders
    | Tell
    | AgreeEnd
    | PlayOn
    | Concede
    | March
    | Rebuild
    | OpenBattle
    | Commit
    | SetLosses
    | SetCost
    | SetWinner
    | SetMoraleAfter
    | Settle
    | CallOff
    | Agree
)

Command = BattleCommand | CampaignCommand
