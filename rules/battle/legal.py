"""What the rules would accept now."""

from quartermaster.rules.battle.referee import decide
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.commands import Command
from quartermaster.rules.dice import NoDice
from quartermaster.rules.refusal import Refusal


def accepts(battle: Battle, command: Command, by: str) -> bool:
    try:
        list(decide(battle, command, NoDice(), by))
    except Refusal:
        return False
    return True
