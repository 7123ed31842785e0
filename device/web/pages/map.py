"""The map on a campaign's page, and the orders to march that `map.js` makes of taps on it."""

import msgspec

from quartermaster.device.analysis.drawn_map import drawing, legend
from quartermaster.device.html import Child, Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign.layout import PHONE
from quartermaster.device.present.campaign.picture import Picture
from quartermaster.device.present.campaign.sheet import Marcher, Sheet
from quartermaster.device.web.pages import controls
from quartermaster.device.web.pages.frame import lines, panel


def section(sheet: Sheet) -> Html | None:
    if (picture := sheet.picture) is None:
        return None
    marchers = sheet.marchers
    roads = {spot.id: spot.near for spot in picture.spots}
    chart = h(
        "div.chart.wide" if picture.width > PHONE else "div.chart",
        drawing(picture, role="group", aria_label=_("Map")),
        id="chart",
        data_roads=_json(roads) if marchers else None,
    )
    in_words = controls.lay_out([sheet.areas], "map") if sheet.seated else None
    return panel(
        "map",
        _("Map"),
        _bar() if marchers else None,
        chart,
        h(
            "div.beside",
            h("div.marchers", map(_marcher, marchers)) if marchers else None,
            lines("goals", sheet.goals),
            _key(picture, sheet.seated),
            in_words,
        ),
        h("script", type="module", src="/static/map.js") if sheet.seated else None,
    )


def _key(picture: Picture, folded: bool) -> Child:
    key = legend(picture)
    return controls.fold("map-legend", _("What the signs mean"), key) if folded else key


def _bar() -> Html:
    """It keeps its place whether or not a unit is picked, so the map never moves under a finger."""
    idle = _("To march, tap a unit and then the areas.")
    return h(
        "div.marching",
        h("p", idle, role="status"),
        h("button.quiet", _("Stay"), type="button", data_marching="stay", disabled=True),
        h("button", _("Done"), type="button", data_marching="done", disabled=True),
        id="marching",
        data_idle=idle,
        data_next=_("Tap a framed area."),
        data_unanswered=_("No answer yet. Still asking the box…"),
    )


def _marcher(unit: Marcher) -> Html:
    return h(
        "button.marcher.ordered" if unit.route else "button.marcher",
        h("b", unit.name),
        h("small", " · ".join([unit.whereabouts, unit.order, *unit.warnings])),
        type="button",
        id=f"marcher-{unit.id}",
        aria_pressed="false",
        data_order=_json(unit.stay.command),
        data_place=unit.place,
        data_speed=unit.speed,
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
