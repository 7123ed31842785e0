"""The GM's commonest entries, by thirds: a unit or a side's points, and then what of it."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from quartermaster.device.i18n import _
from quartermaster.device.oled.campaign import briefing, marker
from quartermaster.device.oled.offers import choice, choices, menu
from quartermaster.device.oled.pages import Choice, Context, Fork, Go, Menu, Page
from quartermaster.device.oled.picker import picker
from quartermaster.device.present.campaign import labels, news, offers
from quartermaster.device.present.model import Offer
from quartermaster.device.present.names import about
from quartermaster.drivers.signals import Button
from quartermaster.rules import commands as cmd
from quartermaster.rules.views import CampaignView

FEW = 9  # as many as two presses can tell apart


def first_step(context: Context, title: str = "") -> Page | None:
    """The GM's first page. UP and DOWN each have half of the sides, so usually one."""
    view = context.campaign
    if view.over:
        return None
    sides, half = list(view.side_names), ceil(len(view.side_names) / 2)
    up, down = (_sides(some, view) for some in (sides[:half], sides[half:]))
    rest = Choice(_("Turn, menu…") + briefing.count(context), open=marker.for_gm)
    return Fork(title or marker.title(view), {Button.UP: up, Button.ROLL: rest, Button.DOWN: down})


def _recorded(context: Context) -> Page | None:
    """The next entry starts from here, under the name of the last."""
    view = context.campaign
    entry = view.own_undo or view.undo
    return first_step(context, labels.describe(entry, view) if entry else "")


def _sides(sides: Sequence[str], view: CampaignView) -> Choice:
    label = ", ".join(view.side_names[side] for side in sides)
    return Choice(label, open=partial(picker, label, partial(_subjects, sides)))


def _subjects(sides: Sequence[str], context: Context) -> list[Choice]:
    view = context.campaign
    subjects = [
        Choice(unit.name, open=partial(_unit, id_))
        for id_, unit in view.units.items()
        if unit.side in sides and not unit.destroyed
    ]
    for side in sides:
        label = about(_("Points"), view.side_names[side]) if len(sides) > 1 else _("Points")
        subjects.append(Choice(label, open=partial(_points, side)))
    return subjects


def _unit(id_: str, context: Context) -> Page | None:
    view = context.campaign
    if id_ not in view.units:
        return None
    unit = view.units[id_]
    match offers.for_unit(id_, view):
        case [
            Offer(command=cmd.SetMorale()) as morale,
            Offer() as isolate,
            Offer() as lose,
            *_others,
        ]:
            title = about(unit.name, _("Morale {morale}").format(morale=unit.morale))
            keys = {
                Button.UP: choice(isolate, open=_recorded),
                Button.ROLL: choice(lose, open=_recorded),
                Button.DOWN: Choice(_("More…"), open=partial(_whole_unit, id_)),
            }
            rest = Choice(_("Isolation, loss…"), open=lambda context: Fork(unit.name, keys))
            low, high = (
                _numbers(_("Morale") + f" {some[0]}–{some[-1]}", title, morale, some)
                for some in (offers.MORALES[:5], offers.MORALES[5:])
            )
            return Fork(title, {Button.UP: low, Button.ROLL: rest, Button.DOWN: high})
    return _whole_unit(id_, context)


def _whole_unit(id_: str, context: Context) -> Page | None:
    if id_ not in context.campaign.units:
        return None
    rows = choices(lambda now: offers.for_unit(id_, now.campaign), context, Go.BACK)
    return Menu(context.campaign.units[id_].name, rows)


def _points(side: str, context: Context) -> Page:
    view = context.campaign
    title = about(view.side_names[side], news.points(view.sides[side]))
    every = menu(title, lambda now: offers.purse(side, now.campaign), Go.BACK)
    keys = {Button.ROLL: Choice(_("More…"), open=every)}
    for offer in offers.points(side, view):
        if isinstance(offer.command, cmd.AddPoints) and (values := offer.fields[0].values):
            few = values[:FEW]
            label = f"{offer.verb} {few[0]}–{few[-1]}"
            keys[Button.DOWN if offer.command.spent else Button.UP] = _numbers(
                label, about(view.side_names[side], offer.label), offer, few
            )
    return Fork(title, keys)


def _numbers(label: str, title: str, offer: Offer, values: range) -> Choice:
    [field] = offer.fields
    each = [Choice(str(n), offer.given({field.name: n}), Go.HOME, _recorded) for n in values]
    return Choice(label, open=partial(picker, title, lambda context: each))
