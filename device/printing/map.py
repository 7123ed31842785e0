"""A campaign's public map on one page, with room to pencil on it (M6)."""

from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign.layout import CELL, plan
from quartermaster.device.printing import card, emblems
from quartermaster.device.printing.canvas import BOLD, GREY, INK, WHITE, Box, Canvas
from quartermaster.device.printing.emblems import Sketch
from quartermaster.rules.scenario import Area, CampaignScenario

MARGIN = 12.0
TOP = 14.0  # the title's height
KEY_ROW = 6.0
KEY_COLUMNS = 4
LARGEST_SCALE = 0.65  # millimetres for each unit of the plan


def draw(canvas: Canvas, scenario: CampaignScenario) -> None:
    if not scenario.areas:
        return
    canvas.add_page()
    page = Box(MARGIN, MARGIN, canvas.w - 2 * MARGIN, canvas.h - 2 * MARGIN)
    canvas.label(scenario.name, page.part(0, 0, page.width, 10), 22, BOLD)
    key_height = KEY_ROW * (3 + (len(scenario.sides) - 1) // KEY_COLUMNS)
    _key(canvas, scenario, page.part(0, page.height - key_height, page.width, key_height))
    room = page.part(0, TOP, page.width, page.height - TOP - key_height - 4)
    width, height, centres = plan(scenario.areas)
    across, down = room.width / width, room.height / height
    at = {id_: (room.x + x * across, room.y + y * down) for id_, (x, y) in centres.items()}
    canvas.pen(GREY, 0.7)
    for area in scenario.areas:
        for other in area.next_to:
            canvas.line(*at[area.id], *at[other])
    scale = min(across, down, LARGEST_SCALE)
    wide, high = 0.8 * CELL.real * scale, 0.62 * CELL.imag * scale
    sides = [side.id for side in scenario.sides]
    for area in scenario.areas:
        x, y = at[area.id]
        holder = sides.index(area.held_by) if area.held_by else None
        _area(canvas, area, holder, Box(x - wide / 2, y - high / 2, wide, high))


def _area(canvas: Canvas, area: Area, holder: int | None, box: Box) -> None:
    """A base has square corners and a heavy edge."""
    colour, half = card.colour_of(holder), box.height / 2
    canvas.pen(colour, 0.9 if area.base else 0.3, fill=WHITE)
    canvas.rect(
        *box, style="DF", round_corners=not area.base, corner_radius=0 if area.base else half / 3
    )
    canvas.label(shown(area.name, 40), box.part(1, 0.5, box.width - 2, half), 12, BOLD)
    if holder is not None:
        emblems.badge(Sketch(canvas, box.part(1, half * 1.15, half, half * 0.65), colour), holder)
    worth = [f"★{area.value}"] if area.value else []
    if area.production:
        worth.append(f"+{area.production}")
    canvas.label(" ".join(worth), box.part(half + 1, half, box.width - half - 2, half), 10)


def _key(canvas: Canvas, scenario: CampaignScenario, box: Box) -> None:
    signs = _("★ value, + production. A base has a heavy edge, and a badge marks the first holder.")
    canvas.line_of(signs, box.part(0, 0, box.width, KEY_ROW), 10, colour=INK)
    if goal := scenario.map.wins_with:
        words = _("A side wins with areas worth {n}.").format(n=goal)
        canvas.line_of(words, box.part(0, KEY_ROW, box.width, KEY_ROW), 10)
    wide = box.width / KEY_COLUMNS
    for place, side in enumerate(scenario.sides):
        row, column = divmod(place, KEY_COLUMNS)
        cell = box.part(column * wide, (2 + row) * KEY_ROW, wide, KEY_ROW)
        emblems.badge(
            Sketch(canvas, cell.part(0, 0.8, 6, KEY_ROW - 1.6), card.colour_of(place)), place
        )
        canvas.line_of(shown(side.name, 40), cell.part(7, 0, wide - 8, KEY_ROW), 10, BOLD)
