"""What a battle's page and a campaign's have in common."""

from collections.abc import Mapping

from quartermaster.device.i18n import _
from quartermaster.device.present.hardware import trouble_lines
from quartermaster.device.present.names import name_of
from quartermaster.device.web.html import Child, Html, h
from quartermaster.device.web.page_data import PageData, version
from quartermaster.device.web.pages import frame
from quartermaster.rules.scenario import GM, TABLE
from quartermaster.rules.views import View


def sheet(data: PageData, marker: Child, *content: Child) -> Html:
    view = data.view
    seated = view.viewer != TABLE
    troubles = (" · ".join(trouble_lines(health)[:2]) for health in data.troubles)
    return frame.sheet(
        f"{view.kind}.{'seat' if seated else 'table'}",
        view.name,
        name_of(view.viewer, view) if seated else frame.PRODUCT,
        h("div.troubles", frame.lines("warnings", troubles)),
        content,
        aside=marker,
        version=version(view),
    )


def turn_marker(turn: int, last: int | None = None) -> Html:
    of = h("span.of", f"/{last}") if last else None
    return h("p.turn", h("span.kicker", _("Turn")), h("b", str(turn)), of)


def more(view: View, for_gm: Mapping[str, str]) -> Html:
    """The ways on from a seat's page."""
    pages = {"links": _("Links for phones"), "report": _("Report")}
    if view.viewer == GM:
        pages |= {"report.md": _("Report for a forum"), **for_gm}
        pages |= {"enrol": _("Cards"), "setup": _("Set up a game")}
    return h("nav.choices.more", (h("a.button.quiet", text, href=to) for to, text in pages.items()))
