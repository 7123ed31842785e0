"""Commands in words: as a choice to make, and as a line of the log."""

from quartermaster.device.i18n import N_, _, ngettext
from quartermaster.device.present.names import name_of
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.battle import offers
from quartermaster.rules.undo import Action
from quartermaster.rules.views import BattleView, View

STAGES = {
    "ready": N_("Ready"),
    "resupplying": N_("Resupplying"),
    "empty": N_("Empty"),
    "restocking": N_("Restocking"),
}
HORIZONS = {
    "not-yet": N_("Not ready after all"),
    "phase": N_("Ready for the next phase"),
    "turn": N_("Ready to end the turn"),
    "truce": N_("Ready to end the truce"),
}


def label(command: cmd.Command, view: View) -> str:
    """A few words, for a place where the unit or side in question is already named."""
    match command:
        case cmd.Draw():
            return _("Activate")
        case cmd.DrawNext():
            return _("Next card")
        case cmd.Move(told=None):
            owes = isinstance(view, BattleView) and offers.owed(view.battle)
            return _("Roll to move") if owes else _("Move away")
        case cmd.Move(told):
            return _("Moves") if told else _("Dry")
        case cmd.TakeTest(told=None):
            return _("Take the test")
        case cmd.TakeTest(told):
            return _("Pass") if told else _("Fail")
        case cmd.Fire(told=False):
            return _("Rolled a double")
        case cmd.Fire(defensive=defensive):
            return _("Defensive fire") if defensive else _("Fire")
        case cmd.Leave():
            return _("Leave the table")
        case cmd.Reach(unit):
            return _("Got to {unit}").format(unit=name_of(unit, view))
        case cmd.Drive():
            return _("Still driving")
        case cmd.Deploy(on_table=on_table):
            return _("Start on the table") if on_table else _("Start off the table")
        case cmd.Destroy():
            return _("Mark destroyed")
        case cmd.UseDice(own):
            return _("Use our own dice") if own else _("Use the box's dice")
        case cmd.Correct():
            return _correction(command, view)
        case cmd.CorrectShortage("fuel", in_force):
            return _("Start the fuel shortage") if in_force else _("Lift the fuel shortage")
        case cmd.CorrectShortage(in_force=in_force):
            return _("Start the ammo shortage") if in_force else _("Lift the ammo shortage")
        case cmd.EndTurn():
            return _("End the turn")
        case cmd.EndGame(None):
            return _("End the game")
        case cmd.EndGame(str(winner)):
            return _("Victory for {side}").format(side=name_of(winner, view))
        case cmd.NextPhase():
            return _("Next phase")
        case cmd.RunTruce():
            return _("Run the truce to its end")
        case cmd.Ready(through=through):
            return _(HORIZONS[through])
        case cmd.Request(turns=n):
            return ngettext("Ask for {n} turn of truce", "Ask for {n} turns of truce", n).format(
                n=n
            )
        case cmd.Withdraw():
            return _("No truce")
        case cmd.Depot(name=name, points=points):
            return _("Depot {name} {points:+}").format(name=name, points=points)
        case cmd.AddPoints(points=points):
            return _("Points {points:+}").format(points=points)
        case cmd.SetProduction(points=points):
            return _("Production {points}").format(points=points)
        case cmd.SetMorale(morale=morale):
            return _("Morale {morale}").format(morale=morale)
        case cmd.Isolate(isolated=isolated):
            return _("Mark isolated") if isolated else _("Mark relieved")
        case cmd.Arrive(name=name):
            return _("{unit} arrives").format(unit=name)
    raise ValueError(command)


def describe(action: Action, view: View) -> str:
    """What was done, and to whom: for the log, and for naming an undo."""
    command = action.command
    match action.events[0] if action.events else None:
        case ev.Drawn(card):
            return _("Drew {card}").format(card=name_of(card, view))
        case ev.Rolled() as roll:
            return about(name_of(roll.unit, view), _roll(roll))
        case ev.Moved(unit):
            return about(name_of(unit, view), _("Moves"))
        case ev.Left(unit) | ev.Placed(unit) if not isinstance(command, cmd.Correct):
            return about(name_of(unit, view), label(command, view))
    subject = getattr(command, "unit", None) or getattr(command, "side", None)
    words = about(name_of(subject, view), label(command, view)) if subject else label(command, view)
    corrected = isinstance(command, cmd.Correct | cmd.CorrectShortage)
    return _("{action} (correction)").format(action=words) if corrected else words


def about(name: str, words: str) -> str:
    return _("{name}: {words}").format(name=name, words=words)


def _roll(roll: ev.Rolled) -> str:
    outcome = {
        "fuel": _("fuel roll, moves") if roll.good else _("fuel roll, dry"),
        "test": _("test passed") if roll.good else _("test failed"),
        "shot": _("shot") if roll.good else _("shot, a double"),
    }[roll.purpose]
    return f"{outcome} ({' '.join(map(str, roll.faces))})" if roll.faces else outcome


def _correction(to: cmd.Correct, view: View) -> str:
    parts = [
        (to.destroyed, _("Destroyed"), _("Bring back")),
        (to.fuel, _("Has fuel"), _("Out of fuel")),
        (to.ammo, _("Has ammo"), _("Out of ammo")),
        (to.on_table, _("On the table"), _("Off the table")),
    ]
    words = [yes if value else no for value, yes, no in parts if value is not None]
    if to.supply == "resupplying" and to.target:
        words.append(_("Resupplying {unit}").format(unit=name_of(to.target, view)))
    elif to.supply:
        words.append(_(STAGES[to.supply]))
    return ", ".join(words) or _("No change")
