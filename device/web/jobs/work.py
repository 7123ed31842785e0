"""Does a job. Each imports only what it needs, since a Pi is slow to import."""

from pathlib import Path

import msgspec

from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.game.game import Game
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.store.journal import Journal
from quartermaster.device.web.jobs import kinds
from quartermaster.device.web.pages import setup
from quartermaster.rules.scenario import Scenario


def do(job: kinds.Job, body: bytes) -> str | bytes:
    match job:
        case kinds.Report(path, viewer, markdown, battle):
            from quartermaster.device.analysis.report import report

            journal = Journal(Path(path))
            journal = Game(0, journal).battle(battle).journal if battle else journal
            return report(journal, viewer, "markdown" if markdown else "html")
        case kinds.Odds(scenario):
            from quartermaster.device.analysis.odds.plan import require_battle
            from quartermaster.device.analysis.odds.quick import odds_page

            return odds_page(require_battle(_loaded(scenario)))
        case kinds.Cards(scenario, paper):
            from quartermaster.device import printing

            return printing.to_pdf(_loaded(scenario), paper if paper in printing.PAPERS else "a4")
        case kinds.AsFile(scenario):
            return scenarios.to_toml(scenario)
        case kinds.Choices(data, files):
            saved = SavedGames(Path(data))
            games = [saved.listing(number) for number in saved.numbers()]
            return setup.choices(_readable(files), games, saved.current())
        case kinds.Preview(file):
            return setup.preview(Path(file).stem, _loaded(file))
        case kinds.Load(file):
            return msgspec.json.encode(_loaded(file))
        case kinds.Upload(data) | kinds.Save(data):
            from quartermaster.device.web.jobs import lists

            step = lists.upload if isinstance(job, kinds.Upload) else lists.save
            return msgspec.json.encode({"ok": True, **step(body, Path(data))})


def _loaded(scenario: Scenario | str) -> Scenario:
    return scenarios.load(Path(scenario)) if isinstance(scenario, str) else scenario


def _readable(files: list[str]) -> dict[str, Scenario | None]:
    found: dict[str, Scenario | None] = {}
    for file in map(Path, files):
        try:
            found.setdefault(file.stem, scenarios.load(file))
        except UserError:
            found.setdefault(file.stem, None)
    return found
