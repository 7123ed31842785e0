"""A list with no headings, as people type or paste one. A line is a unit, or named as left out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from quartermaster.device.armies import guessing
from quartermaster.device.armies import vocabulary as words
from quartermaster.device.armies.model import Army, Guess, Unit
from quartermaster.device.armies.names import clean
from quartermaster.device.armies.vocabulary import plain
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import N_, _

_MARKUP = re.compile(r"\[/?(?:[biu*]|list|size|color)(?:=[^\]]*)?\]|\*\*|__", re.IGNORECASE)
_BULLET = re.compile(r"\s*(?:(?:[-–—*•◦·>]|\.|\d{1,3}[.)])\s+|•)*")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CELL = re.compile(r"[\t|]|(?:;|,(?=[^\s\d])|(?<=\D),(?=\d))(?![^()]*\))")
_DETAILS = re.compile(r"(?:,(?!\d)|:| [-–—+] )(?![^()]*\))")  # "7,5 cm" is a calibre

MAX_CELLS = 20  # of a line; the last has all the rest
ROUND = 50  # the points that players agree on are a multiple of this
NEARLY = 0.85  # a list fills at least this much of the points in its title

HEADING = N_("Line {line} is left out, as it is a heading: {text}")
REMARK = N_("Line {line} is left out, as it seems to be a remark: {text}")
TOTAL = N_("Line {line} is left out, as it is a total: {text}")
DETAIL = N_("Line {line} is left out, as it is part of the unit above: {text}")
FURTHER = N_("Part of line {line} is left out, as there is one unit to a line: {text}")
UNPRICED = N_("Line {line} is left out, as it has no points and the others have: {text}")


@dataclass
class _Line:
    number: int
    indent: int
    text: str
    points: int | None
    left_out: str | None  # why


def army(typed: Iterable[tuple[int, str]], name: str) -> Army:
    """`typed` are the lines that are not empty, with their numbers."""
    lines = [_line(number, text[:300]) for number, text in typed]
    for rule in (_leave_out_details, _leave_out_total, _leave_out_unpriced):
        rule([line for line in lines if not line.left_out])
    found, side = Army(name, shares_sides=False), ""
    for line in lines:
        if line.left_out:
            side = guessing.side_after(clean(line.text), side)
            found.leave_out(_unit(line, side), _reason(line))
        else:
            found.add(_unit(line, side))
            for cell in _further_cells(line):
                found.leave_out(_unit(cell, side), _reason(cell))
    return found


def _further_cells(line: _Line) -> list[_Line]:
    """Each may be a unit too, or only say something of the first."""
    cells = [] if line.points is not None else _worded_cells(line)[1:]
    return [
        _Line(line.number, 0, cell, None, FURTHER)
        for cell in cells
        if plain(cell) not in words.LEVELS
    ]


def _worded_cells(line: _Line) -> list[str]:
    cells = (clean(cell).strip('"') for cell in _CELL.split(line.text, MAX_CELLS))
    return [cell for cell in cells if cell and words.number(cell) is None]


def _reason(line: _Line) -> str:
    assert line.left_out
    return _(line.left_out).format(line=line.number, text=shown(line.text))


def _line(number: int, typed: str) -> _Line:
    unmarked = _MARKUP.sub("", typed)
    text = _BULLET.sub("", unmarked, count=1)
    points = words.POINTS.search(clean(text))
    indent, text = len(unmarked) - len(text), text.strip()
    return _Line(number, indent, text, int(points[1]) if points else None, _no_unit(text))


def _no_unit(text: str) -> str | None:
    said = plain(words.POINTS.sub("", text))
    if not said or text.startswith(("+", "#", "==", "--", "```")) or text.endswith(":"):
        return HEADING
    if words.TOTAL.fullmatch(said):
        return TOTAL
    if text.endswith(("!", "?")) or words.CHAT.search(said):
        return REMARK
    return None


def _leave_out_details(lines: list[_Line]) -> None:
    """What is indented below a unit with points is its men and weapons."""
    above = None
    for line in lines:
        if above and line.indent > above.indent and line.points is None:
            line.left_out = DETAIL
        elif line.points is not None:
            above = line


def _leave_out_total(lines: list[_Line]) -> None:
    """A title or a last line may give the points of the whole list."""
    priced = [line for line in lines if line.points]
    whole = sum(line.points or 0 for line in priced)
    if len(priced) > 2:
        for line in (lines[0], lines[-1]):
            own = line.points or 0
            is_title = line is lines[0] and own % ROUND == 0  # such as "21st Panzer - 1000 pts"
            is_vehicle = guessing.is_vehicle(line.text) and not is_title
            is_unit = guessing.quality(line.text) or is_vehicle
            if NEARLY * own <= whole - own <= own and not is_unit:
                line.left_out = TOTAL


def _leave_out_unpriced(lines: list[_Line]) -> None:
    unpriced = [line for line in lines if line.points is None]
    if 2 * len(unpriced) < len(lines):
        for line in unpriced:
            if not guessing.quality(line.text):
                line.left_out = UNPRICED


def _name(line: _Line) -> str:
    """Without its points and quality, or the details that come with them."""

    def kept(bracket: re.Match[str]) -> str:
        return "" if words.POINTS.search(bracket[0]) or guessing.quality(bracket[0]) else bracket[0]

    name = next(iter(_worded_cells(line)), clean(line.text))
    if line.points is not None or guessing.quality(line.text):
        label, colon, rest = name.partition(":")
        if colon and words.CATEGORY.fullmatch(plain(label)) and not guessing.quality(f":{rest}"):
            name = rest  # as in "HQ: Lieutenant"
        name = _DETAILS.split(words.POINTS.sub("", _BRACKETS.sub(kept, name)))[0]
    return clean(name).strip(" -–—+#=:") or clean(line.text)


def _unit(line: _Line, side: str) -> Unit:
    listed = _name(line)
    name, count = guessing.counted(listed)
    unit = Unit(name=name, side=side, count=count)
    if listed != clean(line.text):
        unit.guesses.append(Guess(_('Listed as "{name}".').format(name=shown(line.text)), "name"))
    if guessing.says_supply(name):
        guessing.supply(unit, name)
    else:
        guessing.motorised(unit, [name])
        guessing.experience(unit, line.text)
    return unit
