"""From a sheet's rows to units. Every row becomes a unit or is named among the guesses."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from quartermaster.device.armies import guessing
from quartermaster.device.armies import vocabulary as words
from quartermaster.device.armies.headings import MAX_COLUMNS, Header, Row
from quartermaster.device.armies.model import Army, Guess, Unit, require_room
from quartermaster.device.armies.names import clean
from quartermaster.device.armies.vocabulary import plain
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _

T = TypeVar("T")


def army(rows: list[Row], header: Header, name: str) -> Army:
    found = Army(name, [], list(_about_columns(rows, header)))
    side = ""
    for row in rows:
        if row is header.row:
            continue
        cells = {field: clean(row.cell(column)) for field, column in header.columns.items()}
        if row.number > header.row.number and not cells["name"]:
            side = cells.get("side") or side  # a row that only heads its side's units
        if reason := _no_unit(row, header, cells["name"]):
            found.guesses.append(Guess(reason.format(row=row.number, text=_summary(row))))
            continue
        unit = _unit(cells, name)
        if side and not unit.side:  # as merged cells are saved
            unit.side = side
            unit.guesses.append(Guess(_("Its side is that of the row above."), "side"))
        if "".join(row.cells[len(header.row.cells) :]).strip():
            message = _("Row {row} has more cells than there are headings, so check its values.")
            unit.guesses.append(Guess(message.format(row=row.number), "name"))
        side = unit.side
        found.units.append(unit)
        require_room(len(found.units))
    return found


def _no_unit(row: Row, header: Header, name: str) -> str | None:
    if row.number < header.row.number:
        return _("Row {row} is left out, as it is above the headings: {text}")
    if not name or name.startswith("```"):
        return _("Row {row} is left out, as it has no name: {text}")
    if plain(_summary(row)) == plain(_summary(header.row)):
        return _("Row {row} is left out, as it repeats the headings: {text}")
    if words.TOTAL.fullmatch(plain(name)):
        return _("Row {row} is left out, as it is a total: {text}")
    return None


def _summary(row: Row) -> str:
    return shown(", ".join(cell for cell in row.cells[:MAX_COLUMNS] if cell.strip()))


def _about_columns(rows: list[Row], header: Header) -> Iterator[Guess]:
    used = ", ".join(
        f'{field} = "{shown(header.row.cell(n))}"' for field, n in header.columns.items()
    )
    yield Guess(_("Columns read: {columns}.").format(columns=used))
    headings = enumerate(header.row.cells[:MAX_COLUMNS])
    rest = {n: cell for n, cell in headings if n not in header.columns.values()}
    if unused := shown(", ".join(cell for cell in rest.values() if cell.strip()), 300):
        yield Guess(_("Columns not read: {columns}.").format(columns=unused))
    column = next((n for n, cell in rest.items() if plain(cell) in words.SCENARIO_COLUMN), None)
    if len({row.cell(column) for row in rows if row.number > header.row.number} - {""}) > 1:
        yield Guess(_("It seems to hold several scenarios. The units of all of them are taken."))


def _unit(cells: Mapping[str, str], title: str) -> Unit:
    unit = Unit(name=cells["name"], side=cells.get("side", ""))

    def said(field: str, understand: Callable[[str], T | None]) -> T | None:
        text = cells.get(field, "")
        value = understand(text) if text else None
        if text and value is None:
            message = _('"{text}" is not understood as {column}.')
            unit.guesses.append(Guess(message.format(text=shown(text), column=field), field))
        return value

    clues = [cells.get("type", ""), unit.name]
    supply = said("supply", _truth)
    if supply is None and (clue := next((c for c in clues if words.SUPPLY.search(plain(c))), "")):
        supply = True
        text = _('A supply unit, going by "{clue}".').format(clue=shown(clue))
        unit.guesses.append(Guess(text, "supply"))
    if supply:
        unit.supply = True
        return unit
    if (motorised := said("motorised", _truth)) is not None:
        unit.motorised = motorised
    elif "motorised" in cells and not cells["motorised"]:
        unit.guesses.append(Guess(_("Not motorised, as its cell is empty."), "motorised"))
    else:
        last_resort = [title] if words.LIST_OF_VEHICLES.search(plain(title)) else []
        guessing.motorised(unit, [cells.get("motorised", ""), *clues, *last_resort])
    if experience := said("experience", lambda text: words.LEVELS.get(plain(text))):
        unit.experience = experience
    else:
        guessing.regular(unit)
    unit.morale = said("morale", _morale)
    return unit


def _truth(text: str) -> bool | None:
    return words.TICKS.get(text, words.TRUTH.get(plain(text)))


def _morale(text: str) -> int | None:
    try:
        number = float(text.replace(",", ".").removesuffix("+"))
    except ValueError:
        return None
    return int(number) if number in range(11) else None
