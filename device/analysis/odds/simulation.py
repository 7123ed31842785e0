"""Plays a plan's games, each beside its variants, and counts what happens in them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import partial
from itertools import chain

from quartermaster.device.analysis.odds.luck import Luck
from quartermaster.device.analysis.odds.plan import Plan
from quartermaster.device.analysis.odds.players import Players, Turn
from quartermaster.device.analysis.odds.tally import Tally
from quartermaster.device.analysis.odds.variants import Variant, variants
from quartermaster.rules import events as ev
from quartermaster.rules.battle import supply
from quartermaster.rules.scenario import BattleScenario

Spread = Callable[[Callable[[range], Tally], list[range]], Iterable[Tally]]
_BATCHES = 50


def simulate(
    scenario: BattleScenario,
    plan: Plan,
    spread: Spread = map,
    progress: Callable[[int], None] = lambda games: None,
) -> Tally:
    """`spread` is a `map`, which may use other cores."""
    batches = [range(first, plan.games, _BATCHES) for first in range(min(_BATCHES, plan.games))]
    total = Tally()
    tallies = spread(partial(_play_batch, scenario, plan), batches)
    for batch, tally in zip(batches, tallies, strict=True):
        total.merge(tally)
        progress(len(batch))
    return total


def _play_batch(scenario: BattleScenario, plan: Plan, games: range) -> Tally:
    others = variants(scenario, plan.style)
    tally = Tally()
    for game in games:
        luck = Luck(plan.seed, game)
        turns = _play(Variant(scenario, plan.style), luck, plan.turns)
        counts = Counter(chain.from_iterable(map(_observe, turns)))
        ready = _ready(turns)
        counts.update({("ready", side): count for side, count in ready.items()})
        for name, variant in others.items() if game < plan.replays else ():
            change = _ready(_play(variant, luck, plan.turns))
            change.subtract(ready)
            counts.update({(name, side): count for side, count in change.items()})
        tally.add(counts)
    return tally


def _play(variant: Variant, luck: Luck, turns: int) -> list[Turn]:
    players = Players(variant.scenario, variant.style, luck)
    return [players.play_turn() for _ in range(turns)]


def _ready(turns: list[Turn]) -> Counter[str]:
    """For each side, how many times one of its units ended a turn able to move and fire."""
    return Counter(
        unit.side
        for battle, _ in turns
        for unit in battle.scenario.units
        if (status := battle.fighter(unit.id)).on_table and not status.in_need
    )


def _observe(turn: Turn) -> Iterator[Hashable]:
    """A key for each thing that is counted, each time that it is so."""
    battle, scenario = turn.end, turn.end.scenario
    for unit in scenario.units:
        status = battle.fighter(unit.id)
        if status.on_table and status.fuel:
            yield "can_move", unit.side, battle.turn
        if status.on_table and status.ammo:
            yield "can_fire", unit.side, battle.turn
        if status.on_table and not status.in_need:
            yield "can_both", unit.side, battle.turn
    for truck in scenario.trucks:
        for _unit in supply.waiting_for(battle, truck):
            yield "queue", truck, battle.turn
    for event in turn.events:
        if isinstance(event, ev.RanDry):
            yield "ran_dry", scenario.fighters[event.unit].side
        elif isinstance(event, ev.RanOutOfAmmo):
            yield "ran_empty", scenario.fighters[event.unit].side
        elif isinstance(event, ev.Resupplied):
            yield "deliveries", scenario.trucks[event.by].side
            yield "deliveries", event.by  # no side has a unit's id
