"""In a child: what is read, printed or kept. Each imports only what it needs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from quartermaster.device.html import Html
from quartermaster.device.jobs.job import tell_progress
from quartermaster.device.store import portable
from quartermaster.device.web.library import Shelf
from quartermaster.rules.scenario import BattleScenario, Scenario


class Subject(NamedTuple):
    """What a report is of."""

    number: int
    viewer: str | None = None  # None: as much as may be known of a game that is not the caller's
    battle: str | None = None  # an open one of that campaign


def report(
    shelf: Shelf, of: Subject, form: Literal["html", "markdown"], links: Mapping[str, str]
) -> tuple[str, str]:
    """Its text, and a name for its file."""
    from quartermaster.device.analysis.report import report

    saved = shelf.saved
    journal = saved.journal(of.number)
    if of.battle:
        journal = saved.open(of.number).battle(of.battle).journal
    viewer = of.viewer or shelf.custody.widest_viewer(of.number)
    return report(journal, viewer, form, links), saved.file_stem(of.number)


def odds(scenario: BattleScenario) -> Html:
    from quartermaster.device.analysis.odds.quick import simulated_html

    return simulated_html(scenario, tell_progress)


def cards(shelf: Shelf, scenario: Scenario | Path, paper: str, roster: bool) -> bytes:
    from quartermaster.device import printing

    draw = printing.roster_pdf if roster else printing.to_pdf
    return draw(_loaded(shelf, scenario), paper)


def deck(cards: tuple[str, ...], paper: str) -> bytes:
    from quartermaster.device import printing

    return printing.deck_pdf(cards, paper)


def export(shelf: Shelf, number: int) -> bytes:
    return portable.encode(shelf.custody.records(number))


def _loaded(shelf: Shelf, scenario: Scenario | Path) -> Scenario:
    return shelf.load(scenario) if isinstance(scenario, Path) else scenario
