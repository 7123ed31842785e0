"""Choosing the next game: a new battle, a scenario, or a saved game."""

from collections import Counter
from collections.abc import Iterator, Mapping

from quartermaster.device.game.saved_games import Listing
from quartermaster.device.html import Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present import games, kinds
from quartermaster.device.web.pages import controls, frame, unsaved, upload
from quartermaster.device.web.pages.frame import panel
from quartermaster.device.web.pages.scenario import address_of, with_assets
from quartermaster.rules.scenario import Scenario


def choices(
    scenarios: Mapping[str, Scenario | None],
    saved: list[Listing],
    current: int | None,
    older: int | None,
) -> Html:
    """`older` is the place in the list of the next game, if more are left."""
    formats = _(
        "Plain text, spreadsheets, BattleScribe and New Recruit rosters, or one scenario file."
        " Each list is a side, unless it names sides."
    )
    blank = (
        h("a.button.primary", _("Start from nothing"), href="edit"),
        h("a.button", _("A new campaign"), href="edit?kind=campaign"),
    )
    listed = (_saved(game, current) for game in saved)
    more = h("a.button", _("Older games"), href=f"setup?older={older}#saved")
    sheet = frame.subpage(
        _("Set up a game"),
        unsaved.panel(current),
        panel("scenarios", _("From a scenario"), h("div.tiles", _tiles(scenarios))),
        panel("new", _("A new battle"), blank, h("h3", _("From army lists")), upload.form(formats)),
        h("div", panel("saved", _("Saved games"), listed, more if older else None), id="saved"),
    )
    return with_assets(sheet, "setup")


def _tiles(scenarios: Mapping[str, Scenario | None]) -> Iterator[Html]:
    """Namesakes are told apart by their files."""
    uses = Counter(scenario.name for scenario in scenarios.values() if scenario)
    for name, scenario in scenarios.items():
        title, size = name, _("Bad scenario")
        if scenario:
            title = scenario.name if uses[scenario.name] == 1 else f"{scenario.name} ({name})"
            size = kinds.preview(scenario).size
        yield h("a.button.tile", h("b", title), h("small", size), href=address_of(name))


def _saved(game: Listing, current: int | None) -> Html:
    title, progress = games.title(game), games.progress(game)
    if game.unreadable:
        return h("p.hint", f"{title} ({progress})")
    if game.number == current:
        progress, resume = " · ".join((progress, _("On the box now"))), None
    else:
        links = _("That game's own links will work again, and this one's will not.")
        button = controls.post("setup/resume", _("Resume"), {"game": game.number}, "primary")
        resume = h("p", links), button
    export = h("a.button", _("Export"), href=f"export?game={game.number}")
    report = h("a.button", _("Report"), href=f"report?game={game.number}")
    summary = h("span", title, h("small", progress))
    return controls.fold(f"game-{game.number}", summary, resume, report, export)
