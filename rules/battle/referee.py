"""Takes each battle command to the rule that governs it."""

from collections.abc import Iterable
from typing import assert_never

from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.battle import (
    ammunition,
    calls,
    changes,
    corrections,
    deck,
    duties,
    fuel,
    morale,
    supply,
)
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import Dice
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import GM

# D7: the winner, losses, D8 and D9.
AFTER_THE_END = (
    cmd.EndGame
    | cmd.Destroy
    | cmd.Correct
    | cmd.CorrectShortage
    | cmd.Join
    | cmd.Rename
    | cmd.SetLastTurn
)


def decide(battle: Battle, command: cmd.Command, dice: Dice, by: str) -> Iterable[ev.Event]:
    if battle.over and not isinstance(command, AFTER_THE_END):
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
            return ammunition.react(battle, how_many, dice, None if by == GM else by)
        case cmd.NameShot(unit):
            return ammunition.name_shot(battle, unit)
        case cmd.DrawNext():
            return deck.draw_next(battle, dice)
        case cmd.Leave():
            return fuel.leave(battle)
        case cmd.TakeTest(told):
            return duties.take_test(battle, told, dice)
        case cmd.Attempt(kind, told):
            return duties.attempt(battle, kind, told, dice)
        case cmd.Hits():
            return morale.take_hits(battle, command, dice)
        case cmd.Call(unit):
            return calls.call(battle, unit)
        case cmd.Reveal(unit):
            return calls.reveal(battle, unit)
        case cmd.Capture(unit, side):
            return supply.capture(battle, unit, battle.side(side))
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
        case cmd.EndGame():
            return deck.end_game(battle, command)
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
    scenario = battle.scenario
    subject: str | None
    match command:
        case cmd.CorrectShortage() | cmd.SetShort() | cmd.SetLastTurn():
            return False
        case cmd.EndGame():
            return battle.over and side in scenario.side_ids  # it can only say who won
        case cmd.Draw(card):
            subject = scenario.card_owners.get(card) or scenario.hidden_cards.get(card)
        case cmd.Destroy(subject) | cmd.Deploy(subject) | cmd.Correct(subject):
            pass
        case cmd.Call(subject) | cmd.Reveal(subject) | cmd.Hits(subject):
            pass
        case cmd.Rename(subject) | cmd.Join(subject):
            pass
        case cmd.Capture(unit, captor):
            subject = captor if side == captor else unit  # either may say so
        case cmd.NameShot(subject):
            rolled_by = battle.unnamed.side if battle.unnamed else None
            if rolled_by not in (None, side):
                return False
        case cmd.Fire():
            subject = command.unit or battle.active
        case cmd.Move() | cmd.Leave() | cmd.TakeTest() | cmd.Attempt() | cmd.Reach() | cmd.Drive():
            subject = battle.active
        case cmd.EndTurn() | cmd.DrawNext() | cmd.UseDice() | cmd.React():
            subject = None
        case _:
            assert_never(command)
    spec = scenario.all_units.get(subject or "")
    owner = spec.side if spec else subject
    return side == owner if owner in scenario.side_ids else side in scenario.side_ids
