"""X2: the experience test, by which a unit comes back on (F6) and a supply unit delivers (S6)."""

from collections.abc import Iterator

from quartermaster.rules.battle import fuel, supply
from quartermaster.rules.battle.rolls import Duty, Roll, passing_faces
from quartermaster.rules.battle.state import Battle, Supplier
from quartermaster.rules.commands import TakeTest
from quartermaster.rules.events import Event, Rolled


def _owed(battle: Battle, id_: str) -> bool:
    unit = battle.units[id_]
    if isinstance(unit, Supplier):
        return unit.target is not None
    return not unit.on_table and not unit.arriving


def _good_faces(battle: Battle, unit: str) -> range:
    return passing_faces(battle.scenario, battle.profile(unit).experience)


def _follows(battle: Battle, rolled: Rolled) -> Iterator[Event]:
    if rolled.unit in battle.scenario.trucks:
        return supply.deliver(battle, rolled)
    return fuel.come_back(rolled)


TEST = Roll("test", Duty("X2", _owed, TakeTest), _good_faces, _follows)
