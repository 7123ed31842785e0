"""From nothing, a file or uploaded army lists to a draft, and from a draft to a file."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from quartermaster.device import armies, disk
from quartermaster.device.armies.names import slug
from quartermaster.device.armies.notices import about_files
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios, text
from quartermaster.device.html import Html
from quartermaster.device.i18n import _
from quartermaster.device.store import portable
from quartermaster.device.web.editor.drafts import Draft, Side, draft_of
from quartermaster.device.web.editor.revising import editable, require_battle, revised
from quartermaster.device.web.pages import editor
from quartermaster.device.web.pages.scenario import address_of
from quartermaster.device.web.pages.upload import MAX_BYTES, too_large
from quartermaster.rules.scenario import MAX_NAME, BattleSettings

T = TypeVar("T")

# An import's names for what it guessed, where the editor has one field for two of them.
FIELDS = {"motorised": "kind", "supply": "kind"}


class File(Struct):
    name: str
    content: bytes


class Upload(Struct):
    files: list[File]
    supply: bool = False
    lists_only: bool = False  # they are to join a draft
    names: dict[str, str] = {}  # a file, and the heading of its column of names


def page(file: Path | None, copy: bool) -> Html:
    if file is None:
        sides = [Side(id=f"side {n}", name=_("Side {n}").format(n=n)) for n in (1, 2)]
        return editor.page(Draft(sides=sides), BattleSettings())
    scenario = require_battle(scenarios.read_file(file).scenario)
    draft = draft_of(scenario, _source(file))
    if copy := copy or scenarios.is_built_in(file):
        draft.name = _("{name} (copy)").format(name=draft.name)[:MAX_NAME]
    return editor.page(draft, scenario, file.stem, copy)


def save(body: bytes, data: Path, file: Path | None) -> dict[str, object]:
    """A file that has changed since the draft began is left alone, and the draft kept beside it."""
    draft = _decode(body, Draft)
    toml = revised(draft)
    name = scenarios.parse(toml.encode(), _("The battle")).name
    if file and not scenarios.is_built_in(file) and _is_still(file, draft.source, toml):
        disk.write(file, toml.encode())
    else:
        file = _keep(toml.encode(), name, data)
    return {"go": address_of(file.stem), "edit": address_of(file.stem, "edit")}


def upload(body: bytes, data: Path) -> dict[str, object]:
    sent = _decode(body, Upload)
    if not sent.files:
        raise UserError(_("Choose at least one file."))
    if sum(len(file.content) for file in sent.files) > MAX_BYTES:
        raise UserError(too_large())
    for file in sent.files:
        if file.name.lower().endswith(portable.SUFFIX):
            message = _("{file} is a saved game. Import it on the box, from a USB stick.")
            raise UserError(message.format(file=text.shown(file.name)))
        if file.name.lower().endswith(".toml") or b"\n[[sides]]" in file.content:
            if sent.lists_only or len(sent.files) > 1:
                message = _("{file} is a whole scenario. Upload it alone, under Set up a game.")
                raise UserError(message.format(file=text.shown(file.name)))
            name = scenarios.parse(file.content, file.name).name
            return {"go": address_of(_keep(file.content, name, data).stem)}
    try:
        forces = armies.read(((file.content, file.name) for file in sent.files), picked=sent.names)
    except armies.NoNames as error:
        return {"ok": False, "message": str(error), "file": error.file, "headings": error.headings}
    return {"draft": _imported(forces, sent.supply)}


def _imported(forces: armies.Forces, supply: bool) -> Draft:
    toml = armies.to_toml(forces, armies.Terms(supply=supply))
    draft = draft_of(require_battle(scenarios.parse(toml.encode(), "")))
    draft.name, draft.guesses = "", about_files(forces)
    sides = {side.id: name for side, name in zip(draft.sides, forces.sides, strict=True)}
    listed = {(unit.side, unit.name): unit for unit in forces.units}
    own = f" {secrets.token_hex(4)}"  # no id in a file has a space, nor is it in another upload
    for unit in draft.units:
        if read := listed.get((sides[unit.side], unit.name)):
            unit.count, unit.guesses = read.count, {}
            for guess in read.guesses:
                field = FIELDS.get(guess.field, guess.field)
                unit.guesses[field] = f"{unit.guesses.get(field, '')} {guess.text}".strip()
        unit.id, unit.like, unit.side = unit.id + own, "", unit.side + own
        unit.supports = [other + own for other in unit.supports]
    for side in draft.sides:
        side.id += own
    return draft


def _source(file: Path) -> str:
    content = text.read(file, scenarios.MAX_BYTES)
    scenario = require_battle(scenarios.parse(content, file.name))
    return editable(text.decode(content, file.name)[0], scenario)


def _is_still(file: Path, *texts: str) -> bool:
    with suppress(UserError):
        return _source(file) in texts
    return False


def _keep(toml: bytes, name: str, data: Path) -> Path:
    return scenarios.keep_once(toml, slug(name) or "scenario", data)


def _decode(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise UserError(_("That cannot be read: {cause}.").format(cause=error)) from None
