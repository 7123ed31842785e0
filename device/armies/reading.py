"""Tells a file's format by its bytes, and finds the armies in it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath

from quartermaster.device.armies import containers, forces, headings, names, rosters, sheets, tables
from quartermaster.device.armies.model import (
    MAX_BYTES,
    Army,
    Forces,
    Guess,
    NoNames,
    Unusable,
    require_room,
)
from quartermaster.device.armies.vocabulary import plain
from quartermaster.device.errors import UserError
from quartermaster.device.files.text import decode, require_size, shown
from quartermaster.device.i18n import _

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
ROSTER_ENDINGS = (".ros", ".json", ".cat", ".gst")

_SCENARIO = re.compile(r"""^kind *= *["'](battle|campaign)""", re.MULTILINE)
_TREE = re.compile(r"(?:\s++|```.*+|//.*+)*+(?:(<)[?!\w]|(\{|\[\s*+[\[{\]]))")


def read(
    files: Iterable[tuple[bytes, str]],
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    split: bool = False,
    picked: Mapping[str, str] | None = None,
) -> Forces:
    """Each file is its bytes and its name. `columns` gives a heading for keys of COLUMNS.

    A count of three is one unit of three, or with `split` three units. `picked` answers
    `NoNames`: for that file alone, the heading of its column of names.
    """
    armies: list[Army] = []
    guesses = []
    for data, path in files:
        file = shown(PurePath(path).name, 200)
        require_size(data, file, MAX_BYTES)
        own = {"name": picked[file]} if picked and file in picked else {}
        try:
            found = list(_armies(data, file, {**(columns or {}), **own}, encoding))
            armies += (army for army in found if army.units)
            require_room(sum(len(army.units) for army in armies))
            if not any(army.units for army in found):
                raise Unusable(_("It holds no units."))
        except Unusable as error:
            raise UserError(_("{file}: {problem}").format(file=file, problem=error)) from None
        for guess in (guess for army in found for guess in army.guesses):
            guesses.append(Guess(_("{file}: {problem}").format(file=file, problem=guess.text)))
    return forces.gather(armies, guesses, split)


def _armies(
    data: bytes, file: str, columns: Mapping[str, str], encoding: str | None
) -> Iterator[Army]:
    if data.startswith(OLD_OFFICE):
        raise Unusable(_("It is an old or locked Excel file. Save it as .xlsx or CSV."))
    if zipped := data.startswith(ZIP):
        parts = containers.unzip(data)
        if "xl/workbook.xml" in parts:
            yield from _tables(sheets.from_workbook(parts), file, columns)
            return
        inner = [n for n in parts if n.lower().endswith(ROSTER_ENDINGS) and "/._" not in n]
        if len(inner) > 1:
            message = _("It holds several rosters. Unpack it, and import those that you want.")
            raise Unusable(message)
        data = parts[inner[0]] if inner else b""
    text, notices = decode(data, file, encoding)
    yield Army("", [], [*map(Guess, notices)])
    if roster := _roster(text, _title(file)):
        yield roster
    elif zipped:
        raise Unusable(_("It holds no roster. Save a spreadsheet as .xlsx or CSV."))
    elif _SCENARIO.search(text[:10_000]):
        raise Unusable(_("It is a scenario already, not an army list."))
    else:
        yield from _tables([sheets.from_text(text, columns)], file, columns)


def _title(file: str) -> str:
    return names.clean(PurePath(file).stem.replace("_", " ")) or _("Army")


def _roster(text: str, title: str) -> Army | None:
    tree = _TREE.match(text)
    if tree is None:
        return None
    start = tree.start(1 if tree[1] else 2)
    body = text[start:].rstrip().removesuffix("```")
    if tree[2]:
        return rosters.army(containers.from_json("\n" * text.count("\n", 0, start) + body), title)
    return rosters.army(containers.from_xml(body), title)


def _tables(book: list[sheets.Sheet], file: str, columns: Mapping[str, str]) -> Iterator[Army]:
    """Of several sheets of units, each is a side."""
    book = [sheet for sheet in book if sheet.rows]
    headers = [None if sheet.hidden else headings.find(sheet.rows, columns) for sheet in book]
    if book and not any(headers):
        visible = (sheet for sheet in book if not sheet.hidden)
        row = headings.likeliest(max(visible, key=lambda s: len(s.rows), default=book[0]).rows)
        raise NoNames(file, [*map(names.clean, row.filled if row else [])])
    several = sum(header is not None for header in headers) > 1
    for sheet, header in zip(book, headers, strict=True):
        if header is None:
            message = _('Sheet "{sheet}" is left out, as it is hidden or has no column of names.')
            yield Army("", [], [Guess(message.format(sheet=shown(sheet.name)))])
            continue
        title = (several and names.clean(sheet.name)) or _title(file)
        army = tables.army(sheet.rows, header, title)
        for field, heading in columns.items():
            if plain(header.row.cell(header.columns.get(field))) != plain(heading):
                message = _('No column is headed "{heading}".')
                army.guesses.append(Guess(message.format(heading=shown(heading))))
        yield army
