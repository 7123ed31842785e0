"""The roster sheet of a battle that is played with the numbered deck, and labels for its bases."""

from collections.abc import Iterator
from math import ceil

from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _
from quartermaster.device.present.names import card_name, level_name
from quartermaster.device.printing import card, emblems
from quartermaster.device.printing.canvas import BOLD, GREY, INK, REGULAR, Box, Canvas, Colour
from quartermaster.device.printing.emblems import Sketch
from quartermaster.device.printing.faces import (
    arrival,
    called,
    features,
    hidden_rule,
    passing_score,
)
from quartermaster.rules.scenario import BattleScenario, FightingUnit, SupplyUnit

MARGIN = 12.0
TOP = 17.0  # the title's height
ROW = 3.7, 8.0  # the least and the most
LABEL = 9.0  # square
NUMBER, NAME, LEVEL, MORALE = 0.08, 0.28, 0.14, 0.08  # of the width; the notes have the rest

Row = tuple[int | None, bool, tuple[str, ...]]  # its side, whether it is a heading, and its cells


def draw(canvas: Canvas, scenario: BattleScenario) -> None:
    """One page, until the rows would be too small to read."""
    page = Box(MARGIN, MARGIN, canvas.w - 2 * MARGIN, canvas.h - 2 * MARGIN)
    rows, across = list(_rows(scenario)), int(page.width // LABEL)
    labels = ceil(len(scenario.all_units) / across) * LABEL + 10
    height = max(ROW[0], min(ROW[1], (page.height - TOP - labels) / len(rows) - 0.01))
    canvas.add_page()
    canvas.label(scenario.name, page.part(0, 0, page.width, 9), 20, BOLD)
    canvas.label(_in_use(scenario), page.part(0, 9.5, page.width, 5), 10, colour=GREY)
    y = TOP

    def room_for(height: float) -> Box:
        nonlocal y
        if y + height > page.height:
            canvas.add_page()
            y = 0
        y += height
        return page.part(0, y - height, page.width, height)

    for row in rows:
        _row(canvas, row, room_for(height))
    caption = room_for(10)
    canvas.line_of(_("Labels for the bases"), caption.part(0, 5, caption.width, 5), 8, colour=GREY)
    units = [unit for unit in scenario.numbers if unit in scenario.all_units]
    for first in range(0, len(units), across):
        strip = room_for(LABEL)
        for n, unit in enumerate(units[first : first + across]):
            side = scenario.side_ids.index(scenario.all_units[unit].side)
            _label(canvas, scenario.numbers[unit], side, strip.part(n * LABEL, 0, LABEL, LABEL))


def _in_use(scenario: BattleScenario) -> str:
    numbers = _("Cards 1 to {n}").format(n=len(scenario.numbers))
    others = (card_name(id_, scenario) for id_ in scenario.cards if id_ not in scenario.numbers)
    return " · ".join([_("Numbered deck"), numbers, *others])


def _rows(scenario: BattleScenario) -> Iterator[Row]:
    for place, side in enumerate(scenario.sides):
        yield place, True, ("", side.name, _("Test"), _("Morale"), "")
        for id_, number in scenario.numbers.items():
            if (unit := scenario.all_units.get(id_)) and unit.side == side.id:
                level, morale = scenario.profile(id_)
                test = f"{passing_score(scenario, level)} {level_name(level).capitalize()}"
                if isinstance(unit, SupplyUnit) and not (unit.supports or unit.experience):
                    test = _("As the unit served")
                notes = " · ".join(_notes(scenario, unit))
                values = test, "" if morale is None else str(morale), notes
                yield place, False, (_numbers(scenario, id_), unit.name, *values)
            elif scenario.hidden_cards.get(id_) == side.id:
                yield place, False, (str(number), _("Hidden units"), hidden_rule())
    if scenario.events:
        yield None, True, ("", _("Events"), "")
    for event in scenario.events:
        text = " ".join([*arrival(event), event.text, *called(scenario, event)])
        yield None, False, (str(scenario.numbers[event.id]), event.name, text)


def _numbers(scenario: BattleScenario, unit: str) -> str:
    """G1: its cards have neighbouring numbers."""
    first, *further = (
        scenario.numbers[c] for c in scenario.cards_of[unit] if c in scenario.numbers
    )
    return f"{first}–{further[-1]}" if further else str(first)


def _notes(scenario: BattleScenario, unit: FightingUnit | SupplyUnit) -> Iterator[str]:
    yield from features(unit)
    if isinstance(unit, SupplyUnit):
        if unit.supports:
            served = sorted(scenario.numbers[id_] for id_ in unit.supports)
            yield _("Serves {units}").format(units=", ".join(map(str, served)))
    else:
        if unit.runs_out_on:
            yield _("Fuel: dry on {score}+").format(score=unit.runs_out_on)
        if unit.fire_dice > 2:
            yield f"{unit.fire_dice}D10"
    yield from arrival(unit)


def _row(canvas: Canvas, row: Row, box: Box) -> None:
    side, heading, cells = row
    colour, size = card.colour_of(side), min(10.5, box.height * 1.9)
    inks: list[Colour] = [colour, *[INK] * len(cells)]
    if heading:
        ink, ground = card.band(canvas, side, box, 0.3)
        inks = [ink] * len(cells)
        if side is not None:
            emblems.badge(Sketch(canvas, box.part(1, 0.6, 6, box.height - 1.2), ink, ground), side)
    else:
        canvas.pen(GREY, 0.1)
        canvas.line(box.x, box.y + box.height, box.x + box.width, box.y + box.height)
    shares = [NUMBER, NAME, LEVEL, MORALE][: len(cells) - 1]
    x = 0.0
    for n, (text, share) in enumerate(zip(cells, [*shares, 1 - sum(shares)], strict=True)):
        cell = box.part(x + 1, 0, share * box.width - 2, box.height)
        canvas.line_of(shown(text, 600), cell, size, BOLD if heading or not n else REGULAR, inks[n])
        x += share * box.width


def _label(canvas: Canvas, number: int, side: int, box: Box) -> None:
    ink, _ground = card.band(canvas, side, box.part(0.7, 0.7, LABEL - 1.4, LABEL - 1.4), 0.4)
    canvas.label(str(number), box.part(1.2, 1, LABEL - 2.4, LABEL - 2), 12, BOLD, ink)
