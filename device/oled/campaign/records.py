"""One side's points, depots and units, and the changes that this viewer may make to them."""

from collections.abc import Callable
from functools import partial
from itertools import count

from quartermaster.device.i18n import _
from quartermaster.device.oled.campaign import truce
from quartermaster.device.oled.pages import Choice, Context, Dial, Go, Menu, Page, PageMaker, notice
from quartermaster.device.present import bulletins
from quartermaster.device.present.actions import label
from quartermaster.rules import commands as cmd
from quartermaster.rules.campaign import offers
from quartermaster.rules.campaign.truce import MAX_TRUCE
from quartermaster.rules.scenario import GM, MAX_POINTS
from quartermaster.rules.views import CampaignView

ANY_POINTS = range(MAX_POINTS + 1)


def side_menu(side: str, context: Context) -> Page:
    return Menu(context.campaign.side_names[side], side_choices(side, context.campaign))


def side_choices(side: str, view: CampaignView) -> list[Choice]:
    has = view.sides[side]
    ask: PageMaker = partial(_request_for, side) if view.viewer == GM else truce.question
    return [
        Choice(bulletins.request(has), open=ask),
        Choice(bulletins.points(has), open=partial(_points, side)),
        Choice(_("Depots: {n}").format(n=sum(has.depots.values())), open=partial(_depots, side)),
        Choice(_("Units…"), open=partial(_units, side)),
    ]


def _dial(
    title: str, caption: str, values: range, start: int, command: Callable[[int], cmd.Command]
) -> PageMaker:
    def choose(value: int) -> Choice:
        order = command(value)
        nothing_moves = isinstance(order, cmd.Depot | cmd.AddPoints) and not value
        return Choice(_("Set"), None if nothing_moves else order, Go.BACK)

    return lambda context: Dial(title, caption, values, start, choose)


def _request_for(side: str, context: Context) -> Page | None:
    """The GM enters the order of a general who is away."""
    view = context.campaign
    lengths = range(view.minimum_truce, MAX_TRUCE + 1)
    start = view.sides[side].request or lengths.start
    ask = _dial(_("Truce"), _("How many turns?"), lengths, start, partial(cmd.Request, side))
    choices = [
        Choice(_("Ask for a truce"), then=Go.BACK, open=ask),
        Choice(_("No truce"), cmd.Withdraw(side), Go.BACK),
    ]
    return Menu(view.side_names[side], choices) if "request" in view.may else None


def _points(side: str, context: Context) -> Page:
    view = context.campaign
    has = view.sides[side]
    choices = [Choice(line) for line in bulletins.accounts(side, view)]
    if "add-points" in view.may:
        change = range(-has.points, MAX_POINTS + 1)
        add = _dial(_("Points"), _("Gained or spent"), change, 0, partial(cmd.AddPoints, side))
        output = partial(cmd.SetProduction, side)
        production = _dial(_("Production"), _("Points a turn"), ANY_POINTS, has.production, output)
        choices[:0] = [
            Choice(_("Gain or spend…"), open=add),
            Choice(_("Set production…"), open=production),
        ]
    return Menu(bulletins.points(has), choices)


def _depots(side: str, context: Context) -> Page:
    depots = context.campaign.sides[side].depots
    new = next(name for name in map(str, count(1)) if name not in depots)
    choices = [
        Choice(_("Depot {name}: {n}").format(name=name, n=held), open=partial(_depot, side, name))
        for name, held in depots.items()
    ]
    return Menu(_("Depots"), [*choices, Choice(_("New depot…"), open=partial(_depot, side, new))])


def _depot(side: str, name: str, context: Context) -> Page | None:
    view = context.campaign
    if "depot" not in view.may:
        why = _("Depots can only be changed in the production phase.")
        return notice(_("Depots"), f"{why} (C3)")(context)
    has = view.sides[side]
    moves = range(-has.depots.get(name, 0), has.points + 1)
    title = _("Depot {name}").format(name=name)
    return _dial(title, _("Points in; below 0, out"), moves, 0, partial(cmd.Depot, side, name))(
        context
    )


def _units(side: str, context: Context) -> Page:
    view = context.campaign
    choices = [
        Choice(unit.name, open=partial(_unit, id_), detail=[bulletins.unit(unit)])
        for id_, unit in view.units.items()
        if unit.side == side
    ]
    if "arrive" in view.may:
        arrive = partial(cmd.Arrive, side, _("Unit {n}").format(n=len(choices) + 1))
        upkeep = _dial(_("New unit"), _("Its upkeep"), ANY_POINTS, 0, arrive)
        choices.append(Choice(_("New unit…"), open=upkeep))
    return Menu(_("Units"), choices)


def _unit(id_: str, context: Context) -> Page | None:
    view = context.campaign
    if id_ not in view.units:
        return None
    unit = view.units[id_]
    choices = [Choice(label(c, view), c, Go.BACK) for c in offers.for_unit(view, id_)]
    if not choices:
        in_truce = [_("Nothing can be recorded in a truce.") + " (T6)"] if view.truce else []
        return notice(unit.name, bulletins.unit(unit), *in_truce)(context)
    morale = _dial(unit.name, _("Morale"), range(11), unit.morale, partial(cmd.SetMorale, id_))
    return Menu(unit.name, [Choice(_("Set morale…"), then=Go.BACK, open=morale), *choices])
