"""A campaign's page. It is drawn from one view, so it can show nothing that is another's (C5)."""

from urllib.parse import urlencode

from quartermaster.device.game.orders import Look
from quartermaster.device.html import Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import changes, news, offers
from quartermaster.device.present.model import News, Offer
from quartermaster.device.present.names import phase_name
from quartermaster.device.web.page_data import PageData
from quartermaster.device.web.pages import battles, controls, game, headquarters
from quartermaster.device.web.pages.frame import icon, lines, panel
from quartermaster.rules.scenario import TABLE
from quartermaster.rules.views import CampaignView

LONGEST_TRACK = 20
DOCK_HOLDS = 45  # characters, for certain


def page(view: CampaignView, data: PageData) -> Html:
    seated = view.viewer != TABLE
    told = changes.lines(data.unseen, view)
    now = news.standing(view, data.notices)
    dock = game.dock(
        view, _now(view, now, len(told)), offers.marker(view), own_undo=offers.take_back(view)
    )
    first = _verdicts(view), _changes(told), _in_full(now)
    own = *first, battles.section(view, data.on_box), _housekeeping(view)
    return game.sheet(
        data,
        game.turn_marker(view.turn, view.last_turn),
        h("div.column", dock, own if seated else None),
        h("div.armies", (headquarters.side(side, view) for side in view.sides)) if seated else None,
        phase=view.phase,
    )


def _now(view: CampaignView, now: News, unread: int) -> Html:
    link = h("a.to-in-full", _("News…"), href="#in-full") if _crowded(now) else None
    if unread:
        link = h("a.unread", _("News: {n}").format(n=unread), href="#changes")
    return h(
        f"section.panel.now.{'truce' if view.truce else 'active'}",
        icon("flag") if view.truce else None,
        h("p.kicker", " · ".join(view.side_names.values())),
        game.turn_marker(view.turn, view.last_turn),
        h("h2", now.title),
        None if view.over else _track(view),
        lines("facts", [link, *now.lines]),
    )


def _crowded(now: News) -> bool:
    """A phone's dock has room for two rows of these lines."""
    return sum(map(len, now.lines)) > DOCK_HOLDS


def _in_full(now: News) -> Html | None:
    told = lines("facts", now.lines)
    return h("section.panel.in-full", told, id="in-full") if _crowded(now) else None


def _changes(told: list[str]) -> Html | None:
    """It stays until it is put away, so that a reload or a chat's preview loses nothing."""
    if not told:
        return None
    seen = controls.button(Offer(_("Got it"), Look()))
    heading = h("h2", _("Since you last looked"))
    return h("section.panel.changes", heading, lines("facts", told), seen, id="changes")


def _verdicts(view: CampaignView) -> Html | None:
    answers = controls.lay_out(offers.verdicts(view), "verdict")
    if not answers:
        return None
    proposed = lines("facts", news.proposals(view))
    return panel("verdicts", _("End the game?"), proposed, h("div.choices", answers))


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
    words = _("Bulletins and messages") if view.gm else _("Bulletins")
    turns = h("a.button", words, href="turns")
    return panel("housekeeping", _("The game"), turns, endings, game.more(view, reports))
