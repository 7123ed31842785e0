"""All that a box keeps, as one zip file. Restoring only adds, so it can be done again."""

import io
import os
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from quartermaster.device import disk
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.files.config import RESTORED, SYSTEM_DATA, Config, load_config
from quartermaster.device.files.text import shown
from quartermaster.device.game.custody import Arrivals, Departures
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.game.stick_jobs import Told
from quartermaster.device.i18n import _
from quartermaster.device.store import portable
from quartermaster.device.store.errors import NotSaved
from quartermaster.device.store.records import Settings
from quartermaster.device.store.settings import SettingsStore

SETTINGS, CONFIG = "settings.json", "config.toml"
GAME = re.compile(rf"games/([0-9]{{1,9}})\{portable.SUFFIX}")
SCENARIO = re.compile(r"scenarios/([^/.][^/]*)\.toml", re.IGNORECASE)
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError)


def make(saved: SavedGames, departures: Departures, config: Path | None) -> tuple[bytes, list[str]]:
    """The file, and what to say of it."""
    content, left_out = io.BytesIO(), list[str]()
    with zipfile.ZipFile(content, "w") as archive:

        def put(name: str, data: bytes) -> None:
            undated = zipfile.ZipInfo(name)  # a box has no clock
            archive.writestr(undated, data, zipfile.ZIP_DEFLATED)

        settings = departures.without_withheld_tags(SettingsStore(saved.data).now)
        put(SETTINGS, portable.encode([settings]))
        for number in sorted(saved.numbers() + saved.archived()):
            with _noting(left_out, _("game {n}").format(n=number)):
                put(f"games/{number}{portable.SUFFIX}", portable.encode(departures.records(number)))
        for file in scenarios.dropped(saved.data):
            taken = {found[1] for found in map(SCENARIO.fullmatch, archive.namelist()) if found}
            with _noting(left_out, file.name):
                stem = disk.free_name(shown(file.stem, 100), taken)
                put(f"scenarios/{stem}.toml", file.read_bytes())
        if config and config.is_file():
            with _noting(left_out, config.name):
                put(CONFIG, config.read_bytes())
        names = archive.namelist()
    games, files = (sum(bool(kind.fullmatch(name)) for name in names) for kind in (GAME, SCENARIO))
    counts = _("Games: {n}").format(n=games), _("Scenarios: {n}").format(n=files)
    return content.getvalue(), [*counts, *left_out]


def restore(file: Path, saved: SavedGames, config: Path | None) -> Told:
    """The settings are handed back, since only the box itself may change its own."""
    not_one = UserError(_("{file} is not a whole backup.").format(file=shown(file.name, 100)))
    try:
        with zipfile.ZipFile(file) as archive:
            match portable.decode(_member(archive, SETTINGS), Path(SETTINGS)):
                case [Settings() as settings]:
                    return _restore(archive, settings, saved, config)
    except (KeyError, *BROKEN_ZIP):
        raise not_one from None
    raise not_one


def _restore(
    archive: zipfile.ZipFile, settings: Settings, saved: SavedGames, config: Path | None
) -> Told:
    names, notes, arrivals, numbers = archive.namelist(), list[str](), Arrivals(saved), {}
    before = len(scenarios.dropped(saved.data))
    for number, name in sorted((int(m[1]), m[0]) for m in map(GAME.fullmatch, names) if m):
        with _noting(notes, _("game {n}").format(n=number)):
            records = portable.decode(_member(archive, name), Path(name))
            numbers[number] = arrivals.take(records, name)
    for found in filter(None, map(SCENARIO.fullmatch, names)):
        with _noting(notes, found[0]):
            scenarios.keep_once(_member(archive, found[0]), found[1], saved.data)
    if CONFIG in names:
        with _noting(notes, CONFIG):
            notes += _restore_config(_member(archive, CONFIG), config, saved.data)
    counts = (
        _("New games: {n}").format(n=len(arrivals.added)),
        _("New scenarios: {n}").format(n=len(scenarios.dropped(saved.data)) - before),
    )
    game = numbers.get(settings.game or max(numbers, default=0))
    return Told(_("Restored"), [*counts, *notes], game=game, settings=settings)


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


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return portable.read_limited(member, name)


@contextmanager
def _noting(left_out: list[str], what: str) -> Iterator[None]:
    """One bad item stops no other, but a full disk stops all."""
    try:
        yield
    except NotSaved:
        raise
    except (UserError, OSError, *BROKEN_ZIP) as error:
        left_out.append(_("Left out: {what}. {why}").format(what=shown(what, 100), why=error))
