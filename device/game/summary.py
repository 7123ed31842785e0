"""A view as plain JSON, for scripts and for `/api/state`. What is named here is public."""

from typing import Any

from quartermaster.rules.battle.state import Battle, Unit
from quartermaster.rules.views import BattleView, CampaignView, View

Json = dict[str, Any]


def summary(view: View) -> Json:
    return _battle(view.battle) if isinstance(view, BattleView) else _campaign(view)


def _battle(battle: Battle) -> Json:
    return {
        "turn": battle.turn,
        "active": battle.active,
        "deck": battle.deck,
        "shortages": sorted(battle.shortages),
        "units": {id_: _unit(unit) for id_, unit in battle.units.items()},
        "add": sorted(battle.to_add),
        "take_out": sorted(battle.to_take_out),
        "dice": "own" if battle.own_dice else "box",
        "over": battle.over,
        "winner": battle.winner,
    }


def _unit(unit: Unit) -> Json:
    place = {"on_table": unit.on_table, "destroyed": unit.destroyed}
    if unit.stage:
        return place | {"supply": unit.stage, "target": unit.target}
    return place | {"fuel": unit.fuel, "ammo": unit.ammo}


def _campaign(view: CampaignView) -> Json:
    return {
        "turn": view.turn,
        "phase": view.phase,
        "truce": view.truce and {"turns": view.truce.turns, "last_turn": view.truce.last_turn},
        "sides": {
            id_: {
                "points": side.points,
                "depots": dict(side.depots),
                "shortfall": side.shortfall,
                "request": side.request,
            }
            for id_, side in view.sides.items()
        },
        "units": {
            id_: {"morale": unit.morale, "isolated": unit.isolated, "destroyed": unit.destroyed}
            for id_, unit in view.units.items()
        },
        "blocked_by": list(view.blocked_by),
        "waiting_for": list(view.waiting_for),
        "over": view.over,
        "winner": view.winner,
    }
