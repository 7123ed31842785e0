"""Takes each battle command to the rule that governs it."""

from collections.abc import Iterable
from typing import assert_never

from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.battle import ammunition, changes, corrections, deck, fuel, supply
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import Dice
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import GM


def decide(battle: Battle, command: cmd.Command, dice: Dice, by: str) -> Iterable[ev.Event]:
    if battle.over and not isinstance(command, cmd.Join | cmd.Rename | cmd.SetLastTurn):
        raise Refusal("D7", Reason.GAME_OVER)
    if not isinstance(command, cmd.BattleCommand):
        raise Refusal(None, Reason.WRONG_KIND)
    if by != GM and not _within_rights(battle, command, by):
        raise Refusal(None, Reason.NOT_YOURS)
    match command:
        case cmd.Draw(card):
            return deck.draw(battle, card)
        case cmd.Move(told):
            return fuel.move(battle, told, dice)
        case cmd.Fire():
            return ammunition.fire(battle, command, dice)
        case cmd.React(how_many):
            return ammunition.react(battle, how_many, dice)
        case cmd.NameShot(unit):
            return ammunition.name_shot(battle, unit)
        case cmd.DrawNext():
            return deck.draw_next(battle, dice)
        case cmd.Leave():
            return fuel.leave(battle)
        case cmd.TakeTest(told):
            unit = battle.acting()
            test = supply.deliver if unit in battle.scenario.trucks else fuel.refuel
            return test(battle, unit, told, dice)
        case cmd.Reach(unit):
            return supply.drive(battle, to=unit)
        case cmd.Drive():
            return supply.drive(battle, to=None)
        case cmd.Deploy(unit, on_table):
            return supply.deploy(battle, unit, on_table)
        case cmd.Destroy(unit):
            return deck.destroy(battle, unit)
        case cmd.EndTurn():
            return deck.end_turn(battle)
        case cmd.EndGame(winner):
            return [ev.GameEnded(None if winner is None else battle.side(winner))]  # D7
        case cmd.UseDice(own):
            return [ev.DiceChosen(own)]  # X3
        case cmd.Correct():
            return corrections.correct(battle, command)
        case cmd.CorrectShortage(shortage, in_force):
            return corrections.correct_shortage(battle, shortage, in_force)
        case cmd.SetShort(side, short):
            return corrections.set_short(battle, battle.side(side), short)
        case cmd.Join():
            return changes.join(battle, command)
        case cmd.Rename(id_, name):
            return changes.rename(battle, id_, name)
        case cmd.SetLastTurn(turn):
            return changes.set_last_turn(battle, turn)
    assert_never(command)


def _within_rights(battle: Battle, command: cmd.BattleCommand, side: str) -> bool:
    """A side acts for its own units, and for what belongs to nobody."""
    match command:
        case cmd.EndGame() | cmd.CorrectShortage() | cmd.SetShort() | cmd.SetLastTurn():
            return False
        case cmd.Draw(unit) | cmd.Destroy(unit) | cmd.Deploy(unit) | cmd.Correct(unit):
            subject: str | None = unit
        case cmd.NameShot(subject) | cmd.Rename(subject) | cmd.Join(subject):
            pass
        case cmd.Fire():
            subject = command.unit or battle.active
        case cmd.Move() | cmd.Leave() | cmd.TakeTest() | cmd.Reach() | cmd.Drive():
            subject = battle.active
        case cmd.EndTurn() | cmd.DrawNext() | cmd.UseDice() | cmd.React():
            subject = None
        case _:
            assert_never(command)
    sides, unit_spec = battle.scenario.side_ids, battle.scenario.all_units.get(subject or "")
    owner = unit_spec.side if unit_spec else subject
    return side == owner if owner in sides else side in sides
