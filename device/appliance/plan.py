"""Which files an install or its undoing changes. A plan is shown before it is carried out."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

from quartermaster.device.appliance.boot import BACKUP, boot_files
from quartermaster.device.appliance.root import Root
from quartermaster.device.files.config import SYSTEM_CONFIG

SERVICE = "quartermaster.service"
UNIT = f"/etc/systemd/system/{SERVICE}"
START_AT_BOOT = f"/etc/systemd/system/multi-user.target.wants/{SERVICE}"
ACCOUNT = "/etc/sysusers.d/quartermaster.conf"
FOLDERS = "/etc/tmpfiles.d/quartermaster.conf"
CONFIG = str(SYSTEM_CONFIG)
COPIED = {
    ACCOUNT: "sysusers.conf",
    FOLDERS: "tmpfiles.conf",
    "/etc/modules-load.d/quartermaster.conf": "modules.conf",
    "/etc/polkit-1/rules.d/50-quartermaster.rules": "power-off.rules",
    "/etc/udev/rules.d/90-quartermaster.rules": "udev.rules",
}


@dataclass(frozen=True)
class Write:
    path: str
    text: str


@dataclass(frozen=True)
class EditBoot:
    path: str
    before: str
    text: str


@dataclass(frozen=True)
class Link:
    path: str
    target: str


@dataclass(frozen=True)
class Remove:
    path: str


Change = Write | EditBoot | Link | Remove


def to_install(root: Root, program: Sequence[str]) -> Iterator[Change]:
    files = {path: _shipped(name) for path, name in COPIED.items()} | {UNIT: _unit(program)}
    if not root.has(CONFIG):
        files[CONFIG] = _shipped("config.toml")
    yield from (Write(path, text) for path, text in files.items() if root.read(path) != text)
    if not root.has(START_AT_BOOT):
        yield Link(START_AT_BOOT, f"../{SERVICE}")
    for file in boot_files(root):
        if file.wanted != file.text:
            if file.backup is None:
                yield Write(file.path + BACKUP, file.text)
            yield EditBoot(file.path, file.text, file.wanted)


def to_undo(root: Root) -> Iterator[Change]:
    """Games stay, and so does a config that has been edited."""
    yield from (Remove(path) for path in (START_AT_BOOT, UNIT, *COPIED) if root.has(path))
    if root.read(CONFIG) == _shipped("config.toml"):
        yield Remove(CONFIG)
    for file in boot_files(root):
        if file.undone != file.text:
            yield EditBoot(file.path, file.text, file.undone)
        if file.backup is not None:
            yield Remove(file.path + BACKUP)


def carry_out(root: Root, changes: Sequence[Change]) -> None:
    for change in changes:
        match change:
            case Write():
                root.write(change.path, change.text)
            case EditBoot():
                root.write(change.path, change.text, follow=True)
            case Link():
                root.link(change.path, change.target)
            case Remove():
                root.remove(change.path)


def running_program() -> list[str]:
    """Links are not followed from a venv's Python, since that would leave the venv."""
    script = Path(sys.argv[0])
    if script.name == "quartermaster" and script.is_file():
        return [str(script.resolve())]
    return [sys.executable, "-m", "quartermaster.device.cli"]


def _unit(program: Sequence[str]) -> str:
    line = "ExecStart=" + " ".join(_quoted(word) for word in (*program, "run"))
    return re.sub("(?m)^ExecStart=.*", lambda _line: line, _shipped(SERVICE))


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w./-]+", word):
        return word
    return '"' + re.sub(r'["\\]', r"\\\g<0>", word).replace("%", "%%") + '"'


def _shipped(name: str) -> str:
    return resources.files("quartermaster.systemd").joinpath(name).read_text(encoding="utf-8")
