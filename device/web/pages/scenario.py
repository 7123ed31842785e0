"""One scenario: what it amounts to, and the ways to start, print, change or remove it."""

from urllib.parse import urlencode

from quartermaster.device.files.review import review
from quartermaster.device.game import deck
from quartermaster.device.html import Child, Html, h, join
from quartermaster.device.i18n import _
from quartermaster.device.present import kinds
from quartermaster.device.web.pages import controls, frame
from quartermaster.device.web.pages.frame import lines, panel
from quartermaster.rules.scenario import Scenario

DECK_PAGE = "enrol?deck=numbered"


def address_of(name: str, page: str = "setup", **more: str) -> str:
    return f"{page}?{urlencode({'scenario': name, **more})}"


def with_assets(sheet: Html, script: str = "language") -> Html:
    """The set-up pages' own style and script, which no page of a game needs."""
    return join(
        h("link", rel="stylesheet", href="/static/setup/setup.css"),
        sheet,
        h("script", type="module", src=f"/static/setup/{script}.js"),
    )


def preview(
    name: str, scenario: Scenario, remarks: list[str], built_in: bool, tags: deck.Deck | None
) -> Html:
    """`tags` are the numbered deck's, on a box that has a reader."""
    shown = kinds.preview(scenario)
    summary, warnings = ([], []) if scenario.has_secrets else review(scenario)
    notes = [_("The present game is kept."), _("A new game has new links."), *shown.notes]
    numbered = tags is not None and deck.suits(scenario)
    starts = _starts(name, scenario, tags if numbered else None)
    changes: list[Child] = []
    if not scenario.has_secrets:
        starts.append(_link(_("Odds"), address_of(name, "odds")))
        changes.append(None if built_in else _link(_("Edit"), address_of(name, "edit")))
        changes.append(_link(_("Edit a copy"), address_of(name, "edit", copy="yes")))
    forces = [(h("h3", side), lines("cards", units)) for side, units in shown.forces.items()]
    roster = h("h3", _("Numbered deck")), pdf_links("roster.pdf", _("Roster sheet"), scenario=name)
    sheets = (roster, h("h3", _("Its own cards"))) if numbered else None
    return _page(
        scenario.name,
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


def _starts(name: str, scenario: Scenario, tags: deck.Deck | None) -> list[Child]:
    """The usual way comes first: the numbered deck, where it has the cards."""
    ways: dict[str, dict[str, bool | None]]
    ways = {words: {"gm": gm} for words, gm in kinds.preview(scenario).starts.items()}
    advice: list[Child] = []
    if tags:
        ways = {_("Start with its own cards"): {}}
        if why := deck.shortfall(tags, scenario):
            advice = [h("p.caution", why), _link(_("Enrol them now"), DECK_PAGE)]
        else:
            ways = {_("Start with the numbered deck"): {"numbered": True}, **ways}
    buttons: list[Child] = [
        controls.post("setup/start", words, {"scenario": name, **way}, "primary" * (n == 0))
        for n, (words, way) in enumerate(ways.items())
    ]
    if tags is not None and not tags:
        buttons.append(_link(_("Enrol one deck for all battles"), DECK_PAGE))
    return advice + buttons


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
