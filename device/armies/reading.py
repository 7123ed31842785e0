"""Tells a file's format by its bytes, and gathers the armies of all files into one whole."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath

from quartermaster.device.armies import containers, headings, names, rosters, sheets, tables
from quartermaster.device.armies.model import (
    MAX_BYTES,
    Army,
    Forces,
    Guess,
    Unusable,
    require_room,
)
from quartermaster.device.armies.vocabulary import plain
from quartermaster.device.errors import UserError
from quartermaster.device.files.text import decode, require_size, shown
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import MAX_SIDES

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
ROSTER_ENDINGS = (".ros", ".json", ".cat", ".gst")

_TREE = re.compile(r"(?:\s++|```.*+|//.*+)*+(?:(<)[?!\w]|(\{|\[\s*+[\[{\]]))")


def read(
    files: Iterable[tuple[bytes, str]],
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Forces:
    """Each file is its bytes and its name. `columns` gives a heading for keys of COLUMNS."""
    armies: list[Army] = []
    guesses = []
    for data, path in files:
        file = shown(PurePath(path).name, 200)
        require_size(data, file, MAX_BYTES)
        try:
            found = list(_armies(data, file, columns or {}, encoding))
            armies += (army for army in found if army.units)
            require_room(sum(len(army.units) for army in armies))
            if not any(army.units for army in found):
                raise Unusable(_("It holds no units."))
        except Unusable as error:
            raise UserError(_("{file}: {problem}").format(file=file, problem=error)) from None
        for guess in (guess for army in found for guess in army.guesses):
            guesses.append(Guess(_("{file}: {problem}").format(file=file, problem=guess.text)))
    forces = Forces(sides=[], units=[u for army in armies for u in army.units], guesses=guesses)
    _name_sides(forces, armies)
    _name_units(forces)
    return forces


def _armies(
    data: bytes, file: str, columns: Mapping[str, str], encoding: str | None
) -> Iterator[Army]:
    title = names.clean(PurePath(file).stem.replace("_", " ")) or _("Army")
    if data.startswith(OLD_OFFICE):
        raise Unusable(_("It is an old or locked Excel file. Save it as .xlsx or CSV."))
    if zipped := data.startswith(ZIP):
        parts = containers.unzip(data)
        if "xl/workbook.xml" in parts:
            yield from _tables(sheets.from_workbook(parts), title, columns)
            return
        inner = [n for n in parts if n.lower().endswith(ROSTER_ENDINGS) and "/._" not in n]
        if len(inner) > 1:
            message = _("It holds several rosters. Unpack it, and import those that you want.")
            raise Unusable(message)
        data = parts[inner[0]] if inner else b""
    text, remark = decode(data, file, encoding)
    if remark:
        yield Army("", [], [Guess(remark)])
    if roster := _roster(text, title):
        yield roster
    elif zipped:
        raise Unusable(_("It holds no roster. Save a spreadsheet as .xlsx or CSV."))
    else:
        yield from _tables([sheets.from_text(text, columns)], title, columns)


def _roster(text: str, title: str) -> Army | None:
    tree = _TREE.match(text)
    if tree is None:
        return None
    start = tree.start(1 if tree[1] else 2)
    body = text[start:].rstrip().removesuffix("```")
    if tree[2]:
        return rosters.army(containers.from_json("\n" * text.count("\n", 0, start) + body), title)
    return rosters.army(containers.from_xml(body), title)


def _tables(book: list[sheets.Sheet], title: str, columns: Mapping[str, str]) -> Iterator[Army]:
    """Of several sheets of units, each is a side."""
    book = [sheet for sheet in book if sheet.rows]
    headers = [None if sheet.hidden else headings.find(sheet.rows, columns) for sheet in book]
    if book and not any(headers):
        message = _(
            'No column is headed "name", "nom" or "nombre". Add such a heading, or say which '
            "column holds the names with --column name=HEADING. It begins: {start}"
        )
        raise Unusable(message.format(start=shown(", ".join(book[0].rows[0].cells), 100)))
    several = sum(header is not None for header in headers) > 1
    for sheet, header in zip(book, headers, strict=True):
        if header is None:
            message = _('Sheet "{sheet}" is left out, as it is hidden or has no column of names.')
            yield Army("", [], [Guess(message.format(sheet=shown(sheet.name)))])
            continue
        army = tables.army(sheet.rows, header, (several and names.clean(sheet.name)) or title)
        for field, heading in columns.items():
            if plain(header.row.cell(header.columns.get(field))) != plain(heading):
                message = _('No column is headed "{heading}".')
                army.guesses.append(Guess(message.format(heading=shown(heading))))
        yield army


def _name_sides(forces: Forces, armies: list[Army]) -> None:
    """A side that the files name is the same in all of them. Any other is its army's alone."""
    sides: dict[str | int, str] = {}
    keys = []
    for n, army in enumerate(armies):
        for unit in army.units:
            key = (plain(unit.side) or unit.side) if unit.side else n
            sides.setdefault(key, unit.side or army.name)
            keys.append(key)
    if len(sides) > MAX_SIDES:
        message = _("There are {count} sides, and the limit is {limit}. Check the side column.")
        raise UserError(message.format(count=len(sides), limit=MAX_SIDES))
    forces.sides = names.distinct(
        [names.beginning(name) if isinstance(key, int) else name for key, name in sides.items()]
    )
    short = dict(zip(sides, forces.sides, strict=True))
    for unit, key in zip(forces.units, keys, strict=True):
        unit.side = short[key]
    for key, name in sides.items():
        if name != short[key]:
            message = _('The side "{side}" is named after "{clue}".')
            forces.guesses.append(Guess(message.format(side=short[key], clue=name)))


def _name_units(forces: Forces) -> None:
    fighting = {unit.side for unit in forces.units if not unit.supply}
    short = names.distinct([unit.name for unit in forces.units])
    for unit, name in zip(forces.units, short, strict=True):
        if name != unit.name:
            unit.guesses.insert(0, Guess(_('Listed as "{name}".').format(name=unit.name), "name"))
            unit.name = name
        if unit.side not in fighting:
            unit.supply = False
            text = _("Taken as a fighting unit, as its side has nobody to supply.")
            unit.guesses = [
                *(g for g in unit.guesses if g.field != "supply"),
                Guess(text, "supply"),
            ]
