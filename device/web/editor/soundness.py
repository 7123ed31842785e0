"""What the editor lets one do wrong, in its own words: whoever uses it has seen no file."""

import tomllib
from collections.abc import Iterable
from typing import Any

from quartermaster.device.errors import UserError
from quartermaster.device.files.problems import WORDING
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _
from quartermaster.device.present.names import about
from quartermaster.device.web.editor.drafts import Depot, Draft, Side
from quartermaster.rules.check import BadScenario, check
from quartermaster.rules.scenario import MAX_AREAS, MAX_UNITS
from quartermaster.rules.schema import Problem, tidy


def require_sound(draft: Draft) -> None:
    if len(draft.units) > 2 * MAX_UNITS or len(draft.areas) > MAX_AREAS:  # with a campaign's troops
        message = _("There are too many units: the limit is {limit}.")
        raise UserError(message.format(limit=MAX_UNITS))
    if not _differ(draft.sides):
        raise UserError(_("Give each side a name of its own."))
    sides = {side.id for side in draft.sides}
    if stray := next((unit for unit in draft.units if unit.side not in sides), None):
        raise UserError(_("Give {name} a side.").format(name=shown(stray.name)))
    if draft.kind == "battle":
        _require_fighters(draft)
    else:
        _require_armies(draft)


def require_accepted(text: str) -> None:
    """The rules have the last word. What they find is placed by a name, not by a line."""
    table = tomllib.loads(text)
    try:
        check(table)
    except BadScenario as bad:
        raise UserError(_described(bad.problems[0], table)) from None


def _require_fighters(draft: Draft) -> None:
    fighting = {unit.side for unit in draft.units if unit.kind != "supply"}
    if not fighting:
        raise UserError(_("Add at least one fighting unit."))
    for unit in draft.units:
        if unit.side not in fighting:
            message = _("{value} has no fighting unit to support. Add one.")
            raise UserError(message.format(value=tidy(unit.name)))


def _require_armies(draft: Draft) -> None:
    if len(draft.sides) < 2:
        raise UserError(_("A campaign needs two sides. Add one."))
    for side in draft.sides:
        if draft.areas and not any(area.base == side.id for area in draft.areas):
            message = _("{side} has no base. Tap an area on the map, and choose whose base it is.")
            raise UserError(message.format(side=shown(side.name)))
        if not _differ(depot for depot in draft.depots if depot.side == side.id):
            message = _("Give each depot of {side} a name of its own.")
            raise UserError(message.format(side=shown(side.name)))


def _differ(entries: Iterable[Side | Depot]) -> bool:
    names = [tidy(entry.name).casefold() for entry in entries]
    return all(names) and len(set(names)) == len(names)


def _described(problem: Problem, table: dict[str, Any]) -> str:
    held: Any = table
    name = ""
    for step in problem.place:
        if isinstance(held, dict):
            name, held = held.get("name", name), held.get(step)
        elif isinstance(held, list) and isinstance(step, int):
            held = held[step]
    value, key = shown(str(problem.value)), problem.place[-1]
    return about(
        shown(name), _(WORDING[problem.flaw]).format(value=value, key=key, **problem.limits)
    )
