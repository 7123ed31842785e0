"""Who is short and where each truck is; and from there, a shot, a hit or a loss of any unit."""

from dataclasses import replace
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled.offers import choice, choices
from quartermaster.device.oled.pages import (
    Board,
    Choice,
    Context,
    Fork,
    Go,
    Menu,
    Page,
    Prompt,
    confirm,
    legend,
)
from quartermaster.device.oled.picker import picker
from quartermaster.device.present.battle.sheet import Sheet
from quartermaster.device.present.model import Group, Offer, find
from quartermaster.device.present.names import leading_on
from quartermaster.drivers.signals import Button

HITS = {Button.UP: "one", Button.ROLL: "two", Button.DOWN: "many"}


def board(context: Context) -> Page:
    sheet = Sheet(context.battle)
    keys = {Button.UP: Choice(sheet.mishap, open=_targets)}
    if reaction := find(sheet.reactions, "usual-reaction"):
        keys[Button.ROLL] = choice(reaction)
    elif sheet.doubles:
        keys[Button.ROLL] = Choice(_("A double…"), open=_doubles)
    else:
        keys[Button.ROLL] = Choice(_("Close"), then=Go.BACK)
    return Board(sheet.board, keys)


def _doubles(context: Context) -> Page | None:
    """The last press picks the unit, and one more says that it is the right one."""
    question = Sheet(context.battle).doubles
    return picker(question.title, _confirmed_doubles, context) if question else None


def _confirmed_doubles(context: Context) -> list[Choice]:
    question = Sheet(context.battle).doubles
    return [
        Choice(o.label, open=confirm(o.label, o.detail, Choice(o.verb, o.command, Go.HOME)))
        for o in (question.answers if question else ())
    ]


def _targets(context: Context) -> Page | None:
    def options(now: Context) -> list[Choice]:
        _title, names = Sheet(now.battle).targets
        return [Choice(name, open=partial(_target, unit)) for unit, name in names.items()]

    title, _names = Sheet(context.battle).targets
    return picker(title, options, context)


def _target(unit: str, context: Context) -> Page | None:
    """It asks whether the unit is lost. UP leads to whatever else can befall it."""
    sheet = Sheet(context.battle)
    if not (loss := find(sheet.loss(unit), "destroy")):
        return None
    page = confirm(sheet.name(unit), [sheet.side(unit)], choice(loss))(context)
    others = sheet.short_of_a_loss(unit)
    if not others:
        return page
    assert isinstance(page, Prompt)
    first, *rest = _mishaps(unit, context)
    if rest:
        label = leading_on(", ".join(row.label.rstrip("…") for row in (first, *rest)))
        first = Choice(label, open=lambda now: Menu(sheet.name(unit), _mishaps(unit, now)))
    up = {Button.UP: first}
    text = (sheet.status(unit) or [sheet.side(unit)])[:1]
    return replace(page, text=text, keys={**up, **page.keys}, legend=legend(up))


def _mishaps(unit: str, context: Context) -> list[Choice]:
    others = Sheet(context.battle).short_of_a_loss(unit)
    hits = find(others, "hits")
    rows = choices(lambda now: [item for item in others if item is not hits], context, Go.HOME)
    if isinstance(hits, Group):
        rows.insert(0, Choice(leading_on(hits.title), open=partial(_hits, unit)))
    return rows


def _hits(unit: str, context: Context) -> Page | None:
    sheet = Sheet(context.battle)
    hits = find(sheet.short_of_a_loss(unit), "hits")
    if not isinstance(hits, Group):
        return None
    found = {button: find(hits.items(), id_) for button, id_ in HITS.items()}
    keys = {}
    for button, offer in found.items():
        if isinstance(offer, Offer):
            of_unit = choice(replace(offer, label=sheet.name(unit)))  # for the title of a dial
            keys[button] = replace(of_unit, label=choice(offer).label)
    return Fork(sheet.name(unit), keys)
