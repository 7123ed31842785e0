"""One scenario: what it amounts to, and the ways to start, print, change or remove it."""

from typing import NamedTuple
from urllib.parse import urlencode

from quartermaster.device.files.review import review
from quartermaster.device.game import deck, packs
from quartermaster.device.html import Child, Html, h, join
from quartermaster.device.i18n import N_, _
from quartermaster.device.present import kinds
from quartermaster.device.store.records import Pack
from quartermaster.device.web.pages import controls, frame, unsaved
from quartermaster.device.web.pages.frame import lines, panel
from quartermaster.rules.scenario import Scenario

DECK_PAGE = "enrol?deck=numbered"
STARTS: dict[Pack, str] = {
    "numbered": N_("Start with the numbered deck"),
    "own": N_("Start with its own cards"),
    "none": N_("Start with no cards"),
}


class Table(NamedTuple):
    """What the club has to play with."""

    deck: deck.Deck | None  # the numbered one's tags, on a box that has a reader
    usual_pack: Pack | None


def address_of(name: str, page: str = "setup", **more: str) -> str:
    return f"{page}?{urlencode({'scenario': name, **more})}"


def with_assets(sheet: Html, script: str = "") -> Html:
    """The set-up pages' own style and script, which no page of a game needs."""
    return join(
        h("link", rel="stylesheet", href="/static/setup/setup.css"),
        sheet,
        h("script", type="module", src=f"/static/setup/{script}.js") if script else None,
    )


def preview(
    name: str, scenario: Scenario, remarks: list[str], built_in: bool, table: Table
) -> Html:
    shown = kinds.preview(scenario)
    summary, warnings = review(scenario) if packs.is_battle(scenario) else ([], [])
    notes = [_("The present game is kept."), _("A new game has new links."), *shown.notes]
    numbered = table.deck is not None and deck.suits(scenario)
    starts = _starts(name, scenario, table)
    changes: list[Child] = []
    if packs.is_battle(scenario):
        starts.append(_link(_("Odds"), address_of(name, "odds")))
    changes.append(None if built_in else _link(_("Edit"), address_of(name, "edit")))
    changes.append(_link(_("Edit a copy"), address_of(name, "edit", copy="yes")))
    forces = [(h("h3", side), lines("cards", units)) for side, units in shown.forces.items()]
    roster = h("h3", _("Numbered deck")), pdf_links("roster.pdf", _("Roster sheet"), scenario=name)
    sheets = (roster, h("h3", _("Its own cards"))) if numbered else None
    return _page(
        scenario.name,
        unsaved.caution(name),
        lines("cautions", [*remarks, *warnings]),
        panel("start", _("New game"), h("p.hint", " ".join(notes)), h("div.choices", starts)),
        panel("forces", shown.size, forces, lines("hint", summary[1:-1])),
        _file(name, changes, not built_in),
        panel(
            "print",
            _("Cards"),
            h("p.hint", _("Print at actual size.")),
            sheets,
            downloads(scenario=name),
        ),
    )


def needs_query(needs: packs.Needs) -> dict[str, str]:
    return {"up_to": str(needs.numbers), "stops": str(needs.stops)}


def _starts(name: str, scenario: Scenario, table: Table) -> list[Child]:
    if not deck.suits(scenario):
        ways = kinds.preview(scenario).starts.items()
        return [_start(name, words, n == 0, gm=gm) for n, (words, gm) in enumerate(ways)]
    offered, advice = list(STARTS), list[Child]()
    why_not = deck.shortfall(table.deck or {}, scenario)
    if why_not:
        offered.remove("numbered")
    if why_not and table.deck is not None:
        query = urlencode({"for": name, **needs_query(packs.Needs.of(scenario))})
        words = _("Enrol them now") if table.deck else _("Enrol one deck for all battles")
        advice = [
            h("p.caution", why_not) if table.deck else None,
            _link(words, f"{DECK_PAGE}&{query}"),
        ]
    usual = table.usual_pack if table.usual_pack in offered else offered[0]
    first = _start(name, _(STARTS[usual]), True, pack=usual)
    others = [_start(name, _(STARTS[pack]), False, pack=pack) for pack in offered if pack != usual]
    if usual == table.usual_pack:  # a club that has a usual pack is not asked
        return [first, controls.fold("packs", _("With other cards…"), others, advice)]
    return [first, *others, *advice]


def _start(name: str, words: str, is_usual: bool, **way: object) -> Html:
    kind = "primary" if is_usual else ""
    return controls.post("setup/start", words, {"scenario": name, **way}, kind)


def unreadable(name: str, problems: str, removable: bool) -> Html:
    return _page(name, h("p.problem", problems), _file(name, [], True) if removable else None)


def downloads(**query: str) -> Html:
    """The cards of the present game, or of a `scenario`."""
    return pdf_links("cards.pdf", _("Download the cards"), **query)


def pdf_links(file: str, label: str, **query: str) -> Html:
    """A link for each size of paper."""
    links = (
        _link(f"{label} ({paper})", f"{file}?{urlencode(query | {'paper': paper.lower()})}")
        for paper in ("A4", "Letter")
    )
    return h("div.choices", links)


def _page(title: str, *content: Child) -> Html:
    return with_assets(frame.subpage(title, content, back=("setup", _("Back"))))


def _file(name: str, changes: list[Child], removable: bool) -> Html:
    delete = controls.ask(
        "delete",
        _("Delete…"),
        h("p", _("The scenario cannot be brought back. Games that began with it are kept.")),
        controls.post("setup/delete", _("Delete the scenario"), {"scenario": name}, "danger"),
    )
    download = _link(_("Download"), address_of(name, "scenario.toml"))
    choices = h("div.choices", changes, download, delete if removable else None)
    return panel("file", _("This scenario"), choices, note=h("p.count", name))


def _link(text: str, address: str) -> Html:
    return h("a.button", text, href=address)
