"""From nothing, a file or uploaded army lists to a draft, and from a draft to a file."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from quartermaster.device import armies, disk
from quartermaster.device.armies.names import slug
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios, text
from quartermaster.device.game.custody import Custody
from quartermaster.device.html import Html
from quartermaster.device.i18n import _
from quartermaster.device.store import portable
from quartermaster.device.web.editor import saving
from quartermaster.device.web.editor.drafts import Draft, Kind, Side, battle_settings, draft_of
from quartermaster.device.web.editor.lists import draft_of_lists
from quartermaster.device.web.pages import editor
from quartermaster.device.web.pages.scenario import address_of
from quartermaster.device.web.pages.upload import MAX_BYTES, too_large
from quartermaster.rules.scenario import EXPERIENCE, MAX_NAME

T = TypeVar("T")


class File(Struct):
    name: str
    content: bytes


class Upload(Struct):
    files: list[File] = []
    pasted: str = ""
    side: str = ""  # whose the pasted list is
    supply: bool = False
    joins: Kind | None = None  # the kind of draft that the lists are to join
    names: dict[str, str] = {}  # a file, and the heading of its column of names


def page(file: Path | None, copy: bool, kind: str = "battle") -> Html:
    """With no file, a blank scenario of that kind."""
    if file is None:
        sides = [Side(id=f"side {n}", name=_("Side {n}").format(n=n)) for n in (1, 2)]
        blank = Draft(kind="campaign" if kind == "campaign" else "battle", sides=sides)
        return editor.page(blank, EXPERIENCE)
    reading = scenarios.read_file(file)
    draft = draft_of(reading.scenario, reading.text)
    copy = copy or scenarios.is_built_in(file)
    if copy:
        draft.name = _("{name} (copy)").format(name=draft.name)[:MAX_NAME]
    return editor.page(draft, battle_settings(reading.scenario).experience, file.stem, copy)


def save(body: bytes, data: Path, file: Path | None, custody: Custody) -> dict[str, object]:
    """A file that has changed since the draft began is left alone, and the draft kept beside it."""
    draft = _decode(body, Draft)
    toml = saving.to_toml(draft)
    scenario = scenarios.parse(toml.encode(), _("File"), text.UTF8)
    custody.require_new(scenario, file)
    name, notice = scenario.name, None
    if file is None or scenarios.is_built_in(file):
        kept = _keep(toml.encode(), name, data)
    elif _is_still(file, draft.source, toml):
        kept = file
        disk.write(file, toml.encode())
    else:
        kept = _keep(toml.encode(), name, data)
        message = _(
            "“{old}” was changed elsewhere meanwhile, so yours is saved beside it: “{new}”."
        )
        notice = message.format(old=file.stem, new=kept.stem)
    return {"go": address_of(kept.stem), "edit": address_of(kept.stem, "edit"), "notice": notice}


def upload(body: bytes, data: Path, custody: Custody) -> dict[str, object]:
    sent = _decode(body, Upload)
    files = sent.files
    if sent.pasted.strip():
        side = text.shown(sent.side).replace("/", "-") or _("Army")
        files.append(File(side, sent.pasted.encode()))
    if not files:
        raise UserError(_("Paste a list, or choose a file."))
    if sum(len(file.content) for file in files) > MAX_BYTES:
        raise UserError(too_large())
    for file in files:
        if file.name.lower().endswith(portable.SUFFIX):
            message = _("{file} is a saved game. Import it on the box, from a USB stick.")
            raise UserError(message.format(file=text.shown(file.name)))
        if file.name.lower().endswith(".toml") or b"\n[[sides]]" in file.content:
            if sent.joins or len(files) > 1:
                message = _("{file} is a whole scenario. Upload it alone, under Set up a game.")
                raise UserError(message.format(file=text.shown(file.name)))
            scenario = scenarios.parse(file.content, file.name)
            custody.require_new(scenario)
            return {"go": address_of(_keep(file.content, scenario.name, data).stem)}
    try:
        forces = armies.read(((file.content, file.name) for file in files), picked=sent.names)
    except armies.NoNames as error:
        return {"ok": False, "message": str(error), "file": error.file, "headings": error.headings}
    return {"draft": draft_of_lists(forces, sent.joins or "battle", sent.supply)}


def _is_still(file: Path, *texts: str) -> bool:
    with suppress(UserError):
        return scenarios.read_file(file).text in texts
    return False


def _keep(toml: bytes, name: str, data: Path) -> Path:
    return scenarios.keep_once(toml, slug(name) or "scenario", data)


def _decode(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise UserError(_("That cannot be read: {cause}.").format(cause=error)) from None
