"""The GM's commonest entries, by thirds: a unit or a side's points, and then what of it."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import ceil

from quartermaster.device.i18n import _
from quartermaster.device.oled.campaign import briefing, marker
from quartermaster.device.oled.campaign.seat import sheet_of
from quartermaster.device.oled.offers import choice, choices, menu
from quartermaster.device.oled.pages import Choice, Context, Fork, Go, Menu, Page
from quartermaster.device.oled.picker import picker
from quartermaster.device.present.model import Item, Offer, find
from quartermaster.device.present.names import about
from quartermaster.drivers.signals import Button

FEW = 9  # as many as two presses can tell apart
LOW_MORALE = 5  # UP leads to the values below it, and DOWN to the rest
OF_A_UNIT = {Button.UP: "isolate", Button.ROLL: "destroy"}
OF_POINTS = {Button.UP: "gain", Button.DOWN: "spend"}


def first_step(context: Context, title: str = "") -> Page | None:
    """The GM's first page. UP and DOWN each have half of the sides, so usually one."""
    sheet = sheet_of(context)
    if sheet.ending:
        return None
    names = sheet.view.side_names
    sides, half = list(names), ceil(len(names) / 2)
    up, down = _sides(sides[:half], names), _sides(sides[half:], names)
    rest = Choice(_("Turn, menu…") + briefing.count(context), open=marker.for_gm)
    return Fork(title or sheet.title, {Button.UP: up, Button.ROLL: rest, Button.DOWN: down})


def _recorded(context: Context) -> Page | None:
    """The next entry starts from here, under the name of the last."""
    return first_step(context, sheet_of(context).last_entry)


def _sides(sides: Sequence[str], names: Mapping[str, str]) -> Choice:
    label = ", ".join(names[side] for side in sides)
    return Choice(label, open=partial(picker, label, partial(_subjects, sides)))


def _subjects(sides: Sequence[str], context: Context) -> list[Choice]:
    sheet, subjects = sheet_of(context), []
    for side in sides:
        units = sheet.survivors(side)
        subjects += [Choice(name, open=partial(_unit, id_)) for id_, name in units.items()]
        label = about(_("Points"), sheet.view.side_names[side]) if len(sides) > 1 else _("Points")
        subjects.append(Choice(label, open=partial(_points, side)))
    return subjects


def _unit(id_: str, context: Context) -> Page | None:
    if (unit := sheet_of(context).unit(id_)) is None:
        return None
    items, name = _items(id_, context), unit.row.name
    morale = find(items, "set-morale")
    if not isinstance(morale, Offer):
        return _whole_unit(id_, context)
    keys = {key: choice(offer, open=_recorded) for key, offer in _found(items, OF_A_UNIT).items()}
    keys[Button.DOWN] = Choice(_("More…"), open=partial(_whole_unit, id_))
    rest = Choice(_("Isolation, loss…"), open=lambda context: Fork(name, keys))
    title = about(name, _("Morale {morale}").format(morale=unit.morale))
    values = _values(morale)
    low = _numbers(_("Morale"), title, morale, values[:LOW_MORALE])
    high = _numbers(_("Morale"), title, morale, values[LOW_MORALE:])
    return Fork(title, {Button.UP: low, Button.ROLL: rest, Button.DOWN: high})


def _whole_unit(id_: str, context: Context) -> Page | None:
    unit = sheet_of(context).unit(id_)
    return Menu(unit.row.name, choices(partial(_items, id_), context, Go.BACK)) if unit else None


def _items(id_: str, context: Context) -> Sequence[Item]:
    unit = sheet_of(context).unit(id_)
    return unit.row.items() if unit and unit.row.items else ()


def _points(side: str, context: Context) -> Page:
    sheet = sheet_of(context)
    purse = sheet.purse(side)
    every = menu(purse.title, lambda now: sheet_of(now).purse(side).items(), Go.BACK)
    keys = {Button.ROLL: Choice(_("More…"), open=every)}
    for key, offer in _found(purse.items(), OF_POINTS).items():
        title = about(sheet.view.side_names[side], offer.label)
        keys[key] = _numbers(offer.verb, title, offer, _values(offer)[:FEW])
    return Fork(purse.title, keys)


def _found(items: Sequence[Item], ids: Mapping[Button, str]) -> dict[Button, Offer]:
    """A button whose offer is not there does nothing."""
    found = {button: find(items, id_) for button, id_ in ids.items()}
    return {button: offer for button, offer in found.items() if isinstance(offer, Offer)}


def _values(offer: Offer) -> range:
    [field] = offer.fields
    return field.values or range(0)


def _numbers(words: str, title: str, offer: Offer, values: range) -> Choice:
    [field] = offer.fields
    each = [Choice(str(n), offer.given({field.name: n}), Go.HOME, _recorded) for n in values]
    label = f"{words} {values[0]}–{values[-1]}"
    return Choice(label, open=partial(picker, title, lambda context: each))
