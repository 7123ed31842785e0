"""What happened, with its faces and outcomes, so that replaying it needs no rule.

Saved games hold these: a change of a name or a field needs a journal upgrade.
"""

from msgspec import Struct

from quartermaster.rules.commands import Stage, kebab
from quartermaster.rules.dice import Purpose, RollKey
from quartermaster.rules.scenario import MapUnit, Shortage


class _Event(Struct, frozen=True, tag_field="is", tag=kebab):
    pass


class TurnBegan(_Event, frozen=True):
    turn: int


class Destroyed(_Event, frozen=True):
    unit: str


class GameEnded(_Event, frozen=True):
    winner: str | None = None


# Battle


class Dealt(_Event, frozen=True):
    cards: tuple[str, ...]


class Drawn(_Event, frozen=True):
    card: str
    for_good: bool = False


class ActivationEnded(_Event, frozen=True):
    pass


class ShortageBegan(_Event, frozen=True):
    shortage: Shortage


class ShortageLifted(_Event, frozen=True):
    shortage: Shortage


class Rolled(_Event, frozen=True):
    """`faces` is empty where the players rolled their own dice."""

    turn: int
    unit: str
    purpose: Purpose
    nth: int
    faces: tuple[int, ...]
    good: bool

    @property
    def key(self) -> RollKey:
        return RollKey(self.turn, self.unit, self.purpose, self.nth)


class Moved(_Event, frozen=True):
    unit: str


class RanDry(_Event, frozen=True):
    unit: str


class Left(_Event, frozen=True):
    unit: str


class Returned(_Event, frozen=True):
    unit: str


class RanOutOfAmmo(_Event, frozen=True):
    unit: str


class Placed(_Event, frozen=True):
    unit: str
    on_table: bool


class Staged(_Event, frozen=True):
    """A supply unit's round goes on. A restocking one is ready again in turn `until`."""

    unit: str
    stage: Stage
    target: str | None = None
    until: int = 0


class Resupplied(_Event, frozen=True):
    unit: str
    by: str


class DiceChosen(_Event, frozen=True):
    own: bool


class StocksCorrected(_Event, frozen=True):
    unit: str
    fuel: bool
    ammo: bool


class Revived(_Event, frozen=True):
    unit: str


# Campaign


class PhaseBegan(_Event, frozen=True):
    phase: int


class TurnEnded(_Event, frozen=True):
    pass


class Readied(_Event, frozen=True):
    side: str
    for_phase: int


class Produced(_Event, frozen=True):
    side: str
    points: int


class PointsAdded(_Event, frozen=True):
    side: str
    points: int


class UpkeepPaid(_Event, frozen=True):
    side: str
    from_points: int
    from_depots: dict[str, int]
    shortfall: int


class Stocked(_Event, frozen=True):
    side: str
    depot: str
    points: int


class ProductionSet(_Event, frozen=True):
    side: str
    points: int


class MoraleSet(_Event, frozen=True):
    unit: str
    morale: int


class IsolationSet(_Event, frozen=True):
    unit: str
    isolated: bool


class Arrived(_Event, frozen=True):
    unit: MapUnit


class Requested(_Event, frozen=True):
    side: str
    turns: int | None


class TruceBlocked(_Event, frozen=True):
    isolated: tuple[str, ...]


class TruceBegan(_Event, frozen=True):
    turns: int
    last_turn: int


class TruceEnded(_Event, frozen=True):
    morale: int


Event = (
    TurnBegan
    | Destroyed
    | GameEnded
    | Dealt
    | Drawn
    | ActivationEnded
    | ShortageBegan
    | ShortageLifted
    | Rolled
    | Moved
    | RanDry
    | Left
    | Returned
    | RanOutOfAmmo
    | Placed
    | Staged
    | Resupplied
    | DiceChosen
    | StocksCorrected
    | Revived
    | PhaseBegan
    | TurnEnded
    | Readied
    | Produced
    | PointsAdded
    | UpkeepPaid
    | Stocked
    | ProductionSet
    | MoraleSet
    | IsolationSet
    | Arrived
    | Requested
    | TruceBlocked
    | TruceBegan
    | TruceEnded
)
