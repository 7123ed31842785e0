"""Writes a battle's events into its state. No rule is applied here."""

from typing import assert_never

from msgspec.structs import replace

from quartermaster.rules import events as ev
from quartermaster.rules.battle.state import Battle, Unit
from quartermaster.rules.dice import UNNAMED


def apply(battle: Battle, event: ev.Event) -> Battle:
    if isinstance(event, ev.RanDry | ev.RanOutOfAmmo | ev.Resupplied):
        battle = replace(battle, outcome=(*battle.outcome, event))
    match event:
        case ev.Drawn(card, for_good):
            return replace(
                battle,
                drawn=battle.drawn | {card},
                spent=battle.spent | {card} if for_good else battle.spent,
                active=card if card in battle.units else None,
                fuel_rolled=False,
                came_on=False,
                unnamed=None,
                interrupted=None,
            )
        case ev.Rolled():
            return _rolled(battle, event)
        case ev.Moved(unit):
            return _gone_on(battle, unit)
        case ev.ActivationEnded():
            return replace(battle, active=None)
        case ev.TurnBegan(turn):
            battle = replace(battle, active=None, unnamed=None, interrupted=None, parted={})
            return replace(battle, turn=turn, drawn=frozenset(), rolls={})
        case ev.Dealt(cards, needs):
            dealt = frozenset(cards)
            return replace(
                battle,
                dealt=dealt,
                needs=frozenset(needs),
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
            return _change(battle, unit, fuel=False)
        case ev.Left(unit):
            return _change(replace(battle, kept=battle.kept | {unit}), unit, on_table=False)
        case ev.Returned(unit, restored):
            stocks = dict.fromkeys(restored, True)
            return _change(replace(battle, came_on=True), unit, on_table=True, **stocks)
        case ev.RanOutOfAmmo(unit):
            return _change(battle, unit, ammo=False)
        case ev.Placed(unit, on_table):
            return _change(_gone_on(battle, unit), unit, on_table=on_table)
        case ev.Staged(unit, stage, target, until):
            battle = _gone_on(battle, unit) if target else battle
            return _change(battle, unit, stage=stage, target=target, restocks_until=until)
        case ev.Resupplied(unit, restored=restored):
            return _change(_gone_on(battle, unit), unit, **dict.fromkeys(restored, True))
        case ev.StocksCorrected(unit, fuel, ammo):
            return _change(battle, unit, fuel=fuel, ammo=ammo)
        case ev.Destroyed(unit):
            return _change(_broken_off(battle, unit), unit, destroyed=True)
        case ev.Revived(unit):
            return _change(battle, unit, destroyed=False)
        case ev.DiceChosen(own):
            return replace(battle, own_dice=own)
        case ev.GameEnded(winner, out_of_turns):
            battle = replace(battle, active=None, unnamed=None)
            return replace(battle, over=True, winner=winner, out_of_turns=out_of_turns)
        case ev.Reopened():
            return replace(battle, over=False, out_of_turns=False)
        case ev.ShotNamed(roll):
            return replace(_rolled(battle, roll) if roll else battle, unnamed=None)
        case ev.ActivationResumed(unit):
            return replace(battle, active=unit, interrupted=None)
        case ev.PutBack(card):
            return replace(battle, drawn=battle.drawn - {card}, spent=battle.spent - {card})
        case ev.Redealt(card, in_deck):
            dealt = battle.dealt | {card} if in_deck else battle.dealt - {card}
            return replace(battle, dealt=dealt, to_add=dealt)
        case ev.ProfileCorrected(unit, morale, experience, motorised):
            values = {"morale": morale, "experience": experience, "motorised": motorised}
            return _amend(battle, unit, **{k: v for k, v in values.items() if v is not None})
        case ev.Renamed(id_, name):
            return _amend(battle, id_, name=name)
        case ev.Joined(spec):
            battle = _joined(battle, spec.id, units=(*battle.scenario.units, spec))
            return replace(battle, units={**battle.units, spec.id: Unit(on_table=True)})
        case ev.SupplyJoined(spec):
            battle = _joined(battle, spec.id, supply_units=(*battle.scenario.supply_units, spec))
            ready = Unit(spec.on_table, stage="ready")
            return replace(battle, units={**battle.units, spec.id: ready})
        case ev.ShortagesSet(fuel, ammo):
            return _scenario(battle, fuel=fuel, ammo=ammo)
        case ev.LastTurnSet(last_turn):
            return _scenario(battle, last_turn=last_turn)
    if isinstance(event, ev.CampaignEvent):  # only a spoilt save has one here
        raise ValueError(f"not a battle's event: {event!r}")
    assert_never(event)


def _rolled(battle: Battle, roll: ev.Rolled) -> Battle:
    counts = {(roll.unit, roll.purpose): roll.nth} if roll.faces else {}
    if roll.reaction:
        counts[UNNAMED, roll.purpose] = roll.reaction
    if roll.unit == UNNAMED:
        battle = replace(battle, unnamed=None if roll.good else roll)
    fuel_rolled = battle.fuel_rolled or roll.purpose == "fuel"
    rolls = {**battle.rolls, **counts}
    return replace(battle, rolls=rolls, fuel_rolled=fuel_rolled, last_roll=roll, outcome=())


def _broken_off(battle: Battle, lost: str) -> Battle:
    pairs = ((truck, battle.units[truck].target) for truck in battle.scenario.trucks)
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


def _joined(battle: Battle, id_: str, **lists: object) -> Battle:
    """With the numbered deck it takes the next card, so that no other's number changes."""
    numbered = battle.scenario.numbered
    return _scenario(battle, numbered=numbered and (*numbered, id_), **lists)


def _amend(battle: Battle, id_: str, **fields: object) -> Battle:
    lists = {key: getattr(battle.scenario, key) for key in ("sides", "units", "supply_units")}
    for key, specs in lists.items():
        lists[key] = tuple(replace(spec, **fields) if spec.id == id_ else spec for spec in specs)
    return _scenario(battle, **lists)


def _change(battle: Battle, unit: str, **fields: object) -> Battle:
    return replace(battle, units={**battle.units, unit: replace(battle.units[unit], **fields)})
