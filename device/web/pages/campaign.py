"""A campaign's page. It is drawn from one view, so it can show nothing that is another's (C5)."""

from urllib.parse import urlencode

from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import news, offers
from quartermaster.device.present.names import phase_name
from quartermaster.device.web.html import Html, h
from quartermaster.device.web.page_data import PageData
from quartermaster.device.web.pages import battles, controls, game, headquarters
from quartermaster.device.web.pages.frame import icon, lines, panel
from quartermaster.rules.scenario import TABLE
from quartermaster.rules.views import CampaignView

LONGEST_TRACK = 20


def page(view: CampaignView, data: PageData) -> Html:
    seated = view.viewer != TABLE
    dock = game.dock(view, _now(view, data), offers.marker(view))
    own = battles.section(view, data.on_box), _housekeeping(view)
    return game.sheet(
        data,
        game.turn_marker(view.turn),
        h("div.column", dock, own if seated else None),
        h("div.armies", (headquarters.side(side, view) for side in view.sides)) if seated else None,
        phase=view.phase,
    )


def _now(view: CampaignView, data: PageData) -> Html:
    now = news.standing(view, data.replaced)
    return h(
        f"section.panel.now.{'truce' if view.truce else 'active'}",
        icon("flag") if view.truce else None,
        h("p.kicker", " · ".join(view.side_names.values())),
        game.turn_marker(view.turn),
        h("h2", now.title),
        None if view.over else _track(view),
        lines("facts", now.lines),
    )


def _track(view: CampaignView) -> Html:
    """The turn's phases, or the truce's turns."""
    stops, here = [phase_name(phase) for phase in view.phases], view.phases.index(view.phase)
    if view.truce:
        first = view.truce.first_turn
        if view.truce.turns > LONGEST_TRACK:
            return h("progress", value=view.turn - first + 1, max=view.truce.turns)
        stops, here = [str(n) for n in range(first, view.truce.last_turn + 1)], view.turn - first
    return h(
        "ol.track",
        (
            h(f"li.{'past' * (n < here)}", h("span", name), aria_current=n == here and "step")
            for n, name in enumerate(stops)
        ),
    )


def _housekeeping(view: CampaignView) -> Html:
    reports = {
        f"report?{urlencode({'side': side})}": _("Report for {side}").format(side=name)
        for side, name in view.side_names.items()
    }
    endings = controls.lay_out(offers.endings(view), "game")
    return panel("housekeeping", _("The game"), endings, game.more(view, reports))
