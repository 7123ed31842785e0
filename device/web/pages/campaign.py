"""A campaign's page. It is drawn from one sheet, so it can show nothing that is another's (C5)."""

from urllib.parse import urlencode

from quartermaster.device.html import Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign.sheet import Sheet
from quartermaster.device.present.model import News, Track
from quartermaster.device.web.page_data import PageData
from quartermaster.device.web.pages import battles, controls, game, headquarters
from quartermaster.device.web.pages import map as map_
from quartermaster.device.web.pages.frame import icon, lines, panel
from quartermaster.rules.views import CampaignView

LONGEST_TRACK = 20
DOCK_HOLDS = 45  # characters, for certain


def page(view: CampaignView, data: PageData) -> Html:
    sheet = Sheet(view, data.notices, data.unseen)
    dock = game.dock(view, _now(sheet), sheet.moves, own_undo=sheet.take_back)
    chart = map_.section(sheet)
    content = [h("div.column", dock), chart]
    if sheet.seated:
        first = _verdicts(sheet), _changes(sheet), _in_full(sheet.now)
        own = *first, battles.section(sheet, data.on_box), _housekeeping(sheet)
        armies = (headquarters.side(side, sheet.is_gm) for side in sheet.headquarters)
        content = [h("div.column", dock, own), h("div.armies", chart, armies)]
    return game.sheet(data, game.turn_marker(view.turn, view.last_turn), content, phase=view.phase)


def _now(sheet: Sheet) -> Html:
    view, now, track = sheet.view, sheet.now, sheet.track
    link = h("a.to-in-full", _("News…"), href="#in-full") if _crowded(now) else None
    if sheet.changes:
        link = h("a.unread", _("News: {n}").format(n=len(sheet.changes)), href="#changes")
    badge = icon(track.icon) if track and track.icon else None
    return h(
        "section.panel.now.truce" if badge else "section.panel.now.active",
        badge,
        h("p.kicker", " · ".join(view.side_names.values())),
        game.turn_marker(view.turn, view.last_turn),
        h("h2", now.title),
        _track(track) if track else None,
        lines("facts", [link, *now.lines]),
    )


def _crowded(now: News) -> bool:
    """A phone's dock has room for two rows of these lines."""
    return sum(map(len, now.lines)) > DOCK_HOLDS


def _in_full(now: News) -> Html | None:
    told = lines("facts", now.lines)
    return h("section.panel.in-full", told, id="in-full") if _crowded(now) else None


def _changes(sheet: Sheet) -> Html | None:
    """It stays until it is put away, so that a reload or a chat's preview loses nothing."""
    if not sheet.changes:
        return None
    heading, told = h("h2", _("Since you last looked")), lines("facts", sheet.changes)
    return h("section.panel.changes", heading, told, controls.button(sheet.seen), id="changes")


def _verdicts(sheet: Sheet) -> Html | None:
    answers = controls.lay_out(sheet.verdicts, "verdict")
    if not answers:
        return None
    proposed = lines("facts", sheet.proposals)
    return panel("verdicts", _("End the game?"), proposed, h("div.choices", answers))


def _track(track: Track) -> Html:
    if len(track.stops) > LONGEST_TRACK:
        return h("progress", value=track.here + 1, max=len(track.stops))
    stops = (
        h(
            "li.past" if n < track.here else "li",
            h("span", name),
            aria_current=n == track.here and "step",
        )
        for n, name in enumerate(track.stops)
    )
    return h("ol.track", stops)


def _housekeeping(sheet: Sheet) -> Html:
    view = sheet.view
    reports = {
        f"report?{urlencode({'side': side})}": _("Report for {side}").format(side=name)
        for side, name in view.side_names.items()
    }
    endings = controls.lay_out(sheet.ways_out, "game")
    words = _("Bulletins and messages") if view.gm else _("Bulletins")
    turns = h("a.button", words, href="turns")
    return panel("housekeeping", _("The game"), turns, endings, game.more(view, reports))
