"""Puts a file's problems into words: where, what, and the likely fix."""

from collections.abc import Sequence
from typing import Any

from quartermaster.device.errors import UserError
from quartermaster.device.files.text import shown
from quartermaster.device.files.toml_file import MAX_SHOWN, TomlFile
from quartermaster.device.i18n import N_, _
from quartermaster.rules.schema import Flaw, KeyPath, Problem, plain_key

MAX_CHOICES = 16

WORDING = {
    Flaw.UNKNOWN_KEY: N_("There is no such setting."),
    Flaw.REPEATED_KEY: N_("It is set twice, once as {value}. Keep one."),
    Flaw.MISSING: N_("It is missing or empty. Add it."),
    Flaw.NOT_TEXT: N_("{value} is not text. Put it in quotes."),
    Flaw.NOT_NUMBER: N_("{value} is not a whole number. Write it in figures, without quotes."),
    Flaw.NOT_YES_OR_NO: N_("{value} will not do. Write true or false, without quotes."),
    Flaw.NOT_LIST: N_("{value} is not a list. Write {key} = [{value}]."),
    Flaw.NOT_ENTRIES: N_("It must be a list. Write [[{key}]] above each entry."),
    Flaw.NOT_TABLE: N_("{value} is not a table. Write [{key}], with its settings below."),
    Flaw.NOT_A_CHOICE: N_("{value} is not one of the choices."),
    Flaw.NOT_AN_ADDRESS: N_('{value} is not HOST:PORT. Write it like "0.0.0.0:8080".'),
    Flaw.OUT_OF_RANGE: N_("{value} is out of range. Use {low} to {high}."),
    Flaw.TOO_LONG: N_("{value} is too long: the limit is {high} characters."),
    Flaw.TOO_MANY: N_("{value} are too many: the limit is {high}."),
    Flaw.TOO_FEW: N_("There are too few. Give at least {low}."),
    Flaw.BAD_ID: N_("{value} has a space, which an id may not."),
    Flaw.RESERVED_ID: N_("{value} is reserved for the box. Choose another id."),
    Flaw.REPEATED: N_("{value} is used already. Choose another."),
    Flaw.UNKNOWN_SIDE: N_("{value} is not the id of a side."),
    Flaw.UNKNOWN_UNIT: N_("{value} is not the id of a fighting unit on this side."),
    Flaw.UNKNOWN_LEVEL: N_("{value} is not a level of experience. [experience] can add levels."),
    Flaw.NOBODY_TO_SUPPORT: N_("{value} has no fighting unit to support. Add one."),
    Flaw.UNKNOWN_AREA: N_("{value} is not the id of an area."),
    Flaw.ROAD_TO_ITSELF: N_("{value} is this very area. List only its neighbours."),
    Flaw.NO_BASE: N_("{value} has no base. Write base = {value} in one of the areas."),
    Flaw.NEEDS_MAP: N_("It needs a map. Add [[areas]], or remove this."),
    Flaw.MAP_PHASES: N_("With a map, the phases must include these, in this order: {value}."),
    Flaw.NO_PRODUCTION: N_('One phase must be "production". Add it.'),
    Flaw.WHICH_WAY: N_(
        'Say how these scores are meant: add experience_test = "under" (a test is passed on the'
        ' score or less) or experience_test = "over" (on the score or more).'
    ),
    Flaw.DRY_ON_FOOT: N_("Only a motorised unit can start dry. Add motorised = true."),
    Flaw.UNKNOWN_FIGHTER: N_("{value} is not the id of a fighting unit."),
    Flaw.NEEDS_DECK: N_('A stop card needs a deck. Remove this, or remove deck = "none".'),
}


def refuse(document: TomlFile, problems: Sequence[Problem]) -> UserError:
    """One error for all that is wrong with the file."""
    news = sorted(problems, key=lambda problem: document.line(problem.place))
    faults = [(document.line(p.place), _describe(p, document)) for p in news[:MAX_SHOWN]]
    return document.refusal(faults, more=len(news) > MAX_SHOWN)


def _describe(problem: Problem, document: TomlFile) -> str:
    key = shown(next(step for step in reversed(problem.place) if isinstance(step, str)))
    what = _(WORDING[problem.flaw]).format(value=_quoted(problem.value), key=key, **problem.limits)
    place = _place(problem.place, document.table)
    described = _("{place}: {problem}").format(place=place, problem=what)
    return f"{described} {_hint(problem, document)}".strip()


def _hint(problem: Problem, document: TomlFile) -> str:
    if (
        problem.flaw is Flaw.UNKNOWN_KEY
        and problem.place[1:]
        and problem.value in document.top_keys
    ):
        return _("If it is meant for the whole file, move it above the first [heading].")
    if guess := problem.likely:
        return _('Did you mean "{guess}"?').format(guess=shown(guess))
    if problem.choices:
        choices = [shown(choice) for choice in problem.choices[:MAX_CHOICES]]
        if len(problem.choices) > MAX_CHOICES:
            choices.append("…")
        return _("The choices are: {choices}.").format(choices=", ".join(choices))
    return ""


def _place(place: KeyPath, table: dict[str, Any]) -> str:
    """Like `units[3] "panther", side`. People count from 1."""
    steps: list[str] = []
    held: object = table
    for step in place:
        if isinstance(step, str):
            steps.append(shown(step))
            held = _setting(held, step)
            continue
        held = held[step] if isinstance(held, list) else None
        label = _setting(held, "id") or _setting(held, "name")
        steps[-1] += f"[{step + 1}] {_quoted(label)}" if label else f"[{step + 1}]"
    return ", ".join(steps)


def _setting(table: object, key: str) -> object:
    settings = table.items() if isinstance(table, dict) else ()
    return next((value for name, value in settings if plain_key(name) == plain_key(key)), None)


def _quoted(value: object) -> str:
    match value:
        case str():
            return f'"{shown(value)}"'
        case bool():
            return str(value).lower()
        case list():
            return "[…]"
        case dict():
            return "{…}"
    return shown(str(value))
