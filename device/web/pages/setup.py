"""Choosing the next game: from army lists, from a scenario, or a saved one."""

from collections.abc import Mapping
from urllib.parse import urlencode

from quartermaster.device.game.saved_games import Listing
from quartermaster.device.i18n import _
from quartermaster.device.present import games, kinds
from quartermaster.device.web.html import Html, h
from quartermaster.device.web.pages import controls, frame
from quartermaster.device.web.pages.frame import lines, panel
from quartermaster.rules.scenario import Scenario


def address_of(name: str, page: str = "setup") -> str:
    return f"{page}?{urlencode({'scenario': name})}"


def choices(
    scenarios: Mapping[str, Scenario | None], saved: list[Listing], current: int | None
) -> Html:
    formats = _(
        "BattleScribe and New Recruit rosters, spreadsheets, or one scenario file."
        " Each list is a side, unless it names sides."
    )
    files = h("input", type="file", name="files", multiple=True, required=True)
    upload = h(
        "form.inline",
        h("label.wide", h("span", _("Files")), files),
        h("button.primary", _("Upload")),
        data_post="setup/upload",
    )
    others = [_saved(game) for game in saved if game.number != current]
    return frame.subpage(
        _("Set up a game"),
        panel("upload", _("From army lists"), h("p.hint", formats), upload),
        panel("scenarios", _("From a scenario"), h("div.tiles", map(_tile, scenarios.items()))),
        panel("saved", _("Saved games"), others) if others else None,
    )


def preview(name: str, scenario: Scenario) -> Html:
    shown = kinds.preview(scenario)
    notes = [_("The present game is kept."), _("A new game has new links."), *shown.notes]
    starts = [
        controls.post("setup/start", words, {"scenario": name, "gm": gm}, "primary" * (n == 0))
        for n, (words, gm) in enumerate(shown.starts.items())
    ]
    if not scenario.has_secrets:
        starts.append(h("a.button", _("Odds"), href=address_of(name, "odds")))
    forces = [(h("h3", side), lines("cards", units)) for side, units in shown.forces.items()]
    return frame.subpage(
        scenario.name,
        panel("forces", shown.size, forces),
        panel("print", _("Cards"), h("p.hint", _("Print at actual size.")), downloads(name)),
        panel("start", _("New game"), h("p.hint", " ".join(notes)), h("div.choices", starts)),
        back=("setup", _("Set up a game")),
    )


def downloads(scenario: str = "") -> Html:
    """The cards of that scenario, or of the present game."""
    papers = {"a4": _("Download the cards (A4)"), "letter": _("Download the cards (Letter)")}
    named = {"scenario": scenario} if scenario else {}
    links = (
        h("a.button", text, href=f"cards.pdf?{urlencode(named | {'paper': paper})}")
        for paper, text in papers.items()
    )
    return h("div.choices", links)


def _tile(entry: tuple[str, Scenario | None]) -> Html:
    name, scenario = entry
    title = scenario.name if scenario else name
    size = kinds.preview(scenario).size if scenario else _("Bad scenario")
    return h("a.button.tile", h("b", title), h("small", f"{size} · {name}"), href=address_of(name))


def _saved(game: Listing) -> Html:
    title = f"{games.title(game)} ({games.progress(game)})"
    if game.unreadable:
        return h("p.hint", title)
    return controls.fold(
        f"game-{game.number}",
        title,
        h("p", _("That game's own links will work again, and this one's will not.")),
        controls.post("setup/resume", _("Resume"), {"game": game.number}, "primary"),
    )
