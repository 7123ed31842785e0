"""Does a job. Each imports only what it needs, since a Pi is slow to import."""

from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios, text
from quartermaster.device.files.review import review
from quartermaster.device.game import backup, deck, stick_jobs
from quartermaster.device.game.custody import ConsentNeeded, Custody
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.game.stick_jobs import Answer, Found, NeedsConsent, StickJob, Told
from quartermaster.device.i18n import _
from quartermaster.device.stick import volumes
from quartermaster.device.store import portable
from quartermaster.device.store.settings import SettingsStore
from quartermaster.rules.scenario import TABLE

BACKUP = "quartermaster-backup"
SELF_TEST = "quartermaster-self-test"
MOST_LISTED = 100


def answer(data: Path, pattern: str, config: Path | None, job: StickJob) -> Answer:
    if not (sticks := volumes.present(pattern)):
        raise UserError(_("No USB stick was found. It must be formatted as FAT32 or exFAT."))
    try:
        return _Work(data, sticks, config).do(job)
    except ConsentNeeded as error:
        assert isinstance(job, stick_jobs.TakeGame | stick_jobs.WriteGame)
        return NeedsConsent(job, error.campaigns)
    except (UserError, OSError) as error:
        if isinstance(error, UserError) and volumes.present(pattern) == sticks:
            raise
        message = _("The stick was pulled out, or is faulty. Nothing on the box is lost.")
        raise UserError(message) from None


class _Work:
    def __init__(self, data: Path, sticks: list[Path], config: Path | None) -> None:
        self._saved = SavedGames(data)
        self._config = config
        self._sticks = sticks

    def do(self, job: StickJob) -> Answer:
        match job:
            case stick_jobs.Browse():
                return self._browse()
            case stick_jobs.TakeScenario(file):
                content = text.read(Path(file), scenarios.MAX_BYTES)
                return self._keep(content, Path(file).name)
            case stick_jobs.TakeLists(files):
                return self._take_lists([Path(file) for file in files])
            case stick_jobs.TakeGame(file, agreed):
                return self._take_game(Path(file), agreed)
            case stick_jobs.WriteReport(number):
                return self._write_report(number)
            case stick_jobs.WriteCards(number):
                from quartermaster.device import printing

                scenario = self._saved.open(number).scenario
                draw = printing.roster_pdf if scenario.numbers else printing.to_pdf
                return self._write(self._saved.file_stem(number), ".pdf", draw(scenario))
            case stick_jobs.WriteDeck():
                from quartermaster.device import printing

                cards = deck.cards(SettingsStore(self._saved.data).now.deck)
                return self._write("numbered-deck", ".pdf", printing.deck_pdf(cards))
            case stick_jobs.WriteGame(number, agreed):
                content = portable.encode(Custody(self._saved, agreed).records(number))
                return self._write(self._saved.file_stem(number), portable.SUFFIX, content)
            case stick_jobs.BackUp():
                return self._back_up(job)
            case stick_jobs.Restore(file):
                return backup.restore(Path(file), self._saved, self._config)
            case stick_jobs.WriteSelfTest():
                from quartermaster.device.stick.self_test import report

                return self._write(SELF_TEST, ".txt", report(job, self._config).encode())

    def _browse(self) -> Found:
        from quartermaster.device import armies

        files = volumes.files(self._sticks)

        def ending(*suffixes: str) -> list[str]:
            return [str(file) for file in files if file.suffix.lower() in suffixes][:MOST_LISTED]

        def newest(name: str) -> tuple[bool, int, str]:
            return BACKUP in name, len(name), name

        backups = sorted(ending(".zip"), key=newest, reverse=True)
        lists = [file for file in ending(*armies.SUFFIXES) if SELF_TEST not in file]
        return Found(ending(".toml"), lists, ending(portable.SUFFIX), backups)

    def _take_lists(self, files: list[Path]) -> Told:
        from quartermaster.device import armies

        forces = armies.read((text.read(file, armies.MAX_BYTES), file.name) for file in files)
        toml = armies.to_toml(forces, armies.Terms(supply=True)).encode()
        name = "-".join(file.stem for file in files)[:40]
        return self._keep(toml, f"{name}.toml", *armies.notices(forces))

    def _keep(self, toml: bytes, name: str, *notices: str) -> Told:
        reading = scenarios.read_bytes(toml, name)
        summary, warnings = review(reading.scenario)
        kept = scenarios.keep_once(toml, text.shown(Path(name).stem, 100), self._saved.data)
        lines = [*notices, *reading.notices, *warnings, *summary]
        return Told(_("Taken"), lines, scenario=str(kept))

    def _take_game(self, file: Path, agreed: frozenset[int]) -> Told:
        number = Custody(self._saved, agreed).take(portable.read(file), text.shown(file.name, 100))
        lines = [_("It is game {n}.").format(n=number)]
        return Told(_("Taken"), lines, game=number, agreed=agreed, added=[number])

    def _write_report(self, number: int) -> Told:
        from quartermaster.device.analysis.report import report

        viewer = Custody(self._saved).widest_viewer(number)
        page = report(self._saved.journal(number), viewer, "html").encode()
        more = [_("It has only what the whole table knows.")] if viewer == TABLE else []
        return self._write(self._saved.file_stem(number), ".html", page, *more)

    def _back_up(self, job: stick_jobs.BackUp) -> NeedsConsent | Told:
        custody = Custody(self._saved, job.agreed or ())
        if job.agreed is None and custody.guarded:
            return NeedsConsent(job, custody.guarded)
        content, lines = backup.make(self._saved, custody, self._config)
        return self._write(BACKUP, ".zip", content, *lines)

    def _write(self, stem: str, suffix: str, content: bytes, *more: str) -> Told:
        name = volumes.write(self._sticks, stem, suffix, content)
        return Told(_("Written"), [name, *more, _("The stick can be pulled out.")])
