"""What can be done now, likeliest first, so that no front end has to know a rule."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import fuel, supply
from quartermaster.rules.battle.referee import decide
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import NoDice, Purpose
from quartermaster.rules.refusal import Refusal
from quartermaster.rules.scenario import GM, SHORTAGE_CARDS

C = TypeVar("C", bound=cmd.Command)


def legal(battle: Battle, commands: Iterable[C], by: str = GM) -> list[C]:
    def accepted(command: cmd.Command) -> bool:
        try:
            list(decide(battle, command, NoDice(), by))
        except Refusal:
            return False
        return True

    return [command for command in commands if accepted(command)]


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


def activation(battle: Battle, by: str = GM) -> list[cmd.Command]:
    """The active unit's choices. A move is among them only if it changes something."""
    unit = battle.active
    if unit is None:
        return []
    if unit in battle.scenario.trucks:
        others = [u for u in supply.waiting_for(battle, unit) if u != battle.units[unit].target]
        return legal(battle, [cmd.TakeTest(), *map(cmd.Reach, others), cmd.Drive()], by)
    choices: list[cmd.Command] = [cmd.TakeTest(), cmd.Fire(unit), cmd.Leave()]
    if owed(battle) == "fuel":
        choices.insert(0, cmd.Move())
    elif supply.serving(battle, unit):
        choices.append(cmd.Move())
    return legal(battle, choices, by)


def with_dice(battle: Battle, commands: Iterable[cmd.Command]) -> list[cmd.Command]:
    """X3: with their own dice the players tell outcomes, and only those that matter."""
    if not battle.own_dice:
        return list(commands)
    return [outcome for command in commands for outcome in _outcomes(battle, command)]


def _outcomes(battle: Battle, command: cmd.Command) -> list[cmd.Command]:
    match command:
        case cmd.Move() | cmd.TakeTest() if owed(battle):
            return [type(command)(told=True), type(command)(told=False)]
        case cmd.Fire(str(unit)):
            at_risk = battle.units[unit].ammo and battle.hit_by("ammo", unit)
            return [cmd.Fire(unit, told=False)] if at_risk else []
    return [command]


def for_unit(battle: Battle, unit: str, by: str = GM) -> list[cmd.Command]:
    """What can be done with a unit without its card (A4, D6, S1)."""
    status = battle.units[unit]
    shots = with_dice(battle, [cmd.Fire(unit, defensive=not status.ammo)])
    deploy = cmd.Deploy(unit, not status.on_table)
    return legal(battle, [*shots, cmd.Draw(unit), deploy, cmd.Destroy(unit)], by)


def deployments(battle: Battle, by: str = GM) -> list[cmd.Deploy]:
    trucks = battle.scenario.trucks
    return legal(battle, (cmd.Deploy(t, not battle.units[t].on_table) for t in trucks), by)


def corrections(battle: Battle, unit: str, by: str = GM) -> list[cmd.Command]:
    return legal(battle, _corrections(battle, unit), by)


def shortage_corrections(battle: Battle, by: str = GM) -> list[cmd.Command]:
    kinds = SHORTAGE_CARDS.values()
    return legal(battle, (cmd.CorrectShortage(k, k not in battle.shortages) for k in kinds), by)


def _corrections(battle: Battle, unit: str) -> Iterator[cmd.Command]:
    status = battle.units[unit]
    if status.destroyed:
        yield cmd.Correct(unit, destroyed=False)
        return
    yield cmd.Correct(unit, fuel=not status.fuel)
    yield cmd.Correct(unit, ammo=not status.ammo)
    yield cmd.Correct(unit, on_table=not status.on_table)
    if status.stage:
        stages: tuple[cmd.Stage, ...] = ("ready", "empty", "restocking")
        yield from (cmd.Correct(unit, supply=s) for s in stages if s != status.stage)
        for target in supply.waiting_for(battle, unit):
            if target != status.target:
                yield cmd.Correct(unit, supply="resupplying", target=target)
