"""Both sides of a battle: every card is drawn, and units move and fire as often as in `odds`."""

from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import duties
from tests.moves import offered

MOVES = SHOTS = 0.7  # the chance of each in an activation


def commands(battle, rng):
    """`battle()` gives the state, in which the last command must have been carried out."""
    while not battle().over:
        if not battle().cards_left:
            yield cmd.EndTurn()
            continue
        yield cmd.Draw(rng.choice(battle().deck))
        unit = battle().active
        owed = [roll.kind for roll in duties.owed(battle())]
        if set(owed) - {"fuel"} or unit in battle().scenario.trucks:
            yield offered(battle())[0]
        elif unit:
            if owed and rng.random() < MOVES:
                yield cmd.Move()
            at_risk = battle().hit_by("ammo", unit) and battle().units[unit].ammo
            if at_risk and rng.random() < SHOTS:
                yield cmd.Fire(unit)
