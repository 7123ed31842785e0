"""One side of a campaign: its points, truce request, depots and units."""

from quartermaster.device.i18n import _
from quartermaster.device.present import bulletins
from quartermaster.device.present.actions import about
from quartermaster.device.web.html import Child, Html, h
from quartermaster.device.web.pages import controls
from quartermaster.device.web.pages.controls import field, fold, form, number
from quartermaster.device.web.pages.frame import icon, panel
from quartermaster.rules import commands as cmd
from quartermaster.rules.campaign import offers
from quartermaster.rules.campaign.truce import MAX_TRUCE
from quartermaster.rules.scenario import GM, MAX_NAME, MAX_POINTS
from quartermaster.rules.views import CampaignView


def side(id_: str, view: CampaignView) -> Html:
    units = (_unit(u, view) for u, unit in view.units.items() if unit.side == id_)
    return panel(
        f"army.side-{list(view.side_names).index(id_) % 4}",
        view.side_names[id_],
        _points(id_, view),
        h("div.part", _truce(id_, view)),
        h("div.part", _depots(id_, view)),
        h("div.part", h("h3", _("Units")), h("ul.units", units), _arrival(id_, view)),
    )


def _points(id_: str, view: CampaignView) -> Html:
    has = view.sides[id_]
    figures = {
        _("Points"): str(has.points),
        _("Production"): f"+{has.production}",
        _("Upkeep"): f"−{view.upkeep[id_]}" if view.upkeep[id_] else "0",
    }
    changes = None
    if "add-points" in view.may:
        gain = number(_("Gained or spent"), "points", None, -has.points, MAX_POINTS)
        output = number(_("Points a turn"), "points", has.production, 0, MAX_POINTS)
        changes = fold(
            f"points-{id_}",
            _("Change points…"),
            form(cmd.AddPoints(id_, 0), _("Record"), gain),
            form(cmd.SetProduction(id_, 0), _("Set production"), output),
        )
    return h(
        "div.part",
        h("dl.figures", (h("div", h("dt", name), h("dd", n)) for name, n in figures.items())),
        h("p.hint", about(_("Last truce"), bulletins.gains(has))) if view.last_truce else None,
        changes,
    )


def _truce(id_: str, view: CampaignView) -> Child:
    has, least = view.sides[id_], view.minimum_truce
    standing = h(
        f"p.request.{'asked' if has.request else ''}", icon("flag"), bulletins.request(has)
    )
    if "request" not in view.may:
        return h("h3", _("Truce")), standing
    turns = number(_("How many turns?"), "turns", has.request or least, least, MAX_TRUCE)
    ask = [
        form(cmd.Request(id_, least), _("Ask for a truce"), turns),
        controls.button(cmd.Withdraw(id_), view, text=_("Withdraw")) if has.request else None,
    ]
    if view.viewer == GM:
        return h("h3", _("Truce")), standing, fold(f"truce-{id_}", _("Enter their order…"), ask)
    secret = _("No other side learns of it unless a truce begins.")
    return h("h3", _("Truce")), standing, h("div.choices", ask), h("p.hint", secret)


def _depots(id_: str, view: CampaignView) -> Child:
    has, rows = view.sides[id_], []
    for name, held in has.depots.items():
        face = icon("crate"), h("span.who", h("b", name)), h("b.amount", str(held))
        if "depot" in view.may:
            points = number(_("Points in; below 0, out"), "points", None, -held, has.points)
            move = h("div.choices", form(cmd.Depot(id_, name, 0), _("Move points"), points))
            rows.append(h("details", h("summary.line", face), move, id=f"depot-{id_}-{name}"))
        else:
            rows.append(h("div.line", face))
    if "depot" in view.may:
        named = field(_("Name"), "name", required=True, maxlength=MAX_NAME)
        points = number(_("Points"), "points", None, 0, has.points)
        build = form(cmd.Depot(id_, "", 0), _("Build"), named, points)
        more = fold(f"new-depot-{id_}", _("New depot…"), build)
    else:
        more = h("p.hint", _("Depots can only be changed in the production phase."))
    return h("h3", _("Depots")), h("ul.units", (h("li.unit", row) for row in rows)), more


def _unit(id_: str, view: CampaignView) -> Html:
    unit = view.units[id_]
    pips = (h("i.full" if n < unit.morale else "i") for n in range(10))
    face = (
        h("span.who", h("b", unit.name), h("small", bulletins.unit(unit))),
        None if unit.destroyed else h("span.pips", pips, aria_hidden="true"),
    )
    row = h("div.line", face)
    if commands := offers.for_unit(view, id_):
        morale = number(_("Morale"), "morale", unit.morale, 0, 10)
        choices = form(cmd.SetMorale(id_, 0), _("Set"), morale), controls.buttons(commands, view)
        summary = h("summary.line", face)
        row = h("details", summary, h("div.choices", choices), id=f"unit-{id_}", name="unit")
    return h(f"li.unit.{'lost' if unit.destroyed else 'needy' if unit.isolated else ''}", row)


def _arrival(id_: str, view: CampaignView) -> Html | None:
    if "arrive" not in view.may:
        return None
    usual = cmd.Arrive(id_, "")
    fields = (
        field(_("Name"), "name", required=True, maxlength=MAX_NAME),
        number(_("Upkeep"), "upkeep", usual.upkeep, 0, MAX_POINTS),
        number(_("Morale"), "morale", usual.morale, 0, 10),
    )
    return fold(f"new-unit-{id_}", _("New unit…"), form(usual, _("Record"), fields))
