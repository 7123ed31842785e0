"""An action of a battle in one line: for the log, and for naming an undo."""

from quartermaster.device.i18n import _
from quartermaster.device.present.battle import rolls
from quartermaster.device.present.battle.labels import label
from quartermaster.device.present.names import about, name_of
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.undo import Action
from quartermaster.rules.views import BattleView


def describe(action: Action, view: BattleView) -> str:
    command = action.command
    assert isinstance(command, cmd.BattleCommand)
    match action.events:
        case (ev.Drawn(card), *_rest):
            return _("Drew {card}").format(card=name_of(card, view))
        case (ev.Called(), *_rest):
            words = _("Activated")
        case _ if roll := roll_in(action):
            wording = rolls.wording(roll.purpose, view.battle, roll.unit, action.events)
            words = wording.result(roll.good).log
            if roll.faces:
                words += f" ({' '.join(map(str, roll.faces))})"
        case (ev.Moved(), *_rest):
            words = _("Moves")
        case (ev.Placed(), ev.Staged(target=str(served)), ev.ActivationEnded()):
            words = _("Got to {unit}").format(unit=name_of(served, view))
        case _:
            words = label(command, view)
    if unit := subject(action):
        words = about(name_of(unit, view), words)
    return _("{action} (correction)").format(action=words) if corrects(action) else words


def roll_in(action: Action) -> ev.Rolled | None:
    match action.events:
        case (ev.Rolled() as roll, *_rest) | (ev.ShotNamed(ev.Rolled() as roll), *_rest):
            return roll
    return None


def corrects(action: Action) -> bool:
    return isinstance(action.command, cmd.Correct | cmd.CorrectShortage | cmd.SetShort)


def subject(action: Action) -> str | None:
    """The unit that it was done to."""
    if isinstance(action.command, cmd.Correct | cmd.NameShot):
        return action.command.unit
    if not action.events or any(isinstance(event, ev.TurnBegan) for event in action.events):
        return None
    return getattr(action.events[0], "unit", None) or None
