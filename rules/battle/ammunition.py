"""A2 to A4: firing, and running out on a double."""

from collections.abc import Iterator

from quartermaster.rules import events as ev
from quartermaster.rules.battle.rolls import roll
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.commands import Fire
from quartermaster.rules.dice import Dice
from quartermaster.rules.refusal import Reason, Refusal


def fire(battle: Battle, shot: Fire, dice: Dice) -> Iterator[ev.Event]:
    unit = battle.acting() if shot.unit is None else shot.unit  # A4
    status = battle.surviving(unit)
    if unit in battle.scenario.trucks:
        raise Refusal("S3", Reason.UNARMED, unit)
    if not status.on_table:
        raise Refusal("V4" if battle.awaited(unit) else "F6", Reason.OFF_TABLE, unit)
    if not status.ammo and not shot.defensive:
        raise Refusal("A3", Reason.NO_AMMO, unit)
    yield (rolled := roll(battle, unit, "shot", shot.told, dice))
    if not rolled.good and status.ammo and battle.hit_by("ammo", unit):
        yield ev.RanOutOfAmmo(unit)  # A2
