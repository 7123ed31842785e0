"""Tells a file's format by its bytes, and finds the armies in it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath

from quartermaster.device.armies import (
    containers,
    forces,
    headings,
    lines,
    names,
    rosters,
    sheets,
    tables,
)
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
from quartermaster.device.files.text import NotText, decode, require_size, shown
from quartermaster.device.i18n import _

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
WORD_STREAM = "WordDocument".encode("utf-16-le")
ROSTER_ENDINGS = (".ros", ".json", ".cat", ".gst")

_SCENARIO = re.compile(r"""^kind *= *["'](battle|campaign)""", re.MULTILINE)
_WORD_PROCESSED = re.compile(r"\s*\{\\rtf")
_WEB_PAGE = re.compile(
    r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|meta|style|body|table|div|p|ul)\b", re.I
)
_TREE = re.compile(r"(?:\s++|```.*+|//.*+)*+(?:(?P<xml><)[?!\w]|(?P<json>\{|\[\s*+[\[{\]]))")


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
        except NotText as error:
            raise UserError(f"{error} {_what_is_read()}") from None
        for army in found:
            guesses += _about(file, army.guesses)
            for line in army.left_out:
                line.guesses = _about(file, line.guesses)
                if not army.units:  # it has no side in which to be shown
                    guesses += line.guesses
    return forces.gather(armies, guesses, split)


def _about(file: str, guesses: list[Guess]) -> list[Guess]:
    return [Guess(_("{file}: {problem}").format(file=file, problem=g.text)) for g in guesses]


def _what_is_read() -> str:
    return _(
        "The box reads plain text, spreadsheets, and BattleScribe or New Recruit rosters."
        " Copy the list's text, and paste it or save it as .txt."
    )


def _armies(
    data: bytes, file: str, columns: Mapping[str, str], encoding: str | None
) -> Iterator[Army]:
    parts = containers.unzip(data) if data.startswith(ZIP) else None
    if data.startswith(OLD_OFFICE) and WORD_STREAM in data:
        raise _word_processed()
    if data.startswith(OLD_OFFICE) or (parts and _is_workbook(parts)):
        yield from _workbook(sheets.from_workbook(data), file, columns)
        return
    text, notices = decode(data if parts is None else _zipped_roster(parts), file, encoding)
    yield Army("", guesses=[*map(Guess, notices)])
    if _WORD_PROCESSED.match(text):
        raise _word_processed("RTF")
    if _WEB_PAGE.match(text):
        raise Unusable(" ".join((_("It is a web page (HTML)."), _what_is_read())))
    if _SCENARIO.search(text[:10_000]):
        raise Unusable(_("It is a scenario already, not an army list."))
    if roster := _roster(text, _title(file)):
        yield roster
    elif sheet := sheets.from_text(text, columns):
        yield from _workbook([sheet], file, columns)
    else:
        yield _listed(sheets.lines_of(text), _title(file))


def _is_workbook(parts: Mapping[str, bytes]) -> bool:
    return "xl/workbook.xml" in parts or b"opendocument.spreadsheet" in parts.get("mimetype", b"")


def _zipped_roster(parts: Mapping[str, bytes]) -> bytes:
    if "word/document.xml" in parts or b"opendocument.text" in parts.get("mimetype", b""):
        raise _word_processed()
    inner = [name for name in parts if name.lower().endswith(ROSTER_ENDINGS) and "/._" not in name]
    if len(inner) > 1:
        raise Unusable(_("It holds several rosters. Unpack it, and import those that you want."))
    if not inner:
        raise Unusable(" ".join((_("It is a zip file with no roster in it."), _what_is_read())))
    return parts[inner[0]]


def _word_processed(kind: str = "Word, Writer") -> Unusable:
    what = _("It is a word processor's document ({kind}).").format(kind=kind)
    return Unusable(f"{what} {_what_is_read()}")


def _title(file: str) -> str:
    """A pasted list has no ending, and "U.S. Army" must keep its dots."""
    return names.clean(re.sub(r"\.\w{2,4}$", "", file).replace("_", " ")) or _("Army")


def _roster(text: str, title: str) -> Army | None:
    tree = _TREE.match(text)
    if tree is None:
        return None
    start = tree.start("xml" if tree["xml"] else "json")
    body = text[start:].rstrip().removesuffix("```")
    if tree["json"]:
        skipped = "\n" * text.count("\n", 0, start)  # so that an error names the right line
        return rosters.army(containers.from_json(skipped + body), title)
    return rosters.army(containers.from_xml(body), title)


def _workbook(book: list[sheets.Sheet], file: str, columns: Mapping[str, str]) -> Iterator[Army]:
    """Of several sheets of units, each is a side. Where some have headings, the rest are notes."""
    book = [sheet for sheet in book if sheet.rows]
    visible = [sheet for sheet in book if not sheet.hidden]
    used = [sheet for sheet in visible if headings.find(sheet.rows, columns)] or visible
    for sheet in book:
        if sheet in used:
            title = names.clean(sheet.name) if len(used) > 1 else ""
            yield from _sheet(sheet, title or _title(file), file, columns)
        else:
            message = _('Sheet "{sheet}" is left out, as it is hidden or has no column of names.')
            yield Army("", guesses=[Guess(message.format(sheet=shown(sheet.name)))])


def _sheet(
    sheet: sheets.Sheet, title: str, file: str, columns: Mapping[str, str]
) -> Iterator[Army]:
    header = headings.find(sheet.rows, columns)
    if header is None:
        if unknown := headings.unknown(sheet.rows):
            raise NoNames(file, [*map(names.clean, unknown)])
        yield _listed(sheet.rows, title)
    elif parts := sheets.side_by_side(sheet, header):
        for part in parts:
            yield from _sheet(part, names.clean(part.name) or title, file, columns)
    else:
        army = tables.army(sheet.rows, header, title)
        for field, heading in columns.items():
            if plain(header.row.cell(header.columns.get(field))) != plain(heading):
                message = _('No column is headed "{heading}".')
                army.guesses.append(Guess(message.format(heading=shown(heading))))
        yield army


def _listed(rows: list[headings.Row], title: str) -> Army:
    return lines.army(((row.number, "\t".join(row.filled)) for row in rows), title)
