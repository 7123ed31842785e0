"""What the buttons offer during an activation."""

from quartermaster.device.dialog.pages import Choice, Go
from quartermaster.device.words import _
from quartermaster.device.words.actions import label
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import offers
from quartermaster.rules.views import BattleView


def offer(command: cmd.Command, view: BattleView) -> Choice:
    return Choice(label(command, view), command, Go.HOME)


def in_play(view: BattleView) -> list[Choice]:
    """The active unit's choices, and the way on to the next card or turn."""
    battle = view.battle
    commands = offers.with_dice(battle, offers.activation(battle))
    choices = [offer(command, view) for command in commands]
    if commands and commands[0] in (cmd.Leave(), cmd.Move()) and not offers.owed(battle):
        # So that one press too many does not send it away.
        choices.insert(0, Choice(_("Wait here"), then=Go.READ))
    onward = offer(cmd.DrawNext() if battle.cards_left else cmd.EndTurn(), view)
    if battle.scenario.deck == "box":
        undecided = offers.owed(battle) or battle.active in battle.scenario.trucks
        choices.insert(len(choices) if undecided else 0, onward)
    elif not battle.cards_left:
        choices.append(onward)
    return choices
