"""Does a job. Each imports only what it needs, since a Pi is slow to import."""

from pathlib import Path

import msgspec

from quartermaster.device.files import scenarios
from quartermaster.device.game.custody import Departures
from quartermaster.device.game.game import Game
from quartermaster.device.game.saved_games import LATEST, SavedGames
from quartermaster.device.store import portable
from quartermaster.device.store.journal import Journal
from quartermaster.device.web.jobs import kinds, library
from quartermaster.device.web.pages import setup
from quartermaster.rules.scenario import Scenario


def do(job: kinds.Job, body: bytes) -> str | bytes:
    match job:
        case kinds.Report(path, viewer, markdown, battle, links):
            from quartermaster.device.analysis.report import report

            journal = Journal(Path(path))
            journal = Game(0, journal).battle(battle).journal if battle else journal
            return report(journal, viewer, "markdown" if markdown else "html", links)
        case kinds.Odds(scenario, links):
            from quartermaster.device.analysis.odds.plan import require_battle
            from quartermaster.device.analysis.odds.quick import odds_page

            return odds_page(require_battle(_loaded(scenario)), links)
        case kinds.Cards(scenario, paper, roster):
            from quartermaster.device import printing

            return (printing.roster_pdf if roster else printing.to_pdf)(_loaded(scenario), paper)
        case kinds.Deck(cards, paper):
            from quartermaster.device import printing

            return printing.deck_pdf(cards, paper)
        case kinds.AsFile(scenario):
            return scenarios.to_toml(scenario)
        case kinds.Download(data, file, own):
            return library.download(Path(file), SavedGames(Path(data)), own)
        case kinds.Export(data, number, own):
            return portable.encode(Departures(SavedGames(Path(data)), own).records(number))
        case kinds.Choices(data, files, skip):
            saved, readable = SavedGames(Path(data)), library.readable(map(Path, files))
            older = skip + LATEST if saved.numbers()[skip + LATEST :] else None
            return setup.choices(readable, saved.listings(skip), saved.current(), older)
        case kinds.Preview(file, deck):
            return library.preview(Path(file), deck)
        case kinds.Load(file):
            return msgspec.json.encode(_loaded(file))
        case kinds.Delete(file):
            library.delete(Path(file))
            return b""
        case kinds.Edit() | kinds.Upload() | kinds.Save():
            return _edit(job, body)


def _edit(job: kinds.Edit | kinds.Upload | kinds.Save, body: bytes) -> str | bytes:
    from quartermaster.device.web.editor import editing

    match job:
        case kinds.Edit(file, copy):
            return editing.page(Path(file) if file else None, copy)
        case kinds.Upload(data):
            answer = editing.upload(body, Path(data))
        case kinds.Save(data, file):
            answer = editing.save(body, Path(data), Path(file) if file else None)
    return msgspec.json.encode({"ok": True, **answer})


def _loaded(scenario: Scenario | str) -> Scenario:
    return scenarios.load(Path(scenario)) if isinstance(scenario, str) else scenario
