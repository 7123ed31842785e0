"""What happened, with its faces and outcomes, so that replaying it needs no rule.

Saved games hold these: a change of a name or a field needs a journal upgrade.
"""

from msgspec import UNSET, Struct, UnsetType

from quartermaster.rules.commands import Result, Stage, kebab
from quartermaster.rules.dice import RollKey, RollKind
from quartermaster.rules.scenario import (
    Ammo,
    BattleScenario,
    FightingUnit,
    Fuel,
    MapUnit,
    Morale,
    Name,
    Shortage,
    SupplyUnit,
    Turn,
)


class _Event(Struct, frozen=True, tag_field="is", tag=kebab):
    pass


class TurnBegan(_Event, frozen=True):
    """The turn marker has moved to this turn."""

    turn: int


class Destroyed(_Event, frozen=True):
    """A unit is lost."""

    unit: str


class GameEnded(_Event, frozen=True):
    """The game is over, with or without a winner. `out_of_turns`: its last turn did it."""

    winner: str | None = None
    out_of_turns: bool = False


# Battle


class Dealt(_Event, frozen=True):
    """These cards are the new turn's deck (D2). `needs`: who lacks what, where S4 asks for it."""

    cards: tuple[str, ...]
    needs: tuple[tuple[str, Shortage], ...] = ()
    hidden: tuple[str, ...] = ()  # the units for which a side's shared card stands (G3)


class Redealt(_Event, frozen=True):
    """Before the first draw, a card goes into the deck or out of it (S1, S4, D8, D9)."""

    card: str
    in_deck: bool
    hidden: tuple[str, ...] = ()  # more units for which it stands (G3)


class Drawn(_Event, frozen=True):
    """A card is drawn, and activates its unit if it has one. `for_good`: it never comes back."""

    card: str
    for_good: bool = False
    calls: tuple[str, ...] = ()


class Called(_Event, frozen=True):
    """A unit that the last card called is activated (G4)."""

    unit: str


class HiddenSet(_Event, frozen=True):
    """A unit is spotted, or by a correction is hidden (G3, D8)."""

    unit: str
    hidden: bool


class Shaken(_Event, frozen=True):
    """A unit has failed so many tests of its morale, and is now on this step (G5)."""

    unit: str
    failures: int
    step: int


class StepSet(_Event, frozen=True):
    """A unit has rallied to this step, or is corrected to it. 0 is steady (G6, D8)."""

    unit: str
    step: int


class LoadsCorrected(_Event, frozen=True):
    """The players have set a supply unit's deliveries left (D8)."""

    unit: str
    loads: int


class Captured(_Event, frozen=True):
    """A supply unit now serves this side (S10)."""

    unit: str
    side: str


class WinnerNamed(_Event, frozen=True):
    """The players have said who won a battle that is over, if anyone did (D7)."""

    winner: str | None


class PutBack(_Event, frozen=True):
    """A card that was drawn this turn is in the deck again (D8)."""

    card: str


class ActivationResumed(_Event, frozen=True):
    """A unit that was brought back goes on with its activation (D8)."""

    unit: str


class ActivationEnded(_Event, frozen=True):
    """The active unit can do no more."""


class ShortageBegan(_Event, frozen=True):
    """A shortage is in force, and its card is out of the deck (F2, A1)."""

    shortage: Shortage


class ShortagesSet(_Event, frozen=True):
    """The players have changed whom the shortages hit (L3)."""

    fuel: Fuel | None
    ammo: Ammo | None


class ShortageLifted(_Event, frozen=True):
    """The players have ended a shortage (D8)."""

    shortage: Shortage


class Rolled(_Event, frozen=True):
    """A roll and its outcome. `faces` is empty where the players rolled their own dice."""

    turn: int
    unit: str
    purpose: RollKind
    nth: int
    faces: tuple[int, ...]
    good: bool
    reaction: int = 0
    side: str | None = None  # that rolled a shot with no unit named, where the box knows (A4)

    @property
    def key(self) -> RollKey:
        return RollKey(self.turn, self.unit, self.purpose, self.nth, self.reaction)


class ShotNamed(_Event, frozen=True):
    """The unnamed double, as the roll of the unit that fired it; None if it is nobody's (A4)."""

    roll: Rolled | None


class Moved(_Event, frozen=True):
    """A unit made its move."""

    unit: str


class RanDry(_Event, frozen=True):
    """A unit is out of fuel (F3)."""

    unit: str


class Left(_Event, frozen=True):
    """A unit has left the table for fuel, and its player keeps its card (F4, F5)."""

    unit: str


class Returned(_Event, frozen=True):
    """A unit that had left is back on the table, with 1 AP (F6)."""

    unit: str
    restored: tuple[Shortage, ...]


class RanOutOfAmmo(_Event, frozen=True):
    """A unit is out of ammunition (A2)."""

    unit: str


class Placed(_Event, frozen=True):
    """A unit is put on or off the table."""

    unit: str
    on_table: bool


class Staged(_Event, frozen=True):
    """A supply unit's round goes on. A restocking one is ready again in turn `until`."""

    unit: str
    stage: Stage
    target: str | None = None
    until: int = 0


class Resupplied(_Event, frozen=True):
    """A supply unit has made its delivery to this unit (S6)."""

    unit: str
    by: str
    restored: tuple[Shortage, ...]


class DiceChosen(_Event, frozen=True):
    """The players roll their own dice from now on, or the box does (X3)."""

    own: bool


class StocksCorrected(_Event, frozen=True):
    """The players have set a unit's fuel and ammunition (D8)."""

    unit: str
    fuel: bool
    ammo: bool


class Revived(_Event, frozen=True):
    """The players have brought a destroyed unit back (D8)."""

    unit: str


class ProfileCorrected(_Event, frozen=True):
    """The players have set those of a unit's values that are not None (D8)."""

    unit: str
    morale: Morale | None
    experience: str | None
    motorised: bool | None


class Joined(_Event, frozen=True):
    """A new fighting unit is on the table (D9)."""

    spec: FightingUnit


class SupplyJoined(_Event, frozen=True):
    """A new supply unit is ready (D9)."""

    spec: SupplyUnit


class Renamed(_Event, frozen=True):
    """A unit, a supply unit or a side has a new name (D9)."""

    id: str
    name: Name


class LastTurnSet(_Event, frozen=True):
    """The battle has a new last turn, or none (D9)."""

    turn: Turn | None


class Reopened(_Event, frozen=True):
    """A battle that its last turn had ended goes on (D9)."""


BattleEvent = (
    TurnBegan
    | Destroyed
    | GameEnded
    | Dealt
    | Redealt
    | Drawn
    | Called
    | HiddenSet
    | Shaken
    | StepSet
    | LoadsCorrected
    | Captured
    | WinnerNamed
    | PutBack
    | ActivationResumed
    | ActivationEnded
    | ShortageBegan
    | ShortagesSet
    | ShortageLifted
    | Rolled
    | ShotNamed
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
    | ProfileCorrected
    | Joined
    | SupplyJoined
    | Renamed
    | LastTurnSet
    | Reopened
)


# Campaign


class PhaseBegan(_Event, frozen=True):
    """The marker has moved to the phase at this place in the scenario's list (C1)."""

    phase: int


class TurnEnded(_Event, frozen=True):
    """A campaign's turn is closed: no general can undo past it (C7)."""


class Readied(_Event, frozen=True):
    """A general is willing to go on as far as this phase; 0 takes that back.

    The word lasts for this turn, or for the truce if it reaches beyond the turn's end.
    """

    side: str
    for_phase: int


class Produced(_Event, frozen=True):
    """A side has gained its production (C2)."""

    side: str
    points: int


class PointsAdded(_Event, frozen=True):
    """A side has gained points, or spent them if negative (C4)."""

    side: str
    points: int


class UpkeepPaid(_Event, frozen=True):
    """A side has paid for its units, and `shortfall` is what it could not pay (C2)."""

    side: str
    from_points: int
    from_depots: dict[str, int]
    shortfall: int


class Stocked(_Event, frozen=True):
    """Points have gone into a depot, or out of it if negative (C3)."""

    side: str
    depot: str
    points: int


class ProductionSet(_Event, frozen=True):
    """A side has a new production (C4)."""

    side: str
    points: int
    from_turn: int | None = None  # format 1 did not say


class MoraleSet(_Event, frozen=True):
    """A unit has a new morale (C4)."""

    unit: str
    morale: int


class IsolationSet(_Event, frozen=True):
    """A unit is cut off, or relieved (C4)."""

    unit: str
    isolated: bool


class Arrived(_Event, frozen=True):
    """A new unit is on the map (C4)."""

    unit: MapUnit


class UpkeepSet(_Event, frozen=True):
    """A unit has a new upkeep (C4)."""

    unit: str
    upkeep: int


class PlaceSet(_Event, frozen=True):
    """A unit is in a new place (C4)."""

    unit: str
    place: str


class BroughtBack(_Event, frozen=True):
    """A unit was not destroyed after all, and these of its troops were not lost (C4)."""

    unit: str
    troops: tuple[str, ...]


class Written(_Event, frozen=True):
    """A side has written to the GM, or the GM to it (C8)."""

    side: str
    text: str
    by_gm: bool


class EndAgreed(_Event, frozen=True):
    """A general would end the campaign with this winner. The word lasts for this turn (C6)."""

    side: str
    winner: str | None


class EndDeclined(_Event, frozen=True):
    """A general would play on, so every word for an end is void (C6)."""

    side: str


class EndLapsed(_Event, frozen=True):
    """The turn has ended before every general gave their word for an end (C6)."""


class Conceded(_Event, frozen=True):
    """A side has given up, and nothing waits for it any more (C6)."""

    side: str


class Rebuilt(_Event, frozen=True):
    """A unit has bought back a lost troop, for these points (C9)."""

    unit: str
    troop: str
    points: int


class Routed(_Event, frozen=True):
    """A unit is to follow this route, which may be empty (M2)."""

    unit: str
    route: tuple[str, ...]


class MovementEnded(_Event, frozen=True):
    """The routes are used up (M3), and the GM's rulings on isolation end (M9)."""


class Marched(_Event, frozen=True):
    """The areas that each of a side's units went through. The `halted` fell short (M3)."""

    side: str
    paths: dict[str, tuple[str, ...]]
    halted: tuple[str, ...]


class FellBack(_Event, frozen=True):
    """After a lost battle, the area that each of a side's units is in now (M7)."""

    side: str
    places: dict[str, str]


class AreasLost(_Event, frozen=True):
    """A side holds these areas no longer. It is not told who does (M4, M6)."""

    side: str
    areas: tuple[str, ...]


class AreasTaken(_Event, frozen=True):
    """A side holds these areas now (M4)."""

    side: str
    areas: tuple[str, ...]


class DepotsLost(_Event, frozen=True):
    """A side's first base has passed to an enemy, and with it these points (M4)."""

    side: str
    depots: dict[str, int]


class SupplyTraced(_Event, frozen=True):
    """These of a side's units have become isolated, and those are so no longer (M5)."""

    side: str
    isolated: tuple[str, ...]
    relieved: tuple[str, ...]


class Sighting(Struct, frozen=True):
    """M6: who held an area in that turn, and how many units each enemy had there."""

    turn: int
    held_by: str | None
    units: dict[str, int]


class Sighted(_Event, frozen=True):
    """A side has sighted these areas (M6)."""

    side: str
    areas: dict[str, Sighting]


class Requested(_Event, frozen=True):
    """A side's standing request for a truce is now this, or None (T1, T2)."""

    side: str
    turns: int | None


class TruceBlocked(_Event, frozen=True):
    """All sides asked for a truce, but these units are isolated (T4)."""

    isolated: tuple[str, ...]


class TruceBegan(_Event, frozen=True):
    """A truce has begun, and lasts to the end of `last_turn` (T3)."""

    turns: int
    last_turn: int


class RequestUsed(_Event, frozen=True):
    """The truce that begins has used up this side's request (T3)."""

    side: str


class TruceEnded(_Event, frozen=True):
    """The truce is over. `morale` is what the table is told that the units rest to (T7)."""

    morale: int


class Rested(_Event, frozen=True):
    """After a truce, these units of one side have this morale (T7)."""

    side: str
    units: tuple[str, ...] | None  # format 1 did not list them, and meant all that survived
    morale: int


class BattleCalled(_Event, frozen=True):
    """These sides are to fight a battle of this name (L1)."""

    battle: str
    sides: tuple[str, ...]


class Committed(_Event, frozen=True):
    """These are a side's units in a battle (L1)."""

    battle: str
    side: str
    units: tuple[str, ...]


class BattleOpened(_Event, frozen=True):
    """A battle is open, with this scenario and the events that begin its turn 1 (L2, L3)."""

    battle: str
    scenario: BattleScenario
    events: tuple[BattleEvent, ...]


class Fought(_Event, frozen=True):
    """What one action came to in an open battle. That action has no other event."""

    battle: str
    events: tuple[BattleEvent, ...]


class LossesEntered(_Event, frozen=True):
    """These troops count as lost in a battle's result, and so do any that fall later (L4)."""

    battle: str
    troops: tuple[str, ...]


class CostEntered(_Event, frozen=True):
    """A side pays this in a battle's result (L4)."""

    battle: str
    side: str
    points: int


class WinnerEntered(_Event, frozen=True):
    """This side is the winner in a battle's result, or with None nobody is (L4)."""

    battle: str
    winner: str | None


class MoraleEntered(_Event, frozen=True):
    """A unit is to have this morale once its battle is settled (L4)."""

    battle: str
    unit: str
    morale: int


class Agreed(_Event, frozen=True):
    """A general would settle a battle with this result, or with None call it off (L4, L5)."""

    battle: str
    side: str
    result: Result | None


class Settled(_Event, frozen=True):
    """A battle is closed, and cost these troops (L4)."""

    battle: str
    lost: tuple[str, ...]
    winner: str | UnsetType | None = UNSET  # format 2 left it to the battle's own end


class CalledOff(_Event, frozen=True):
    """A battle is closed without a result, or has lapsed before it opened (L5)."""

    battle: str


class TroopsLost(_Event, frozen=True):
    """A unit has lost these troops (L4)."""

    unit: str
    troops: tuple[str, ...]


class DeliveriesPaid(_Event, frozen=True):
    """A side has paid for a battle's deliveries, and `unpaid` is what it could not pay (L4)."""

    side: str
    from_points: int
    from_depots: dict[str, int]
    unpaid: int


ResultEntered = LossesEntered | CostEntered | WinnerEntered

CampaignEvent = (
    TurnBegan
    | Destroyed
    | GameEnded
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
    | UpkeepSet
    | PlaceSet
    | BroughtBack
    | Written
    | EndAgreed
    | EndDeclined
    | EndLapsed
    | Conceded
    | Rebuilt
    | Routed
    | MovementEnded
    | Marched
    | FellBack
    | AreasLost
    | AreasTaken
    | DepotsLost
    | SupplyTraced
    | Sighted
    | Requested
    | TruceBlocked
    | TruceBegan
    | RequestUsed
    | TruceEnded
    | Rested
    | BattleCalled
    | Committed
    | BattleOpened
    | Fought
    | LossesEntered
    | CostEntered
    | WinnerEntered
    | MoraleEntered
    | Agreed
    | Settled
    | CalledOff
    | TroopsLost
    | DeliveriesPaid
)

Event = BattleEvent | CampaignEvent
