"""Writes a battle's events into its state. No rule is applied here."""

from functools import reduce
from typing import assert_never

from msgspec.structs import replace

from quartermaster.rules import events as ev
from quartermaster.rules.battle.state import Battle, as_it_starts
from quartermaster.rules.dice import UNNAMED
from quartermaster.rules.scenario import FightingUnit, SupplyUnit


def apply(battle: Battle, event: ev.Event) -> Battle:
    if isinstance(event, ev.RanDry | ev.RanOutOfAmmo | ev.Resupplied | ev.Shaken):
        battle = replace(battle, outcome=(*battle.outcome, event))
    match event:
        case ev.Drawn(card, for_good, calls):
            return replace(
                _activated(battle, battle.scenario.card_owners.get(card)),
                drawn=battle.drawn | {card},
                spent=battle.spent | {card} if for_good else battle.spent,
                last_card=card,
                called=frozenset(calls),
                answered=frozenset(),
                unnamed=None,
            )
        case ev.Called(unit):
            return replace(_activated(battle, unit), answered=battle.answered | {unit})
        case ev.Rolled():
            return _rolled(battle, event)
        case ev.Moved(unit):
            return _gone_on(battle, unit)
        case ev.ActivationEnded():
            return replace(battle, active=None)
        case ev.TurnBegan(turn):
            battle = replace(_activated(battle, None), last_card=None, called=frozenset())
            return replace(battle, turn=turn, drawn=frozenset(), rolls={}, parted={}, unnamed=None)
        case ev.Dealt(cards, needs, hidden):
            dealt = frozenset(cards)
            return replace(
                battle,
                dealt=dealt,
                needs=frozenset(needs),
                hiding=frozenset(hidden),
                kept=frozenset(),
                to_add=dealt - (battle.dealt - battle.kept),
                to_take_out=battle.dealt - dealt,
            )
        case ev.ShortageBegan(shortage):
            spent = battle.spent | {f"no-{shortage}"}
            return replace(battle, shortages=battle.shortages | {shortage}, spent=spent)
        case ev.ShortageLifted(shortage):
            return replace(battle, shortages=battle.shortages - {shortage})
        case ev.RanDry(unit):
            return _fighter(battle, unit, fuel=False)
        case ev.HiddenSet(unit, hidden):
            return _fighter(_hides(battle, unit) if hidden else battle, unit, hidden=hidden)
        case ev.Shaken(unit, step=step) | ev.StepSet(unit, step):
            return _fighter(battle, unit, step=step)
        case ev.Left(unit):
            return _fighter(replace(battle, kept=battle.kept | {unit}), unit, on_table=False)
        case ev.Returned(unit, restored):
            stocks = dict.fromkeys(restored, True)
            return _fighter(replace(battle, came_on=True), unit, on_table=True, **stocks)
        case ev.RanOutOfAmmo(unit):
            return _fighter(battle, unit, ammo=False)
        case ev.Placed(unit, on_table):
            if on_table and unit in battle.scenario.fighters:
                battle = _fighter(battle, unit, arriving=False)
            return _unit(_gone_on(battle, unit), unit, on_table=on_table)
        case ev.Staged():
            return _staged(battle, event)
        case ev.Resupplied(unit, truck, restored):
            battle = _supplier(battle, truck, loads=battle.supplier(truck).loads - 1)
            return _fighter(_gone_on(battle, unit), unit, **dict.fromkeys(restored, True))
        case ev.LoadsCorrected(unit, loads):
            return _supplier(battle, unit, loads=loads)
        case ev.Captured(unit, side):
            battle = _gone_on(battle, unit)
            return _amend(battle, unit, side=side, supports=None, experience=None, morale=None)
        case ev.StocksCorrected(unit, fuel, ammo):
            return _fighter(battle, unit, fuel=fuel, ammo=ammo)
        case ev.Destroyed(unit):
            return _unit(_broken_off(battle, unit), unit, destroyed=True)
        case ev.Revived(unit):
            return _unit(battle, unit, destroyed=False)
        case ev.DiceChosen(own):
            return replace(battle, own_dice=own)
        case ev.GameEnded(winner, out_of_turns):
            battle = replace(battle, active=None, unnamed=None, called=frozenset(), over=True)
            return replace(
                battle, winner=winner, judged=not out_of_turns, out_of_turns=out_of_turns
            )
        case ev.WinnerNamed(winner):
            return replace(battle, winner=winner, judged=True)
        case ev.Reopened():
            return replace(battle, over=False, winner=None, judged=False, out_of_turns=False)
        case ev.ShotNamed(roll):
            return replace(_rolled(battle, roll) if roll else battle, unnamed=None)
        case ev.ActivationResumed(unit):
            return replace(battle, active=unit, interrupted=None)
        case ev.PutBack(card):
            return replace(battle, drawn=battle.drawn - {card}, spent=battle.spent - {card})
        case ev.Redealt(card, in_deck, hidden):
            battle = replace(battle, hiding=battle.hiding.union(hidden))
            return _dealt_in(battle, card) if in_deck else _dealt_out(battle, card)
        case ev.ProfileCorrected(unit, morale, experience, motorised):
            values = {"morale": morale, "experience": experience, "motorised": motorised}
            return _amend(battle, unit, **{k: v for k, v in values.items() if v is not None})
        case ev.Renamed(id_, name):
            return _amend(battle, id_, name=name)
        case ev.Joined(spec):
            return _joined(_scenario(battle, units=(*battle.scenario.units, spec)), spec)
        case ev.SupplyJoined(spec):
            trucks = (*battle.scenario.supply_units, spec)
            return _joined(_scenario(battle, supply_units=trucks), spec)
        case ev.ShortagesSet(fuel, ammo):
            return _scenario(battle, fuel=fuel, ammo=ammo)
        case ev.LastTurnSet(last_turn):
            return _scenario(battle, last_turn=last_turn)
    if isinstance(event, ev.CampaignEvent):  # only a spoilt save has one here
        raise ValueError(f"not a battle's event: {event!r}")
    assert_never(event)


def _activated(battle: Battle, unit: str | None) -> Battle:
    return replace(battle, active=unit, made=frozenset(), came_on=False, interrupted=None)


def _dealt_in(battle: Battle, card: str) -> Battle:
    """One that the checklist would have taken out is in the pack already."""
    if card in battle.dealt:
        return battle
    to_add = battle.to_add if card in battle.to_take_out else battle.to_add | {card}
    to_take_out = battle.to_take_out - {card}
    return replace(battle, dealt=battle.dealt | {card}, to_add=to_add, to_take_out=to_take_out)


def _dealt_out(battle: Battle, card: str) -> Battle:
    """Only ever from the first deck, all of which is to be added."""
    return replace(battle, dealt=battle.dealt - {card}, to_add=battle.to_add - {card})


def _staged(battle: Battle, to: ev.Staged) -> Battle:
    """Only one that is ready or resupplying has loads, and it is full if it had none (S9)."""
    loads = 0
    if to.stage in ("ready", "resupplying"):
        loads = battle.supplier(to.unit).loads or battle.scenario.trucks[to.unit].loads
    if to.target:
        battle = _gone_on(battle, to.unit)
    return _supplier(
        battle, to.unit, stage=to.stage, target=to.target, restocks_until=to.until, loads=loads
    )


def _hides(battle: Battle, unit: str) -> Battle:
    """Its side has a hidden card from now on (G3)."""
    battle = _amend(battle, unit, hidden=True)
    return reduce(_numbered, battle.scenario.hidden_cards, battle)


def _rolled(battle: Battle, roll: ev.Rolled) -> Battle:
    counts = {(roll.unit, roll.purpose): roll.nth} if roll.faces else {}
    if roll.reaction:
        counts[UNNAMED, roll.purpose] = roll.reaction
    if roll.unit == UNNAMED:
        battle = replace(battle, unnamed=None if roll.good else roll)
    made = battle.made | {roll.purpose} if roll.unit == battle.active else battle.made
    rolls = {**battle.rolls, **counts}
    return replace(battle, rolls=rolls, made=made, last_roll=roll, outcome=())


def _broken_off(battle: Battle, lost: str) -> Battle:
    pairs = ((id_, truck.target) for id_, truck in battle.suppliers.items())
    parted = {truck: served for truck, served in pairs if served and lost in (truck, served)}
    interrupted = lost if battle.active == lost else battle.interrupted
    return replace(battle, parted={**battle.parted, **parted}, interrupted=interrupted)


def _gone_on(battle: Battle, unit: str) -> Battle:
    """It no longer stands as a loss left it."""
    if not battle.parted:
        return battle
    return replace(battle, parted=dict(pair for pair in battle.parted.items() if unit not in pair))


def _scenario(battle: Battle, **settings: object) -> Battle:
    return replace(battle, scenario=replace(battle.scenario, **settings))


def _joined(battle: Battle, spec: FightingUnit | SupplyUnit) -> Battle:
    return _numbered(replace(battle, units={**battle.units, spec.id: as_it_starts(spec)}), spec.id)


def _numbered(battle: Battle, card: str) -> Battle:
    """With the numbered deck a new card takes the next number, so that no other's changes."""
    numbered = battle.scenario.numbered
    if not numbered or card in numbered:
        return battle
    return _scenario(battle, numbered=(*numbered, card))


def _amend(battle: Battle, id_: str, **fields: object) -> Battle:
    lists = {key: getattr(battle.scenario, key) for key in ("sides", "units", "supply_units")}
    for key, specs in lists.items():
        lists[key] = tuple(replace(spec, **fields) if spec.id == id_ else spec for spec in specs)
    return _scenario(battle, **lists)


def _unit(battle: Battle, id_: str, **fields: bool) -> Battle:
    if id_ in battle.scenario.trucks:
        return _supplier(battle, id_, **fields)
    return _fighter(battle, id_, **fields)


def _fighter(battle: Battle, id_: str, **fields: object) -> Battle:
    return replace(battle, units={**battle.units, id_: replace(battle.fighter(id_), **fields)})


def _supplier(battle: Battle, id_: str, **fields: object) -> Battle:
    return replace(battle, units={**battle.units, id_: replace(battle.supplier(id_), **fields)})
