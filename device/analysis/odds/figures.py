"""A scenario's figures, exact and simulated. As JSON they are public: add, but never rename."""

from msgspec import Struct

from quartermaster.device.analysis.odds.plan import Plan
from quartermaster.device.analysis.odds.tally import Estimate, Tally
from quartermaster.device.analysis.odds.variants import variants
from quartermaster.rules.odds import Odds, exact
from quartermaster.rules.scenario import BattleScenario

ByTurn = list[Estimate | None]  # None while the side has no unit in the battle


class SideFigures(Struct, frozen=True):
    can_move: ByTurn
    can_fire: ByTurn
    can_both: ByTurn
    ready: Estimate  # `can_both` over the whole game
    ran_dry: Estimate
    ran_empty: Estimate
    deliveries: Estimate
    what_if: dict[str, Estimate]  # the change in `ready`


class TruckFigures(Struct, frozen=True):
    queue: list[Estimate]
    deliveries: Estimate


class Figures(Struct, frozen=True):
    units: dict[str, Odds]
    simulation: Plan
    sides: dict[str, SideFigures]  # those with a fighting unit in the turns played
    supply_units: dict[str, TruckFigures]


def figures(scenario: BattleScenario, plan: Plan, tally: Tally) -> Figures:
    turns = range(1, plan.turns + 1)
    changes = variants(scenario, plan.style)

    def mean(*key: str | int, out_of: int = 0) -> Estimate:
        return tally.mean(key, plan.games, out_of)

    def side_figures(side: str, strength: dict[int, int]) -> SideFigures:
        def by_turn(what: str) -> ByTurn:
            return [mean(what, side, t, out_of=n) if n else None for t, n in strength.items()]

        unit_turns = sum(strength.values())
        ready = mean("ready", side, out_of=unit_turns)
        return SideFigures(
            can_move=by_turn("can_move"),
            can_fire=by_turn("can_fire"),
            can_both=by_turn("can_both"),
            ready=ready,
            ran_dry=mean("ran_dry", side),
            ran_empty=mean("ran_empty", side),
            deliveries=mean("deliveries", side),
            what_if={
                name: _possible(
                    tally.mean((name, side), plan.replays, unit_turns, signed=True), ready
                )
                for name in changes
            },
        )

    sides = {}
    for side in scenario.sides:
        arrivals = [unit.from_turn for unit in scenario.units if unit.side == side.id]
        strength = {turn: sum(arrival <= turn for arrival in arrivals) for turn in turns}
        if any(strength.values()):
            sides[side.id] = side_figures(side.id, strength)
    trucks = {
        truck: TruckFigures([mean("queue", truck, t) for t in turns], mean("deliveries", truck))
        for truck in scenario.trucks
    }
    return Figures(exact(scenario), plan, sides, trucks)


def _possible(change: Estimate, share: Estimate) -> Estimate:
    """A change is measured on fewer games than the share, and so could take it past 0 or 1."""
    values = change.mean, change.low, change.high
    return Estimate(*(round(min(max(by, -share.mean), 1 - share.mean), 4) + 0.0 for by in values))
