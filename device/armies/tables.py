"""From a sheet's rows to units. Every row becomes a unit or is named among the guesses."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import TypeVar

from quartermaster.device.armies import guessing
from quartermaster.device.armies import vocabulary as words
from quartermaster.device.armies.headings import MAX_COLUMNS, Header, Row
from quartermaster.device.armies.model import MAX_COUNT, Army, Guess, Unit
from quartermaster.device.armies.names import clean
from quartermaster.device.armies.vocabulary import plain
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import MAX_TURNS
from quartermaster.rules.schema import tidy

T = TypeVar("T")

MAX_SUPPORTS = 10_000  # characters


def army(rows: list[Row], header: Header, name: str) -> Army:
    found = Army(name, guesses=list(_about_columns(rows, header)))
    heading = header.row.cell(header.columns["name"])
    last_clues = [text for text in (heading, name) if words.LIST_OF_VEHICLES.search(plain(text))]
    names = {plain(row.cell(header.columns["name"])) for row in rows}
    above = section = ""  # the side of the row above, and of the last line such as "Germans:"
    for row in rows:
        if row is header.row:
            if header.may_be_a_unit:
                message = _("Row {row} is left out, as it is a heading: {text}")
                said = message.format(row=row.number, text=_summary(row))
                found.leave_out(Unit(name=clean(heading), side=""), said)
            continue
        cells = {field: clean(row.cell(column)) for field, column in header.columns.items()}
        cells["supports"] = tidy(row.cell(header.columns.get("supports"))[:MAX_SUPPORTS])
        if _is_subheading(row) and "side" not in header.columns:
            section = guessing.side_after(clean(row.filled[0]), section)
        elif row.number > header.row.number and not cells["name"]:
            above = cells.get("side") or above  # a row that only heads its side's units
        if reason := _no_unit(row, header, cells):
            said = reason.format(row=row.number, text=_summary(row))
            found.leave_out(Unit(name=cells["name"] or _summary(row), side=above or section), said)
            continue
        unit = _Entry(cells, header).unit(last_clues, names)
        if above and not unit.side:  # as merged cells are saved
            unit.side = above
            unit.guesses.append(Guess(_("Its side is that of the row above."), "side"))
        if "".join(row.cells[len(header.row.cells) :]).strip():
            message = _("Row {row} has more cells than there are headings, so check its values.")
            unit.guesses.append(Guess(message.format(row=row.number), "name"))
        above, unit.side = unit.side, unit.side or section
        found.add(unit)
    return found


def _is_subheading(row: Row) -> bool:
    return len(row.filled) == 1 and row.filled[0].rstrip().endswith(":")


def _no_unit(row: Row, header: Header, cells: Mapping[str, str]) -> str | None:
    name = cells["name"]
    if row.number < header.row.number:
        return _("Row {row} is left out, as it is above the headings: {text}")
    if _is_subheading(row):
        return _("Row {row} is left out, as it is a heading: {text}")
    if not name.strip("-–—_=:* ") or name.startswith("```"):
        return _("Row {row} is left out, as it has no name: {text}")
    if plain(_summary(row)) == plain(_summary(header.row)):
        return _("Row {row} is left out, as it repeats the headings: {text}")
    if plain(name) == plain(header.row.cell(header.columns["name"])):
        return _(
            "Warning: this may be no plain list. Row {row} begins anew, and is left out: {text}"
        )
    if words.TOTAL.fullmatch(plain(name)):
        return _("Row {row} is left out, as it is a total: {text}")
    if words.number(cells.get("count", "")) == 0:
        return _("Row {row} is left out, as its count is 0: {text}")
    return None


def _summary(row: Row) -> str:
    return shown(", ".join(row.filled))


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


class _Entry:
    """One row's cells, by the keys of COLUMNS. What is not understood is noted on its unit."""

    def __init__(self, cells: Mapping[str, str], header: Header) -> None:
        self._cells = cells
        self._header = header
        name, count = guessing.counted(cells["name"])
        self._unit = Unit(name=name, side=cells.get("side", ""), count=count)
        self._clues = [cells.get("type", ""), name]

    def unit(self, last_clues: list[str], names: Collection[str]) -> Unit:
        unit = self._unit
        unit.count = self._said("count", partial(_up_to, MAX_COUNT), "name") or unit.count
        unit.from_turn = self._said("arrival", partial(_up_to, MAX_TURNS), "name") or 1
        carries, supports = self._said("carries", guessing.cargo, "supply"), self._text("supports")
        supply = self._said("supply", _truth)
        if supply is None:
            clues = [clue for clue in self._clues if guessing.says_supply(clue)]
            clues += [self._text("carries")] if carries else []
            if supports and not self._text("experience") and words.mentions(supports, names)[0]:
                clues.append(supports)
            if clues:
                guessing.supply(unit, clues[0])
        if supply or unit.supply:
            unit.supply, unit.carries = True, carries or unit.carries
            unit.supports = [supports] if supports and plain(supports) not in words.BOTH else []
            if self._text("experience") or self._text("morale"):
                self._note(
                    _("It has the experience and morale of the unit that it supports."), "supply"
                )
            return unit
        if carries or supports:
            self._note(_("It is no supply unit, so it supports and carries nothing."), "supply")
        self._fighting(last_clues)
        return unit

    def _fighting(self, last_clues: list[str]) -> None:
        unit = self._unit
        if (motorised := self._said("motorised", _truth)) is not None:
            unit.motorised = motorised
        elif "motorised" in self._cells and not self._text("motorised"):
            self._note(_("Not motorised, as its cell is empty."), "motorised")
        else:
            guessing.motorised(unit, [self._text("motorised"), *self._clues, *last_clues])
        if experience := self._said("experience", lambda text: words.LEVELS.get(plain(text))):
            unit.experience = experience
        else:
            guessing.experience(unit, unit.name)
        unit.morale = self._said("morale", _morale)

    def _text(self, column: str) -> str:
        text = self._cells.get(column, "")
        return text if text.strip("-–—") else ""

    def _said(
        self, column: str, understand: Callable[[str], T | None], field: str = ""
    ) -> T | None:
        text = self._cells.get(column, "")
        value = understand(text) if text else None
        if value is None and self._text(column):
            message = _('"{text}" is not understood as {column}.')
            heading = shown(self._header.row.cell(self._header.columns[column]))
            self._note(message.format(text=shown(text), column=heading), field or column)
        return value

    def _note(self, text: str, field: str) -> None:
        self._unit.guesses.append(Guess(text, field))


def _up_to(most: int, text: str) -> int | None:
    number = words.number(text)
    return number if number is not None and number <= most else None


def _truth(text: str) -> bool | None:
    return words.TICKS.get(text, words.TRUTH.get(plain(text)))


def _morale(text: str) -> int | None:
    try:
        number = float(text.replace(",", ".").removesuffix("+"))
    except ValueError:
        return None
    return int(number) if number in range(11) else None
