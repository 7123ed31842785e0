"""D8: the players overrule the book."""

from collections.abc import Iterator
from functools import reduce

from msgspec.structs import replace

from quartermaster.rules import events as ev
from quartermaster.rules.battle import calls, deck, morale, supply
from quartermaster.rules.battle.record import apply
from quartermaster.rules.battle.state import Battle, Fighter, Supplier
from quartermaster.rules.commands import Correct
from quartermaster.rules.refusal import Reason, Refusal, require_range
from quartermaster.rules.scenario import (
    HIDDEN,
    MAX_LOADS,
    SHORTAGE_CARDS,
    Ammo,
    Fuel,
    Shortage,
    hits,
)
from quartermaster.rules.schema import tidy


def correct(battle: Battle, to: Correct) -> Iterator[ev.Event]:
    changes = list(_changes(battle, to))
    yield from changes
    after = reduce(apply, changes, battle)
    if to.destroyed and not after.units[to.unit].destroyed:
        yield from deck.destroy(after, to.unit)
        return
    if ev.Revived(to.unit) in changes:
        yield from _as_it_was(after, to.unit)
        yield from deck.deal_in(after, to.unit)
    for truck in supply.serving(after, to.unit):
        if not supply.wanted(after, truck, to.unit):
            yield ev.Staged(truck, "ready")  # nothing is left to deliver


def correct_shortage(battle: Battle, shortage: Shortage, in_force: bool) -> Iterator[ev.Event]:
    """Lifted in the turn in which its card was drawn, a shortage puts that card back."""
    yield ev.ShortageBegan(shortage) if in_force else ev.ShortageLifted(shortage)
    if not in_force and (card := f"no-{shortage}") in battle.drawn:
        yield ev.PutBack(card)


def set_short(battle: Battle, side: str, short: bool) -> Iterator[ev.Event]:
    """L3: a shortage that is new has its card in the first deck; one that hits nobody goes."""
    if battle.turn > 1 or battle.drawn:
        raise Refusal("L3", Reason.DEPLOYMENT_OVER, side)
    scenario = battle.scenario

    def hit(was: Fuel | Ammo | None) -> tuple[str, ...]:
        return tuple(s for s in scenario.side_ids if (short if s == side else was and hits(was, s)))

    fuel = replace(scenario.fuel or Fuel(from_turn=1), sides=hit(scenario.fuel))
    ammo = replace(scenario.ammo or Ammo(), sides=hit(scenario.ammo))
    yield ev.ShortagesSet(fuel if fuel.sides else None, ammo if ammo.sides else None)
    for card, shortage in SHORTAGE_CARDS.items():
        terms = fuel if shortage == "fuel" else ammo
        due = bool(terms.sides) and terms.from_turn == 1
        if not terms.sides and shortage in battle.shortages:
            yield ev.ShortageLifted(shortage)
        if scenario.deck != "none" and card not in battle.spent:
            yield ev.Redealt(card, in_deck=due)
        elif due:  # there is no card to wait for
            yield ev.ShortageBegan(shortage)


def _as_it_was(battle: Battle, unit: str) -> Iterator[ev.Event]:
    """Back in the turn of its loss, it has its supply unit and its activation, if they waited."""
    for truck, served in battle.parted.items():
        free = battle.supplier(truck).stage == "ready" and not battle.units[truck].destroyed
        if unit in (truck, served) and free and supply.wanted(battle, truck, served):
            yield ev.Staged(truck, "resupplying", served)
    if battle.interrupted == unit and not battle.over:
        yield ev.ActivationResumed(unit)


def _changes(battle: Battle, to: Correct) -> Iterator[ev.Event]:
    unit = battle.known(to.unit)
    if unit.destroyed and to.destroyed is False:
        yield ev.Revived(to.unit)
    if (to.morale, to.experience, to.motorised) != (None, None, None):
        yield _profile(battle, to)
    if isinstance(unit, Fighter):
        yield from _of_fighter(battle, unit, to)
    else:
        yield from _of_supplier(battle, unit, to)
    if to.on_table is not None:
        yield ev.Placed(to.unit, to.on_table)


def _of_fighter(battle: Battle, unit: Fighter, to: Correct) -> Iterator[ev.Event]:
    if to.supply or to.loads is not None:
        raise Refusal("D8", Reason.SUPPLY_ONLY, to.unit)
    if to.fuel is not None or to.ammo is not None:
        fuel = unit.fuel if to.fuel is None else to.fuel
        ammo = unit.ammo if to.ammo is None else to.ammo
        yield ev.StocksCorrected(to.unit, fuel, ammo)
    if to.step is not None:
        if to.step and not morale.is_tested(battle, to.unit):
            raise Refusal("G5", Reason.NO_MORALE, to.unit)
        require_range("D8", to.step, 0, len(morale.steps(battle)))
        yield ev.StepSet(to.unit, to.step)
    if to.hidden is not None:
        if to.hidden:
            _require_free_id(battle, HIDDEN + battle.scenario.fighters[to.unit].side)
        yield ev.HiddenSet(to.unit, to.hidden)
    elif unit.on_table and to.on_table is False:
        yield from calls.leaving(battle, to.unit)


def _require_free_id(battle: Battle, card: str) -> None:
    """G3: the hidden card's id is reserved only where the scenario uses it."""
    if battle.scenario.names.get(card):
        raise Refusal("G3", Reason.ID_TAKEN, card)


def _profile(battle: Battle, to: Correct) -> ev.ProfileCorrected:
    levels = battle.scenario.experience
    level = to.experience and tidy(to.experience).casefold()
    if level is not None and level not in levels:
        raise Refusal("X2", Reason.UNKNOWN_LEVEL, levels=", ".join(levels))
    if to.morale is not None:
        require_range("D8", to.morale, 0, 10)
    return ev.ProfileCorrected(to.unit, to.morale, level, to.motorised)


def _of_supplier(battle: Battle, truck: Supplier, to: Correct) -> Iterator[ev.Event]:
    if any(value is not None for value in (to.fuel, to.ammo, to.motorised, to.step, to.hidden)):
        raise Refusal("D8", Reason.FIGHTING_ONLY, to.unit)
    match to.supply:
        case "restocking":
            supply.require_mobile(battle, to.unit)
            yield from supply.go_and_restock(battle, to.unit)
        case "resupplying":
            if to.destroyed is not False:
                battle.surviving(to.unit)
            supply.require_need(battle, to.unit, to.target or "")
            yield ev.Placed(to.unit, on_table=True)
            yield ev.Staged(to.unit, "resupplying", to.target)
        case "empty":
            yield supply.unloaded(battle, to.unit)
        case "ready" | "spent":
            yield ev.Staged(to.unit, to.supply)
    if to.loads is not None:
        yield from _loads(battle, truck, to.unit, to.loads)


def _loads(battle: Battle, truck: Supplier, id_: str, loads: int) -> Iterator[ev.Event]:
    """S9: its stage follows, since only one with a load can be ready."""
    require_range("D8", loads, 0, MAX_LOADS)
    if loads and not truck.loads:
        yield ev.Staged(id_, "ready")
    elif truck.loads and not loads:
        yield supply.unloaded(battle, id_)
    yield ev.LoadsCorrected(id_, loads)
