"""All that a box keeps, as one zip file. Restoring only adds, so it can be done again."""

import io
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from quartermaster.device import disk
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.files.config import RESTORED, SYSTEM_DATA, Config, load_config
from quartermaster.device.files.text import shown
from quartermaster.device.game import copies
from quartermaster.device.game.custody import ConsentNeeded, Custody
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.game.stick_jobs import Told
from quartermaster.device.i18n import _
from quartermaster.device.store import portable
from quartermaster.device.store.errors import Damaged, NotSaved
from quartermaster.device.store.records import Record, Settings
from quartermaster.device.store.settings import SettingsStore

SETTINGS, CONFIG = "settings.json", "config.toml"
ARCHIVED = "archived.txt"  # the numbers of those games
GAME = re.compile(rf"games/([0-9]{{1,9}})\{portable.SUFFIX}")
SCENARIO = re.compile(r"scenarios/([^/.][^/]*)\.toml", re.IGNORECASE)
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError)


def make(saved: SavedGames, custody: Custody, config: Path | None) -> tuple[bytes, list[str]]:
    """The file, and what to say of it."""
    content, left_out = io.BytesIO(), list[str]()
    with zipfile.ZipFile(content, "w") as archive:

        def put(name: str, data: bytes) -> None:
            portable.require_size(len(data), name)
            undated = zipfile.ZipInfo(name)  # a box has no clock
            archive.writestr(undated, data, zipfile.ZIP_DEFLATED)

        settings = custody.without_guarded_tags(SettingsStore(saved.data).now)
        put(SETTINGS, portable.encode([settings]))
        for number in saved.all_numbers():
            with _noting(left_out, _("game {n}").format(n=number)):
                records = _records(custody, number, left_out)
                put(f"games/{number}{portable.SUFFIX}", portable.encode(records))
        if archived := saved.archived():
            put(ARCHIVED, " ".join(map(str, archived)).encode())
        for file in scenarios.dropped(saved.data):
            taken = {found[1] for found in map(SCENARIO.fullmatch, archive.namelist()) if found}
            with _noting(left_out, file.name):
                custody.require_file(file)
                stem = disk.free_name(shown(file.stem, 100), taken)
                put(f"scenarios/{stem}.toml", file.read_bytes())
        if config and config.is_file():
            with _noting(left_out, config.name):
                put(CONFIG, config.read_bytes())
        names = archive.namelist()
    games = sum(1 for name in names if GAME.fullmatch(name))
    files = sum(1 for name in names if SCENARIO.fullmatch(name))
    counts = _("Games: {n}").format(n=games), _("Scenarios: {n}").format(n=files)
    return content.getvalue(), [*counts, *left_out]


def _records(custody: Custody, number: int, notes: list[str]) -> list[Record]:
    try:
        return custody.records(number)
    except Damaged:
        records = custody.records(number, damaged=True)
    notes.append(_("Game {n} is damaged. The backup has what can be read of it.").format(n=number))
    return records


def restore(file: Path, saved: SavedGames, config: Path | None) -> Told:
    """The settings are handed back, since only the box itself may change its own."""
    not_one = UserError(_("{file} is not a whole backup.").format(file=shown(file.name, 100)))
    try:
        with zipfile.ZipFile(file) as archive:
            members = _Members(archive)
            match portable.decode(members.read(SETTINGS), Path(SETTINGS)):
                case [Settings() as settings]:
                    return _restore(members, settings, saved, config)
    except (KeyError, *BROKEN_ZIP):
        raise not_one from None
    raise not_one


class _Members:
    """A backup's files. One that was unpacked and zipped again may have them inside a folder."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        paths = {
            PurePosixPath(info.filename.replace("\\", "/")): info for info in archive.infolist()
        }
        folders = (path.parent for path in paths if path.name == SETTINGS)
        top = min(folders, key=lambda folder: len(folder.parts), default=PurePosixPath())
        self.infos = {
            str(path.relative_to(top)): info for path, info in paths.items() if top in path.parents
        }

    def matching(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        return list(filter(None, map(pattern.fullmatch, self.infos)))

    def archived(self) -> set[int]:
        listed = self.read(ARCHIVED) if ARCHIVED in self.infos else b""
        return set(map(int, re.findall(rb"[0-9]{1,9}", listed)))

    def read(self, name: str) -> bytes:
        portable.require_size(self.infos[name].file_size, name)
        return self._archive.read(self.infos[name])


def _restore(members: _Members, settings: Settings, saved: SavedGames, config: Path | None) -> Told:
    notes, arrivals, numbers = list[str](), copies.Arrivals(saved), dict[int, int]()
    before = len(scenarios.dropped(saved.data))
    for number, name in sorted((int(found[1]), found[0]) for found in members.matching(GAME)):
        with _noting(notes, _("game {n}").format(n=number)):
            numbers[number] = arrivals.take(portable.decode(members.read(name), Path(name)), name)
    archived = members.archived()
    for old, new in numbers.items():
        if old in archived and new in arrivals.added:
            saved.put_away(new)
    for found in members.matching(SCENARIO):
        with _noting(notes, found[0]):
            scenarios.keep_once(members.read(found[0]), found[1], saved.data)
    if CONFIG in members.infos:
        with _noting(notes, CONFIG):
            notes += _restore_config(members.read(CONFIG), config, saved.data)
    counts = [
        _("New games: {n}").format(n=len(arrivals.added)),
        _("New scenarios: {n}").format(n=len(scenarios.dropped(saved.data)) - before),
    ]
    if held := len(numbers) - len(arrivals.added):
        counts.append(_("Games on the box already, as far or further: {n}").format(n=held))
    set_aside = (numbers[n] for n in settings.set_aside if numbers.get(n) in arrivals.added)
    settings = replace(settings, set_aside=tuple(set_aside))
    game = numbers.get(settings.game or max(numbers.keys() - archived, default=0))
    return Told(
        _("Restored"), [*counts, *notes], game=game, settings=settings, added=arrivals.added
    )


def _restore_config(old: bytes, config: Path | None, data: Path) -> list[str]:
    """It replaces only one that sets nothing. The service may write none, so its goes beside."""
    with tempfile.NamedTemporaryFile(suffix=".toml") as copy:
        Path(copy.name).write_bytes(old)
        wanted = load_config(Path(copy.name))
    present = load_config(config) if config and config.exists() else Config()
    if wanted == present:
        return []
    writable = config and os.access(config, os.W_OK)
    replaceable = present == Config() and (writable or data == SYSTEM_DATA)
    if config and replaceable and not wanted.data:  # that would put the games out of sight
        disk.write(config if writable else data / RESTORED, old)
        return [_("The old config counts from the next start.")]
    return [_("The old config was different. To use it, copy config.toml out of the backup.")]


@contextmanager
def _noting(left_out: list[str], what: str) -> Iterator[None]:
    """One bad item stops no other, but a full disk stops all."""
    try:
        yield
    except NotSaved:
        raise
    except (UserError, OSError, *BROKEN_ZIP) as error:
        secret = _("Its secrets stay on the box, for want of consent.")
        why = secret if isinstance(error, ConsentNeeded) else error
        left_out.append(_("Left out: {what}. {why}").format(what=shown(what, 100), why=why))
