"""One side of a campaign: its points, truce request, depots and units."""

from functools import partial

from quartermaster.device.html import Child, Html, h, join
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import news, offers
from quartermaster.device.present.names import about
from quartermaster.device.web.pages import controls
from quartermaster.device.web.pages.controls import lay_out
from quartermaster.device.web.pages.frame import icon, lines, panel
from quartermaster.rules.campaign.state import Letter
from quartermaster.rules.scenario import GM
from quartermaster.rules.views import CampaignView


def side(id_: str, view: CampaignView) -> Html:
    units = h("ul.units", (_unit(u, view) for u, unit in view.units.items() if unit.side == id_))
    return panel(
        f"army.side-{list(view.side_names).index(id_) % 4}",
        view.side_names[id_],
        h("div.part", _figures(id_, view), lay_out(offers.points(id_, view), id_)),
        h("div.part", h("h3", _("Messages")), _letters(id_, view)) if view.gm else None,
        h("div.part", h("h3", _("Truce")), _truce(id_, view)),
        h("div.part", h("h3", _("Depots")), lay_out(offers.depots(id_, view), id_)),
        h("div.part", h("h3", _("Units")), units, lay_out(offers.arrival(id_, view), id_)),
    )


def _figures(id_: str, view: CampaignView) -> Child:
    has = view.sides[id_]
    figures = {
        _("Points"): str(has.points),
        _("Production"): f"+{has.production}",
        _("Upkeep"): f"−{view.upkeep[id_]}" if view.upkeep[id_] else "0",
    }
    return (
        h("dl.figures", (h("div", h("dt", name), h("dd", n)) for name, n in figures.items())),
        (h("p.hint", line) for line in news.next_production(view)),
        h("p.hint", about(_("Last truce"), news.gains(has))) if view.last_truce else None,
    )


def _truce(id_: str, view: CampaignView) -> Child:
    has, offered = view.sides[id_], offers.truce(id_, view)
    standing = h(
        f"p.request.{'asked' if has.request else ''}", icon("flag"), news.request(has.request)
    )
    if offered and has.request:
        standing = join(standing, lines("warnings", news.too_long(view, has.request)))
    if view.viewer == GM or not offered:
        return standing, lay_out(offered, id_)
    unfolded = (controls.form(o) if o.fields else controls.button(o) for o in offered)
    secret = _("No other side learns of it unless a truce begins.")
    hints = [secret, *([] if has.request else news.too_long(view))]
    return standing, h("div.choices", unfolded), h("p.hint", " ".join(hints))


def _letters(id_: str, view: CampaignView) -> Child:
    recent = (letter(one, id_, view) for one in news.recent_letters(id_, view))
    return recent, lay_out(offers.letter(id_, view), id_)


def letter(one: Letter, side: str, view: CampaignView) -> Html:
    head = h("p.hint", news.letterhead(one, side, view))
    return h(f"div.letter.{'from-gm' * one.by_gm}", head, h("p", one.text, dir="auto"))


def _unit(id_: str, view: CampaignView) -> Html:
    unit = view.units[id_]
    pips = (h("i.full" if n < unit.morale else "i") for n in range(10))
    face = (
        h("span.who", h("b", unit.name), h("small", news.unit(unit, view))),
        None if unit.destroyed else h("span.pips", pips, aria_hidden="true"),
    )
    row = h("div.line", face)
    if offers.for_unit(id_, view):
        row = controls.row(f"unit-{id_}", face, partial(offers.for_unit, id_, view))
    return h(f"li.unit.{'lost' if unit.destroyed else 'needy' if unit.isolated else ''}", row)
