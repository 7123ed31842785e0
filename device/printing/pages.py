"""Each thing to print. Cards go nine to a page, then come the rules, and any map."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any, NamedTuple

from fpdf import ViewerPreferences

from quartermaster.device.files.text import shown
from quartermaster.device.game import deck
from quartermaster.device.i18n import _, language
from quartermaster.device.printing import card, faces, reminder, roster
from quartermaster.device.printing import map as map_
from quartermaster.device.printing.canvas import (
    BOLD,
    GREY,
    INK,
    LEADING,
    POINT,
    REGULAR,
    Box,
    Canvas,
    printable,
    wrap,
)
from quartermaster.device.printing.emblems import Sketch
from quartermaster.device.printing.faces import Face
from quartermaster.device.printing.reminder import Section
from quartermaster.rules.scenario import Scenario

ACROSS = 3  # and as many down
MARGIN = 16.0
INDENT = 32.0  # of the rules, beside their emblems
HEADING = 8.0
GAP = 7.0  # between sections


class _Kind(NamedTuple):
    face: Callable[[Any, str], Face]
    rules: Callable[[Any], Iterator[Section]]
    last_pages: Callable[[Canvas, Any], None] = lambda canvas, scenario: None


_KINDS = {
    "battle": _Kind(faces.of_battle, reminder.of_battle),
    "campaign": _Kind(faces.of_campaign, reminder.of_campaign, map_.draw),
}


def to_pdf(scenario: Scenario, paper: str = "a4") -> bytes:
    """Its cards, or for a numbered battle its roster sheet. `paper` is a key of PAPERS."""
    if scenario.numbers:
        return roster_pdf(scenario, paper)
    canvas = _canvas(scenario.name, paper)
    name, count = shown(scenario.name, 36), len(scenario.cards)
    _cards(canvas, ((face, f"{name} · {n}/{count}") for n, face in enumerate(_faces(scenario), 1)))
    _rules(canvas, scenario.name, list(_KINDS[scenario.kind].rules(scenario)))
    _KINDS[scenario.kind].last_pages(canvas, scenario)
    return bytes(canvas.output())


def deck_pdf(cards: Iterable[str], paper: str = "a4") -> bytes:
    """These cards of the numbered deck."""
    canvas = _canvas(_("Numbered deck"), paper)
    _cards(canvas, ((faces.of_numbered_deck(id_), "Quartermaster") for id_ in cards))
    _rules(canvas, "Quartermaster", list(reminder.of_numbered_deck()))
    return bytes(canvas.output())


def roster_pdf(scenario: Scenario, paper: str = "a4") -> bytes:
    canvas = _canvas(scenario.name, paper)
    roster.draw(canvas, deck.numbered(scenario))
    return bytes(canvas.output())


def unprintable(scenario: Scenario) -> list[str]:
    """The cards on which a character that the font lacks is printed as a question mark."""
    said = ((f.name, f"{f.heading} {f.name} {f.text}") for f in _faces(scenario))
    return [name for name, text in said if printable(text, BOLD) != text]


def _faces(scenario: Scenario) -> Iterator[Face]:
    return (_KINDS[scenario.kind].face(scenario, id_) for id_ in scenario.cards)


def _canvas(title: str, paper: str) -> Canvas:
    canvas = Canvas(paper)
    canvas.set_title(title)
    canvas.set_lang(language.current())
    canvas.viewer_preferences = ViewerPreferences(print_scaling="None")  # or cards come out small
    return canvas


def _cards(canvas: Canvas, with_footers: Iterable[tuple[Face, str]]) -> None:
    left = (canvas.w - ACROSS * card.WIDTH) / 2
    top = (canvas.h - ACROSS * card.HEIGHT) / 2
    for place, (face, footer) in enumerate(with_footers):
        row, column = divmod(place % ACROSS**2, ACROSS)
        if row == column == 0:
            canvas.add_page()
            _cut_marks(canvas, left, top)
        card.draw(canvas, face, left + column * card.WIDTH, top + row * card.HEIGHT, footer)


def _cut_marks(canvas: Canvas, left: float, top: float) -> None:
    """A cross at every corner, as the outer marks may fall where a printer cannot reach."""
    canvas.pen(INK, 0.15)
    for column, row in product(range(ACROSS + 1), repeat=2):
        x, y = left + column * card.WIDTH, top + row * card.HEIGHT
        canvas.line(x - (6 if column == 0 else 1.5), y, x + (6 if column == ACROSS else 1.5), y)
        canvas.line(x, y - (6 if row == 0 else 1.5), x, y + (6 if row == ACROSS else 1.5))


def _rules(canvas: Canvas, name: str, sections: list[Section]) -> None:
    canvas.add_page()
    page = Box(MARGIN, MARGIN, canvas.w - 2 * MARGIN, canvas.h - 2 * MARGIN)
    canvas.label(name, page.part(0, 0, page.width, 12), 24, BOLD)
    canvas.label(_("Rules reminder"), page.part(0, 12, page.width, 6), 12, colour=GREY)
    body = page.part(0, 22, page.width, page.height - 22)
    width = body.width - INDENT - 4

    def height(rules: list[str], size: float) -> float:
        lines = sum(len(list(wrap(rule, REGULAR, size, width))) + 0.3 for rule in rules)
        return HEADING + lines * size * POINT * LEADING + GAP

    size = 12.0
    while sum(height(rules, size) for _emblem, _title, rules in sections) > body.height:
        size -= 0.25
    y, step = body.y, size * POINT * LEADING
    for emblem, title, rules in sections:
        canvas.pen(INK, 0.3)
        canvas.line(body.x, y, body.x + body.width, y)
        emblem(Sketch(canvas, Box(body.x, y + 4, INDENT - 4, 12), INK))
        canvas.put(title, body.x + INDENT, y + 3, BOLD, 14, INK)
        row = y + 3 + HEADING
        for rule in rules:
            canvas.put("•", body.x + INDENT, row, REGULAR, size, INK)
            for line in wrap(rule, REGULAR, size, width):
                canvas.put(line, body.x + INDENT + 4, row, REGULAR, size, INK)
                row += step
            row += 0.3 * step
        y += height(rules, size)
