"""What a viewer can do in a campaign now: in which order, in what words, and what to confirm."""

from dataclasses import replace
from functools import partial
from itertools import count
from typing import assert_never

from quartermaster.device.i18n import N_, _, ngettext
from quartermaster.device.present.campaign import battles, news
from quartermaster.device.present.model import Field, Group, Item, Offer
from quartermaster.device.present.names import about, name_of, victory
from quartermaster.rules import commands as cmd
from quartermaster.rules.campaign.truce import MAX_TRUCE
from quartermaster.rules.scenario import GM, MAX_POINTS
from quartermaster.rules.undo import Action
from quartermaster.rules.views import CampaignView

ANY_POINTS = range(MAX_POINTS + 1)
MORALES = range(11)
HORIZONS = {
    "not-yet": N_("Not ready after all"),
    "phase": N_("Ready for the next phase"),
    "turn": N_("Ready to end the turn"),
    "truce": N_("Ready to end the truce"),
}


def marker(view: CampaignView) -> list[Offer]:
    """The ways to move the turn marker on. Without a GM that is final (C7), so it asks first."""
    if "end-turn" in view.may:
        step, leap = (cmd.EndTurn, cmd.RunTruce) if view.truce else (cmd.NextPhase, cmd.EndTurn)
        return [replace(_plain(step(), view), role="main"), _plain(leap(), view)]
    if "ready" not in view.may:
        return []
    horizons: list[cmd.Horizon] = ["turn", "truce" if view.truce else "phase"]
    final = [_("Final once all are ready.")]
    offers = [_plain(cmd.Ready(view.viewer, horizon), view) for horizon in horizons]
    offers = [replace(offer, confirm=final, verb=_("Ready")) for offer in offers]
    if view.viewer not in view.waiting_for:
        offers.append(_plain(cmd.Ready(view.viewer, "not-yet"), view))
    return offers


def endings(view: CampaignView) -> list[Group]:
    winners = [*view.sides, None] if view.viewer == GM else view.sides
    plain = (_plain(cmd.EndGame(winner), view) for winner in winners)
    offers = [replace(o, confirm=[_("The game ends.")], verb=_("End the game")) for o in plain]
    return [Group("end", _("Victory"), lambda: offers)] if "end-game" in view.may else []


def for_side(side: str, view: CampaignView) -> list[Item]:
    has = view.sides[side]
    stored = _("Depots: {n}").format(n=sum(has.depots.values()))
    return [
        Group("truce", news.request(has), partial(truce, side, view)),
        Group("points", news.points(has), lambda: points(side, view) + news.accounts(side, view)),
        Group("depots", stored, partial(depots, side, view)),
        Group("units", _("Units"), lambda: [*units(side, view), *arrival(side, view)]),
    ]


def truce(side: str, view: CampaignView) -> list[Offer]:
    if "request" not in view.may:
        return []
    asked, lengths = view.sides[side].request, range(view.minimum_truce, MAX_TRUCE + 1)
    turns = Field("turns", _("How many turns?"), lengths, asked or lengths.start)
    words = _("Ask for a truce")
    ask = Offer(words, cmd.Request(side, lengths.start), fields=[turns], verb=words)
    return [ask, Offer(_("Withdraw"), cmd.Withdraw(side))] if asked else [ask]


def points(side: str, view: CampaignView) -> list[Offer]:
    if "add-points" not in view.may:
        return []
    has = view.sides[side]
    change = Field("points", _("Gained or spent"), range(-has.points, MAX_POINTS + 1))
    output = Field("points", _("Points a turn"), ANY_POINTS, has.production)
    return [
        Offer(_("Gain or spend"), cmd.AddPoints(side, 0), fields=[change], verb=_("Record")),
        Offer(_("Set production"), cmd.SetProduction(side, 0), fields=[output], verb=_("Set")),
    ]


def depots(side: str, view: CampaignView) -> list[Item]:
    has = view.sides[side]
    rows = {name: _("Depot {name}: {n}").format(name=name, n=n) for name, n in has.depots.items()}
    if "depot" not in view.may:
        return [*rows.values(), _("Depots can only be changed in the production phase.")]
    items: list[Item] = []
    for name, row in rows.items():
        move = Field(
            "points", _("Points in; below 0, out"), range(-has.depots[name], has.points + 1)
        )
        items.append(Offer(row, cmd.Depot(side, name, 0), fields=[move], verb=_("Move points")))
    new = cmd.Depot(side, next(name for name in map(str, count(1)) if name not in rows), 0)
    fields = [_name(), Field("points", _("Points"), range(has.points + 1))]
    return [*items, Offer(_("New depot"), new, fields=fields, verb=_("Build"))]


def units(side: str, view: CampaignView) -> list[Group]:
    return [
        Group(id_, unit.name, partial(for_unit, id_, view), [news.unit(unit)])
        for id_, unit in view.units.items()
        if unit.side == side
    ]


def for_unit(id_: str, view: CampaignView) -> list[Item]:
    unit = view.units[id_]
    if unit.destroyed or "isolate" not in view.may:
        return [_("Nothing can be recorded in a truce.") + " (T6)"] if view.truce else []
    morale = Field("morale", _("Morale"), MORALES, unit.morale)
    return [
        Offer(_("Set morale"), cmd.SetMorale(id_, 0), fields=[morale], verb=_("Set")),
        _plain(cmd.Isolate(id_, not unit.isolated), view),
        _plain(cmd.Destroy(id_), view),
    ]


def arrival(side: str, view: CampaignView) -> list[Offer]:
    n = sum(unit.side == side for unit in view.units.values()) + 1
    usual = cmd.Arrive(side, _("Unit {n}").format(n=n))
    fields = [
        _name(),
        Field("upkeep", _("Upkeep"), ANY_POINTS, usual.upkeep),
        Field("morale", _("Morale"), MORALES, usual.morale, phone_only=True),
    ]
    offer = Offer(_("New unit"), usual, fields=fields, verb=_("Record"))
    return [offer] if "arrive" in view.may else []


def describe(action: Action, view: CampaignView) -> str:
    command = action.command
    assert isinstance(command, cmd.CampaignCommand)
    subject = getattr(command, "unit", None) or getattr(command, "side", None)
    return about(name_of(subject, view), label(command, view)) if subject else label(command, view)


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
        case cmd.EndGame(winner):
            return victory(winner, view) if winner else _("End with no winner")
        case cmd.Request(turns=n):
            words = ngettext("Ask for {n} turn of truce", "Ask for {n} turns of truce", n)
            return words.format(n=n)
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
        case cmd.Destroy():
            return _("Mark destroyed")
        case cmd.Arrive(name=name):
            return _("{unit} arrives").format(unit=name)
        case cmd.OpenBattle(battle=battle):
            return about(battle, _("Open the battle"))
        case cmd.Commit(battle=battle):
            return about(battle, _("Commit units"))
        case cmd.SetLosses(battle=battle):
            return about(battle, _("Troops lost"))
        case cmd.SetCost(battle=battle, points=points):
            return about(battle, battles.pays(points))
        case cmd.SetMoraleAfter(battle=battle, morale=morale):
            return about(battle, _("Morale {morale}").format(morale=morale))
        case cmd.Settle(battle=battle):
            return about(battle, _("Settle"))
        case cmd.CallOff(battle=battle):
            return about(battle, _("Call it off"))
        case cmd.Agree(battle=battle, settle=settle):
            return about(battle, _("Agreed to settle") if settle else _("Would call it off"))
        case _:
            assert_never(command)


def _plain(command: cmd.CampaignCommand, view: CampaignView) -> Offer:
    return Offer(label(command, view), command)


def _name() -> Field:
    return Field("name", _("Name"), phone_only=True)
