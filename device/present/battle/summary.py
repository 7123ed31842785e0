"""A battle in brief: its state as JSON, and its scenario before it is started."""

from typing import Any

from msgspec.structs import asdict

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.model import Preview
from quartermaster.rules.battle import ammunition
from quartermaster.rules.battle.state import Battle, Fighter, Unit
from quartermaster.rules.scenario import BattleScenario
from quartermaster.rules.views import BattleView


def summary(view: BattleView) -> dict[str, Any]:
    battle = view.battle
    return {
        "active": battle.active,
        "deck": battle.deck,
        "called": battle.callable,
        "shortages": sorted(battle.shortages),
        "units": {id_: _unit(unit) for id_, unit in battle.units.items()},
        "add": sorted(battle.to_add),
        "take_out": sorted(battle.to_take_out),
        "dice": "own" if battle.own_dice else "box",
        "last_turn": battle.scenario.last_turn,
        "numbers": dict(view.numbers),
        "shooters": ammunition.shooters(battle),
        "profiles": {unit: _profile(battle, unit) for unit in battle.units},
    }


def preview(scenario: BattleScenario) -> Preview:
    n, units = len(scenario.cards), scenario.all_units.values()
    return Preview(
        ngettext("A battle of {n} card", "A battle of {n} cards", n).format(n=n),
        {side.name: [u.name for u in units if u.side == side.id] for side in scenario.sides},
        {_("Start"): None},
    )


def _profile(battle: Battle, unit: str) -> dict[str, Any]:
    spec = battle.scenario.all_units[unit]
    own = {key: getattr(spec, key) for key in ("motorised", "carries") if hasattr(spec, key)}
    return {"name": spec.name, "side": spec.side, **battle.profile(unit)._asdict(), **own}


def _unit(unit: Unit) -> dict[str, Any]:
    """Every field that scripts may need, so that a new rule's reaches them by itself."""
    fields = asdict(unit)
    if isinstance(unit, Fighter):
        del fields["arriving"]
        return fields
    fields["supply"] = fields.pop("stage")
    del fields["restocks_until"]
    return fields
