"""Finds and loads scenario files."""

import logging
import os
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from quartermaster.device import disk
from quartermaster.device.errors import UserError
from quartermaster.device.files import built_in_words
from quartermaster.device.files.problems import refuse
from quartermaster.device.files.text import read, shown
from quartermaster.device.files.toml_file import MAX_BYTES as MAX_BYTES
from quartermaster.device.files.toml_file import TomlFile
from quartermaster.device.i18n import _
from quartermaster.rules.check import TOP_KEYS, BadScenario, check
from quartermaster.rules.scenario import Scenario

BUILT_IN = Path(__file__).parent.parent / "scenarios"

log = logging.getLogger(__name__)


class Reading(NamedTuple):
    scenario: Scenario
    notices: list[str]  # what was guessed or passed over, which every surface shows
    text: str  # as strict TOML


def built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUILT_IN.glob("*.toml"))}


def is_built_in(path: Path) -> bool:
    return path.parent == BUILT_IN


def dropped(data: Path) -> list[Path]:
    """The scenario files in a data folder."""
    files = [*sorted(data.glob("scenarios/*")), *sorted(data.glob("*"))]
    return [f for f in files if f.suffix.lower() == ".toml" and not f.name.startswith(".")]


def keep_once(toml: bytes, stem: str, data: Path) -> Path:
    for file in dropped(data):
        with suppress(OSError):
            if file.stem.startswith(stem) and file.read_bytes() == toml:
                return file
    return keep(toml, stem, data)


def keep(toml: bytes, stem: str, data: Path) -> Path:
    """Under a name of its own: no scenario is overwritten, or hidden by another."""
    name = disk.free_name(stem, [*built_in(), *(file.stem for file in dropped(data))])
    disk.make_folder(data / "scenarios")
    path = data / "scenarios" / f"{name}.toml"
    disk.write(path, toml)
    return path


def locate(name: str) -> Path:
    """A file, or else a built-in scenario's name."""
    # Path.is_file raises where the working folder is closed to this user, as under `sudo -u`.
    if name.casefold() in built_in() and not os.path.isfile(name):  # noqa: PTH113
        return built_in()[name.casefold()]
    return Path(os.path.realpath(name))  # unlike Path.resolve, it survives a loop of links


def load(path: Path, encoding: str | None = None) -> Scenario:
    """For a command: the notices go to the log, which is its standard error."""
    reading = read_file(path, encoding)
    for notice in reading.notices:
        log.warning("%s", notice)
    return reading.scenario


def parse(data: bytes, name: str, encoding: str | None = None) -> Scenario:
    """For a file that the box wrote, or whose notices are shown elsewhere."""
    return read_bytes(data, name, encoding).scenario


def read_file(path: Path, encoding: str | None = None) -> Reading:
    """Raises one UserError that lists every problem."""
    if not os.path.lexists(path):
        message = _("There is no file {file}. The built-in scenarios are: {names}.")
        raise UserError(message.format(file=shown(str(path), 300), names=", ".join(built_in())))
    data = read(path, MAX_BYTES)
    if not is_built_in(path):
        return read_bytes(data, path.name, encoding)
    text = data.decode()
    table = tomllib.loads(text)
    built_in_words.translate(table)
    return Reading(check(table, path.stem), [], text)


def read_bytes(data: bytes, name: str, encoding: str | None = None) -> Reading:
    """`name` is the file's: it places the errors, and names a scenario that has no name."""
    file = TomlFile(data, name, TOP_KEYS, encoding)
    file.parse()
    if not file.table:
        raise UserError(_("{file} is empty.").format(file=file.name))
    try:
        return Reading(check(file.table, Path(name).stem), file.notices, file.text)
    except BadScenario as bad:
        raise refuse(file, bad.problems) from None


def to_toml(scenario: Scenario) -> str:
    """A file that loads as this very scenario."""
    import tomlkit

    def given(value: Any) -> Any:  # TOML has no null
        if isinstance(value, dict):
            return {key: given(inner) for key, inner in value.items() if inner is not None}
        return [*map(given, value)] if isinstance(value, list | tuple) else value

    return tomlkit.dumps(given(msgspec.to_builtins(scenario) | {"numbered": None}))
