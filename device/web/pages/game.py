"""What a battle's page and a campaign's have in common."""

from collections.abc import Mapping, Sequence
from functools import partial

from quartermaster.device.html import Child, Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present.hardware import trouble_lines
from quartermaster.device.present.kinds import describe
from quartermaster.device.present.model import Group, Item, Offer
from quartermaster.device.present.names import name_of
from quartermaster.device.web.page_data import PageData, version
from quartermaster.device.web.pages import controls, enrol, frame
from quartermaster.rules.scenario import GM, TABLE
from quartermaster.rules.views import View

DOCKED = 3  # buttons


def sheet(data: PageData, marker: Child, *content: Child, phase: str = "") -> Html:
    """A confirmation that is open when the turn or the `phase` changes is closed."""
    view = data.view
    seated = view.viewer != TABLE
    troubles = (" · ".join(trouble_lines(health)[:2]) for health in data.troubles)
    return frame.sheet(
        f"{view.kind}.{'seat' if seated else 'table'}",
        view.name,
        name_of(view.viewer, view) if seated else frame.PRODUCT,
        h("div.troubles", frame.lines("warnings", troubles), _enrolling(data)),
        h("a.button.quiet.back", _("Back to the campaign"), href="../") if data.in_battle else None,
        content,
        aside=marker,
        data_version=version(view),
        data_moved_on=moved_on(view),
        data_moment=f"{view.kind} {view.turn} {phase} {view.over}",
    )


def moved_on(view: View) -> str:
    """Why a tap was not taken: what someone else did just before it."""
    advice = _("The game has moved on. Look again, then choose.")
    if view.news is None or view.undone:
        return advice
    return _("Just now: {action}.").format(action=describe(view.news, view)) + f" {advice}"


def _enrolling(data: PageData) -> Child:
    if not data.enrolling:
        return None
    warning = _("The box is enrolling cards, so a tap there does not play. BACK stops it.")
    stop = enrol.stop_button() if data.view.viewer == GM else None
    return frame.lines("warnings", [warning]), stop


def dock(
    view: View,
    news: Child,
    items: Sequence[Item],
    about: str | None = None,
    own_undo: Sequence[Offer] = (),
) -> Html:
    """Always in view: the news, and below it what comes next, which the news never moves.

    `about` is whatever the buttons act on without naming it.
    """
    if len(items) > DOCKED:
        items = [*items[: DOCKED - 1], Group("more", _("More"), partial(list, items[DOCKED - 1 :]))]
    choices = h("div.choices", controls.lay_out(items, "dock", controls.ask), data_about=about)
    return docked(view, news, choices, own_undo)


def docked(view: View, news: Child, choices: Html, own_undo: Sequence[Offer] = ()) -> Html:
    return h(
        "div.dock",
        h("div.moment", news, aria_live="polite"),
        None if view.viewer == TABLE else h("div.next", choices, controls.undo(view, own_undo)),
        id="dock",
    )


def turn_marker(turn: int, last: int | None = None) -> Html:
    of = h("span.of", f"/{last}") if last else None
    return h("p.turn", h("span.kicker", _("Turn")), h("b", str(turn)), of)


def more(view: View, for_gm: Mapping[str, str]) -> Html:
    """The ways on from a seat's page."""
    pages = {"links": _("Links for phones"), "report": _("Report")}
    pages["forum"] = _("Report for a forum")
    if view.viewer == GM:
        pages |= {**for_gm, "enrol": _("Cards"), "setup": _("Set up a game")}
    return h("nav.choices.more", (h("a.button.quiet", text, href=to) for to, text in pages.items()))
