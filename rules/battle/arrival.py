"""V6: a unit that is off the table until it passes a test."""

from collections.abc import Iterator

from quartermaster.rules import events as ev
from quartermaster.rules.battle.rolls import Duty, Roll, or_less
from quartermaster.rules.battle.state import Battle, Fighter
from quartermaster.rules.commands import TakeTest


def _owed(battle: Battle, id_: str) -> bool:
    unit = battle.units[id_]
    return isinstance(unit, Fighter) and unit.arriving


def _good_faces(battle: Battle, unit: str) -> range:
    return or_less(battle.scenario.fighters[unit].arrives_on or 0)


def _follows(battle: Battle, rolled: ev.Rolled) -> Iterator[ev.Event]:
    """A pass gives it a whole activation and no fuel."""
    yield ev.Placed(rolled.unit, on_table=True) if rolled.good else ev.ActivationEnded()


ARRIVAL = Roll("arrival", Duty("V6", _owed, TakeTest), _good_faces, _follows)
