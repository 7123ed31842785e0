"""What the rules would accept now, and what they wait for."""

from quartermaster.rules.battle import fuel
from quartermaster.rules.battle.referee import decide
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.commands import Command
from quartermaster.rules.dice import NoDice, Purpose
from quartermaster.rules.refusal import Refusal


def accepts(battle: Battle, command: Command, by: str) -> bool:
    try:
        list(decide(battle, command, NoDice(), by))
    except Refusal:
        return False
    return True


def owed(battle: Battle) -> Purpose | None:
    """The fuel roll or experience test that the active unit has yet to make."""
    if battle.active is None:
        return None
    unit = battle.units[battle.active]
    if unit.stage:
        return "test" if unit.target else None
    if not unit.on_table:
        return "test"
    return "fuel" if unit.fuel and fuel.must_roll(battle, battle.active) else None
