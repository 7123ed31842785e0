"""A campaign's commands in words: as a choice to make, and as a line of a log."""

from typing import assert_never

from quartermaster.device.i18n import N_, _, ngettext
from quartermaster.device.present.campaign import battles, news
from quartermaster.device.present.model import Offer
from quartermaster.device.present.names import about, area_name, name_of
from quartermaster.rules import commands as cmd
from quartermaster.rules.events import ProductionSet
from quartermaster.rules.undo import Action
from quartermaster.rules.views import CampaignView

HORIZONS = {
    "not-yet": N_("Not ready after all"),
    "phase": N_("Ready for the next phase"),
    "turn": N_("Ready to end the turn"),
    "truce": N_("Ready to end the truce"),
}


def describe(action: Action, view: CampaignView) -> str:
    command = action.command
    assert isinstance(command, cmd.CampaignCommand)
    subject = getattr(command, "unit", None) or getattr(command, "side", None)
    words = label(command, view)
    match action.events:
        case [ProductionSet(points=points, from_turn=turn)]:
            words = news.production(points, turn)
    return about(name_of(subject, view), words) if subject else words


def plain(command: cmd.CampaignCommand, view: CampaignView) -> Offer:
    return Offer(label(command, view), command)


def label(command: cmd.CampaignCommand, view: CampaignView) -> str:
    """A few words, for a place where the unit or side in question is already named."""
    match command:
        case cmd.NextPhase():
            return _("Next phase")
        case cmd.EndTurn():
            return _("End the turn")
        case cmd.RunTruce():
            return _("Run the truce to its end")
        case cmd.Ready(through=through):
            return _(HORIZONS[through])
        case cmd.EndGame(winner=winner) | cmd.AgreeEnd(winner=winner):
            return news.end(winner, view)
        case cmd.PlayOn():
            return _("Play on")
        case cmd.Concede():
            return _("Concede")
        case cmd.March(route=route):
            return news.route(route, view)
        case cmd.Rebuild(troop=troop):
            return _("Rebuild {troop}").format(troop=name_of(troop, view))
        case cmd.SetPlace(unit=""):
            return _("A change on the map")
        case cmd.Orders():
            return _("Orders to the GM")
        case cmd.Tell():
            return _("A message from the GM")
        case cmd.SetUpkeep(upkeep=upkeep):
            return _("Upkeep {points}").format(points=upkeep)
        case cmd.SetPlace(place=place):
            return news.place(place, view)
        case cmd.BringBack():
            return _("Bring it back")
        case cmd.Request(turns=n):
            words = ngettext("Ask for {n} turn of truce", "Ask for {n} turns of truce", n)
            return words.format(n=n)
        case cmd.Withdraw():
            return _("No truce")
        case cmd.Depot(name=name):
            return _("Depot {name} {points:+}").format(name=name, points=command.change)
        case cmd.AddPoints():
            return _("Points {points:+}").format(points=command.change)
        case cmd.SetProduction(points=points):
            return news.production(points, None)
        case cmd.SetMorale(morale=morale):
            return _("Morale {morale}").format(morale=morale)
        case cmd.Isolate(isolated=isolated):
            return _("Mark isolated") if isolated else _("Mark relieved")
        case cmd.Destroy():
            return _("Mark destroyed")
        case cmd.Arrive(name=name):
            return _("{unit} arrives").format(unit=name)
        case cmd.OpenBattle(battle=battle):
            return about(area_name(battle, view), _("Open the battle"))
        case cmd.Commit(battle=battle):
            return about(area_name(battle, view), _("Commit units"))
        case cmd.SetLosses(battle=battle):
            return about(area_name(battle, view), _("Troops lost"))
        case cmd.SetCost(battle=battle, points=points):
            return about(area_name(battle, view), battles.pays(points))
        case cmd.SetWinner(battle=battle, winner=winner):
            return about(area_name(battle, view), battles.verdict(winner, view))
        case cmd.SetMoraleAfter(battle=battle, morale=morale):
            return about(area_name(battle, view), _("Morale {morale}").format(morale=morale))
        case cmd.Settle(battle=battle):
            return about(area_name(battle, view), _("Settle"))
        case cmd.CallOff(battle=battle):
            return about(area_name(battle, view), _("Call it off"))
        case cmd.Agree(battle=battle, settle=settle):
            return about(
                area_name(battle, view), _("Agreed to settle") if settle else _("Would call it off")
            )
        case _:
            assert_never(command)
