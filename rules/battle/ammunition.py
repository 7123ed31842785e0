"""A2 to A4: firing, and running out on a double."""

from collections.abc import Iterator

from msgspec.structs import replace

from quartermaster.rules import events as ev
from quartermaster.rules.battle.rolls import Roll, next_count
from quartermaster.rules.battle.state import Battle, Fighter
from quartermaster.rules.commands import Fire
from quartermaster.rules.dice import UNNAMED, Dice
from quartermaster.rules.refusal import Reason, Refusal, require_range
from quartermaster.rules.scenario import MAX_FIRE_DICE


def fire(battle: Battle, shot: Fire, dice: Dice) -> Iterator[ev.Event]:
    unit = battle.acting() if shot.unit is None else shot.unit  # A4
    how_many = _fire_dice(battle, unit)
    if not battle.fighter(unit).ammo and not shot.defensive:
        raise Refusal("A3", Reason.NO_AMMO, unit)
    return SHOT.make(battle, unit, shot.told, dice, how_many)


def react(battle: Battle, how_many: int, dice: Dice, side: str | None) -> Iterator[ev.Event]:
    """A4: a shot that is rolled first, since its unit matters only if it is a double."""
    require_range("A2", how_many, 2, MAX_FIRE_DICE)
    yield replace(SHOT.throw(battle, UNNAMED, None, dice, how_many), side=side)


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
    named = replace(double, unit=unit, nth=next_count(battle, unit, "shot"), reaction=0)
    yield ev.ShotNamed(named)
    yield from SHOT.follows(battle, named)


def at_risk(battle: Battle, unit: str) -> bool:
    """A2: whether a double would leave this fighting unit out of ammunition."""
    fighter = battle.fighter(unit)
    return fighter.present and fighter.ammo and battle.hit_by("ammo", unit)


def reaction_dice(battle: Battle, side: str | None = None) -> list[int]:
    """The numbers of dice with which a shot out of turn, by that side or any, can matter now."""
    others = (u for u in battle.scenario.units if u.id != battle.active and side in (None, u.side))
    return sorted({unit.fire_dice for unit in others if at_risk(battle, unit.id)})


def shooters(battle: Battle) -> list[str]:
    """The units that the unnamed double could empty. With none, there is nothing to ask."""
    double = battle.unnamed
    if double is None:
        return []
    own = (unit for unit in battle.scenario.units if double.side in (None, unit.side))
    return [u.id for u in own if u.fire_dice == len(double.faces) and at_risk(battle, u.id)]


def _fire_dice(battle: Battle, id_: str) -> int:
    """How many dice it fires with, or a `Refusal` if it cannot even defend itself."""
    unit = battle.surviving(id_)
    if not isinstance(unit, Fighter):
        raise Refusal("S3", Reason.UNARMED, id_)
    if not unit.on_table:
        rule = "V6" if unit.arriving else "V4" if battle.awaited(id_) else "F6"
        raise Refusal(rule, Reason.OFF_TABLE, id_)
    return battle.scenario.fighters[id_].fire_dice


def _follows(battle: Battle, rolled: ev.Rolled) -> Iterator[ev.Event]:
    if not rolled.good and at_risk(battle, rolled.unit):
        yield ev.RanOutOfAmmo(rolled.unit)  # A2


SHOT = Roll("shot", None, None, _follows)
