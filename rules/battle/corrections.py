"""D8: the players overrule the book."""

from collections.abc import Iterator
from functools import reduce

from msgspec.structs import replace

from quartermaster.rules import events as ev
from quartermaster.rules.battle import deck, supply
from quartermaster.rules.battle.record import apply
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.commands import Correct
from quartermaster.rules.refusal import Reason, Refusal, require_range
from quartermaster.rules.scenario import SHORTAGE_CARDS, Ammo, Fuel, Shortage, hits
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
        free = battle.units[truck].stage == "ready" and not battle.units[truck].destroyed
        if unit in (truck, served) and free and supply.wanted(battle, truck, served):
            yield ev.Staged(truck, "resupplying", served)
    if battle.interrupted == unit:
        yield ev.ActivationResumed(unit)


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
    if (to.morale, to.experience, to.motorised) != (None, None, None):
        yield _profile(battle, to)
    if to.supply:
        yield from _stage(battle, to)
    if to.on_table is not None:
        yield ev.Placed(to.unit, to.on_table)


def _profile(battle: Battle, to: Correct) -> ev.ProfileCorrected:
    levels = battle.scenario.experience
    level = to.experience and tidy(to.experience).casefold()
    if level is not None and level not in levels:
        raise Refusal("X2", Reason.UNKNOWN_LEVEL, levels=", ".join(levels))
    if to.morale is not None:
        require_range("D8", to.morale, 0, 10)
    if to.motorised is not None and to.unit in battle.scenario.trucks:
        raise Refusal("D8", Reason.FIGHTING_ONLY, to.unit)
    return ev.ProfileCorrected(to.unit, to.morale, level, to.motorised)


def _stage(battle: Battle, to: Correct) -> Iterator[ev.Event]:
    if to.unit not in battle.scenario.trucks:
        raise Refusal("D8", Reason.SUPPLY_ONLY, to.unit)
    match to.supply:
        case "restocking":
            yield from supply.go_and_restock(battle, to.unit)
        case "resupplying":
            if to.destroyed is not False:
                battle.surviving(to.unit)
            supply.require_need(battle, to.unit, to.target or "")
            yield ev.Placed(to.unit, on_table=True)
            yield ev.Staged(to.unit, "resupplying", to.target)
        case "ready" | "empty":
            yield ev.Staged(to.unit, to.supply)
