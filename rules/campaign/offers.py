"""What a viewer can do now, from their view alone, so that no front end has to know a rule."""

from quartermaster.rules import commands as cmd
from quartermaster.rules.scenario import GM
from quartermaster.rules.views import CampaignView


def marker(view: CampaignView) -> list[cmd.Command]:
    """The ways to move the turn marker on."""
    if "end-turn" in view.may:
        return [cmd.EndTurn(), cmd.RunTruce()] if view.truce else [cmd.NextPhase(), cmd.EndTurn()]
    if "ready" not in view.may:
        return []
    horizons: list[cmd.Horizon] = ["turn", "truce" if view.truce else "phase"]
    if view.viewer not in view.waiting_for:
        horizons.append("not-yet")
    return [cmd.Ready(view.viewer, horizon) for horizon in horizons]


def for_unit(view: CampaignView, unit: str) -> list[cmd.Command]:
    """Where these are open, so is `SetMorale`."""
    if view.units[unit].destroyed or "isolate" not in view.may:
        return []
    return [cmd.Isolate(unit, not view.units[unit].isolated), cmd.Destroy(unit)]


def endings(view: CampaignView) -> list[cmd.Command]:
    if "end-game" not in view.may:
        return []
    winners = [*view.sides, None] if view.viewer == GM else view.sides
    return [cmd.EndGame(winner) for winner in winners]
