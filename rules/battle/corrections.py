"""D8: the players overrule the book."""

from collections.abc import Iterator
from functools import reduce

from quartermaster.rules import events as ev
from quartermaster.rules.battle import deck, supply
from quartermaster.rules.battle.record import apply
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.commands import Correct
from quartermaster.rules.refusal import Reason, Refusal


def correct(battle: Battle, to: Correct) -> Iterator[ev.Event]:
    changes = list(_changes(battle, to))
    yield from changes
    after = reduce(apply, changes, battle)
    status = after.units[to.unit]
    if to.destroyed and not status.destroyed:
        yield from deck.destroy(after, to.unit)
    elif not status.in_need:
        yield from supply.release(after, to.unit)  # nothing is left to deliver


def _changes(battle: Battle, to: Correct) -> Iterator[ev.Event]:
    status = battle.known(to.unit)
    if status.destroyed and to.destroyed is False:
        yield ev.Revived(to.unit)
    if to.fuel is not None or to.ammo is not None:
        if status.stage:
            raise Refusal("D8", Reason.FIGHTING_ONLY, to.unit)
        fuel = status.fuel if to.fuel is None else to.fuel
        ammo = status.ammo if to.ammo is None else to.ammo
        yield ev.StocksCorrected(to.unit, fuel, ammo)
    if to.supply:
        yield from _stage(battle, to)
    if to.on_table is not None:
        yield ev.Placed(to.unit, to.on_table)


def _stage(battle: Battle, to: Correct) -> Iterator[ev.Event]:
    if to.unit not in battle.scenario.trucks:
        raise Refusal("D8", Reason.SUPPLY_ONLY, to.unit)
    match to.supply:
        case "restocking":
            yield from supply.go_and_restock(battle, to.unit)
        case "resupplying":
            supply.require_need(battle, to.unit, to.target or "")
            yield ev.Placed(to.unit, on_table=True)
            yield ev.Staged(to.unit, "resupplying", to.target)
        case "ready" | "empty":
            yield ev.Staged(to.unit, to.supply)
