"""Does a job. Each imports only what it needs, since a Pi is slow to import."""

import re
from pathlib import Path

import msgspec

from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios, text
from quartermaster.device.files.document import MAX_BYTES
from quartermaster.device.files.review import review
from quartermaster.device.game import backup, deck, stick_jobs
from quartermaster.device.game.custody import Arrivals, Departures, keeps_secrets
from quartermaster.device.game.game import started
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.game.stick_jobs import Answer, Found, NeedsConsent, Sent, Told
from quartermaster.device.i18n import _
from quartermaster.device.stick import volumes
from quartermaster.device.store import portable
from quartermaster.device.store.settings import SettingsStore
from quartermaster.rules.scenario import GM, TABLE

LISTS = (".ros", ".rosz", ".json", ".csv", ".tsv", ".xlsx")
BACKUP = "quartermaster-backup"
MOST_LISTED = 100


def answer(sent: Sent, _body: bytes) -> bytes:
    if not (sticks := volumes.present(sent.sticks)):
        raise UserError(_("No USB stick is in the box."))
    try:
        return msgspec.json.encode(_Work(sent, sticks).do(sent.job))
    except (UserError, OSError) as error:
        if isinstance(error, UserError) and volumes.present(sent.sticks) == sticks:
            raise
        message = _("The stick was pulled out, or is faulty. Nothing on the box is lost.")
        raise UserError(message) from None


class _Work:
    def __init__(self, sent: Sent, sticks: list[Path]) -> None:
        self._saved = SavedGames(Path(sent.data))
        self._config = Path(sent.config) if sent.config else None
        self._sticks = sticks

    def do(self, job: stick_jobs.StickJob) -> Answer:
        match job:
            case stick_jobs.Look():
                return self._look()
            case stick_jobs.TakeScenario(file):
                content = text.read(Path(file), MAX_BYTES)
                return self._keep(content, Path(file).name)
            case stick_jobs.TakeLists(files):
                return self._take_lists([Path(file) for file in files])
            case stick_jobs.TakeGame(file):
                number = Arrivals(self._saved).take(portable.read(Path(file)), Path(file).name)
                return Told(_("Taken"), [_("It is game {n}.").format(n=number)], game=number)
            case stick_jobs.WriteReport(number):
                return self._write_report(number)
            case stick_jobs.WriteCards(number):
                from quartermaster.device import printing

                scenario = self._saved.open(number).scenario
                draw = printing.roster_pdf if scenario.numbers else printing.to_pdf
                return self._write(self._stem(number), ".pdf", draw(scenario))
            case stick_jobs.WriteDeck():
                from quartermaster.device import printing

                cards = deck.cards(SettingsStore(self._saved.data).now.deck)
                return self._write("numbered-deck", ".pdf", printing.deck_pdf(cards))
            case stick_jobs.WriteGame() | stick_jobs.BackUp():
                return self._hand_over(job)
            case stick_jobs.Restore(file):
                return backup.restore(Path(file), self._saved, self._config)

    def _look(self) -> Found:
        files = volumes.files(self._sticks)

        def ending(*suffixes: str) -> list[str]:
            return [str(file) for file in files if file.suffix.lower() in suffixes][:MOST_LISTED]

        def newest(name: str) -> tuple[bool, int, str]:
            return BACKUP in name, len(name), name

        backups = sorted(ending(".zip"), key=newest, reverse=True)
        return Found(ending(".toml"), ending(*LISTS), ending(portable.SUFFIX), backups)

    def _take_lists(self, files: list[Path]) -> Told:
        from quartermaster.device import armies

        forces = armies.read((text.read(file, armies.MAX_BYTES), file.name) for file in files)
        toml = armies.to_toml(forces, armies.Terms(supply=True)).encode()
        name = "-".join(file.stem for file in files)[:40]
        guessed = _("What the lists do not say was guessed. Check who is motorised.")
        return self._keep(toml, f"{name}.toml", guessed)

    def _keep(self, toml: bytes, name: str, *more: str) -> Told:
        summary, warnings = review(scenarios.parse(toml, name))
        kept = scenarios.keep_once(toml, Path(name).stem, self._saved.data)
        return Told(_("Taken"), [*more, *warnings, *summary], scenario=str(kept))

    def _write_report(self, number: int) -> Told:
        from quartermaster.device.analysis.report import report

        game = self._saved.open(number)
        viewer = TABLE if keeps_secrets(game) else GM  # C5
        page = report(game.journal, viewer, "html").encode()
        more = [_("It has only what the whole table knows.")] if viewer == TABLE else []
        return self._write(self._stem(number), ".html", page, *more)

    def _hand_over(self, job: stick_jobs.WriteGame | stick_jobs.BackUp) -> NeedsConsent | Told:
        departures = Departures(self._saved, job.agreed or ())
        only = job.number if isinstance(job, stick_jobs.WriteGame) else None
        guarded = [each for each in departures.guarded if only in (None, each.number)]
        if guarded and job.agreed is None:
            return NeedsConsent(job, guarded)
        if only is not None:
            content = portable.encode(departures.records(only))
            return self._write(self._stem(only), portable.SUFFIX, content)
        content, lines = backup.make(self._saved, departures, self._config)
        return self._write(BACKUP, ".zip", content, *lines)

    def _stem(self, number: int) -> str:
        name = started(self._saved.journal(number)).scenario.name
        return "-".join([str(number), *re.findall(r"\w+", name.lower())])[:40]

    def _write(self, stem: str, suffix: str, content: bytes, *more: str) -> Told:
        name = volumes.write(self._sticks, stem, suffix, content)
        return Told(_("Written"), [name, *more, _("The stick can be pulled out.")])
