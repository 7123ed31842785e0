"""What the buttons offer during an activation."""

from quartermaster.device.oled.pages import Choice, Go
from quartermaster.device.present.actions import label
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import offers
from quartermaster.rules.views import BattleView

WAIT = Choice(then=Go.READ)  # it has no label, so the page's hint shows


def offer(command: cmd.Command, view: BattleView) -> Choice:
    return Choice(label(command, view), command, Go.HOME)


def in_play(view: BattleView) -> list[Choice]:
    """The active unit's choices, and the way on to the next card or turn."""
    battle = view.battle
    commands = offers.with_dice(battle, offers.activation(battle))
    optional = (
        [] if offers.owed(battle) else [c for c in commands if c in (cmd.Leave(), cmd.Move())]
    )
    if optional and battle.own_dice:
        commands.sort(key=lambda command: command not in optional)
    choices = [offer(command, view) for command in commands]
    if optional and commands[0] in optional:  # one press too many must not send it away
        choices.insert(0, WAIT)
    onward = offer(cmd.DrawNext() if battle.cards_left else cmd.EndTurn(), view)
    if battle.scenario.deck == "box":
        undecided = offers.owed(battle) or battle.active in battle.scenario.trucks
        choices.insert(len(choices) if undecided else 0, onward)
    elif not battle.cards_left:
        choices.append(onward)
    return choices
