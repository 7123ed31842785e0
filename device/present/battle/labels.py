"""A battle's commands in words."""

from typing import assert_never

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle.status import STAGES, load_count, step_name
from quartermaster.device.present.names import about, level_name, name_of, victory
from quartermaster.rules import commands as cmd
from quartermaster.rules.views import BattleView


def label(command: cmd.BattleCommand, view: BattleView) -> str:
    """A few words, for a place where the unit in question is already named."""
    match command:
        case cmd.Draw():
            return _("Activate")
        case cmd.DrawNext():
            return _("Next card")
        case cmd.Call(unit):
            return _("Activate {unit}").format(unit=name_of(unit, view))
        case cmd.Reveal():
            return _("Reveal")
        case cmd.Hits(hits=n, failed=True):
            return ngettext("{n} failure", "{n} failures", n).format(n=n)
        case cmd.Hits(hits=n):
            return ngettext("{n} hit", "{n} hits", n).format(n=n)
        case cmd.Capture(side=side):
            return _("Captured by {side}").format(side=name_of(side, view))
        case cmd.Move():
            return _("Move away")
        case cmd.TakeTest() | cmd.Attempt():
            return _("Take the test")
        case cmd.Fire(defensive=True):
            return _("Defensive fire")
        case cmd.Fire(told=False):
            return _("Rolled a double")
        case cmd.Fire():
            return _("Fire")
        case cmd.React(2):
            return _("Reaction shot")
        case cmd.React(dice):
            return _("Reaction, {n} dice").format(n=dice)
        case cmd.NameShot(unit):
            return name_of(unit, view) if unit else _("The double empties nobody")
        case cmd.Leave():
            return _("Leave the table")
        case cmd.Reach(unit) if _is_fixed(view):
            return _("{unit} is at it").format(unit=name_of(unit, view))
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
        case cmd.SetShort(side, short):
            words = _("Short of supplies") if short else _("Well supplied")
            return about(name_of(side, view), words)
        case cmd.Join(name=name):
            return _("{card} joins").format(card=name)
        case cmd.Rename(name=name):
            return _("New name: {name}").format(name=name)
        case cmd.SetLastTurn(turn):
            return _("Last turn: {turn}").format(turn=turn) if turn else _("No last turn")
        case cmd.EndTurn():
            return _("End the turn")
        case cmd.EndGame(nobody=True):
            return _("Nobody won")
        case cmd.EndGame(winner):
            return victory(winner, view) if winner else _("End with no winner")
        case _:
            assert_never(command)


def _is_fixed(view: BattleView) -> bool:
    """S9: of the active supply unit."""
    truck = view.battle.scenario.trucks.get(view.battle.active or "")
    return truck is not None and truck.fixed


def _correction(to: cmd.Correct, view: BattleView) -> str:
    parts = [
        (to.destroyed, _("Destroyed"), _("Bring back")),
        (to.fuel, _("Has fuel"), _("Out of fuel")),
        (to.ammo, _("Has ammo"), _("Out of ammo")),
        (to.on_table, _("On the table"), _("Off the table")),
        (to.motorised, _("Motorised"), _("On foot")),
        (to.hidden, _("Hidden"), _("Not hidden")),
    ]
    words = [yes if value else no for value, yes, no in parts if value is not None]
    if to.experience:
        words.append(level_name(to.experience.casefold()))
    if to.morale is not None:
        words.append(_("Morale {morale}").format(morale=to.morale))
    if to.step is not None:
        words.append(step_name(view.battle, to.step))
    if to.loads is not None:
        words.append(load_count(to.loads))
    if to.supply == "resupplying" and to.target:
        words.append(_("Resupplying {unit}").format(unit=name_of(to.target, view)))
    elif to.supply:
        words.append(_(STAGES[to.supply]))
    return ", ".join(words) or _("No change")
