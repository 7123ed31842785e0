"""A2 to A4: firing, and running out on a double."""

from collections.abc import Iterator

from msgspec.structs import replace

from quartermaster.rules import events as ev
from quartermaster.rules.battle.rolls import next_count, roll
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.commands import Fire
from quartermaster.rules.dice import UNNAMED, Dice
from quartermaster.rules.refusal import Reason, Refusal, require_range
from quartermaster.rules.scenario import MAX_FIRE_DICE


def fire(battle: Battle, shot: Fire, dice: Dice) -> Iterator[ev.Event]:
    unit = battle.acting() if shot.unit is None else shot.unit  # A4
    how_many = _fire_dice(battle, unit)
    if not battle.units[unit].ammo and not shot.defensive:
        raise Refusal("A3", Reason.NO_AMMO, unit)
    yield (rolled := roll(battle, unit, "shot", shot.told, dice, how_many))
    if not rolled.good and at_risk(battle, unit):
        yield ev.RanOutOfAmmo(unit)  # A2


def react(battle: Battle, how_many: int, dice: Dice) -> Iterator[ev.Event]:
    """A4: a shot that is rolled first, since its unit matters only if it is a double."""
    require_range("A2", how_many, 2, MAX_FIRE_DICE)
    yield roll(battle, UNNAMED, "shot", None, dice, how_many)


def name_shot(battle: Battle, unit: str | None) -> Iterator[ev.Event]:
    """A4: the double becomes the shot of a unit that fires with as many dice."""
    double = battle.unnamed
    if double is None:
        raise Refusal("A4", Reason.NO_UNNAMED_DOUBLE)
    if unit is None:
        yield ev.ShotNamed(None)
        return
    if (how_many := _fire_dice(battle, unit)) != len(double.faces):
        raise Refusal("A2", Reason.OTHER_DICE, unit, dice=how_many)
    yield ev.ShotNamed(replace(double, unit=unit, nth=next_count(battle, unit, "shot"), reaction=0))
    if at_risk(battle, unit):
        yield ev.RanOutOfAmmo(unit)


def at_risk(battle: Battle, unit: str) -> bool:
    """A2: whether a double would leave this fighting unit out of ammunition."""
    status = battle.units[unit]
    return status.on_table and not status.destroyed and status.ammo and battle.hit_by("ammo", unit)


def reaction_dice(battle: Battle) -> list[int]:
    """The numbers of dice with which a shot out of turn can matter now."""
    others = (unit for unit in battle.scenario.units if unit.id != battle.active)
    return sorted({unit.fire_dice for unit in others if at_risk(battle, unit.id)})


def shooters(battle: Battle) -> list[str]:
    """The units that the unnamed double could empty. With none, there is nothing to ask."""
    if battle.unnamed is None:
        return []
    alike = (u.id for u in battle.scenario.units if u.fire_dice == len(battle.unnamed.faces))
    return [unit for unit in alike if at_risk(battle, unit)]


def _fire_dice(battle: Battle, unit: str) -> int:
    """How many dice it fires with, or a `Refusal` if it cannot even defend itself."""
    status = battle.surviving(unit)
    if unit in battle.scenario.trucks:
        raise Refusal("S3", Reason.UNARMED, unit)
    if not status.on_table:
        raise Refusal("V4" if battle.awaited(unit) else "F6", Reason.OFF_TABLE, unit)
    return battle.scenario.fighters[unit].fire_dice
