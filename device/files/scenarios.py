"""Finds and loads scenario files."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from quartermaster.device import disk
from quartermaster.device.errors import UserError
from quartermaster.device.files.document import MAX_BYTES, Document
from quartermaster.device.files.problems import refuse
from quartermaster.device.files.text import read, shown
from quartermaster.device.i18n import _
from quartermaster.rules.check import TOP_KEYS, BadScenario, check
from quartermaster.rules.scenario import Scenario

BUILT_IN = Path(__file__).parent.parent / "scenarios"


def built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BUILT_IN.glob("*.toml"))}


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
    disk.write(path := data / "scenarios" / f"{name}.toml", toml)
    return path


def locate(name: str) -> Path:
    """A file, or else a built-in scenario's name."""
    # Path.is_file raises where the working folder is closed to this user, as under `sudo -u`.
    if name.casefold() in built_in() and not os.path.isfile(name):  # noqa: PTH113
        return built_in()[name.casefold()]
    return Path(os.path.realpath(name))  # unlike Path.resolve, it survives a loop of links


def load(path: Path, encoding: str | None = None) -> Scenario:
    """Raises one UserError that lists every problem."""
    if not os.path.lexists(path):
        message = _("There is no file {file}. The built-in scenarios are: {names}.")
        raise UserError(message.format(file=shown(str(path), 300), names=", ".join(built_in())))
    return parse(read(path, MAX_BYTES), path.name, encoding)


def parse(data: bytes, name: str, encoding: str | None = None) -> Scenario:
    """`name` is the file's: it places the errors, and names a scenario that has no name."""
    document = Document(data, name, TOP_KEYS, encoding)
    if not document.table and not document.faults:
        raise UserError(_("{file} is empty.").format(file=document.name))
    try:
        scenario = check(document.table, Path(name).stem)
    except BadScenario as bad:
        raise refuse(document, bad.problems) from None
    if document.faults:
        raise refuse(document, [])
    return scenario


def to_toml(scenario: Scenario) -> str:
    """A file that loads as this very scenario."""
    import tomlkit

    def given(value: Any) -> Any:  # TOML has no null
        if isinstance(value, dict):
            return {key: given(inner) for key, inner in value.items() if inner is not None}
        return [*map(given, value)] if isinstance(value, list | tuple) else value

    return tomlkit.dumps(given(msgspec.to_builtins(scenario) | {"numbered": None}))
