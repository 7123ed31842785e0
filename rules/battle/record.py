"""Writes a battle's events into its state. No rule is applied here."""

from typing import assert_never

from msgspec.structs import replace

from quartermaster.rules import events as ev
from quartermaster.rules.battle.state import Battle


def apply(battle: Battle, event: ev.Event) -> Battle:
    match event:
        case ev.Drawn(card, for_good):
            return replace(
                battle,
                drawn=battle.drawn | {card},
                spent=battle.spent | {card} if for_good else battle.spent,
                active=card if card in battle.units else None,
                fuel_rolled=False,
                came_on=False,
            )
        case ev.Rolled(unit=unit, purpose=purpose, nth=nth, faces=faces):
            return replace(
                battle,
                rolls={**battle.rolls, (unit, purpose): nth} if faces else battle.rolls,
                fuel_rolled=battle.fuel_rolled or purpose == "fuel",
                last_roll=event,
            )
        case ev.Moved():
            return battle
        case ev.ActivationEnded():
            return replace(battle, active=None)
        case ev.TurnBegan(turn):
            return replace(battle, turn=turn, drawn=frozenset(), active=None, rolls={})
        case ev.Dealt(cards):
            dealt = frozenset(cards)
            return replace(
                battle,
                dealt=dealt,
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
            return _change(battle, unit, on_table=on_table)
        case ev.Staged(unit, stage, target, until):
            return _change(battle, unit, stage=stage, target=target, restocks_until=until)
        case ev.Resupplied(unit, restored=restored):
            return _change(battle, unit, **dict.fromkeys(restored, True))
        case ev.StocksCorrected(unit, fuel, ammo):
            return _change(battle, unit, fuel=fuel, ammo=ammo)
        case ev.Destroyed(unit):
            return _change(battle, unit, destroyed=True)
        case ev.Revived(unit):
            return _change(battle, unit, destroyed=False)
        case ev.DiceChosen(own):
            return replace(battle, own_dice=own)
        case ev.GameEnded(winner):
            return replace(battle, over=True, winner=winner, active=None)
    if isinstance(event, ev.CampaignEvent):  # only a spoilt save has one here
        raise ValueError(f"not a battle's event: {event!r}")
    assert_never(event)


def _change(battle: Battle, unit: str, **fields: object) -> Battle:
    return replace(battle, units={**battle.units, unit: replace(battle.units[unit], **fields)})
