"""M2: a unit and then an area, each by thirds. One step is a whole order, and more can follow."""

from collections.abc import Iterable
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled.campaign.seat import sheet_of
from quartermaster.device.oled.pages import Choice, Context, Fork, Go, Page, Prompt, legend
from quartermaster.device.oled.picker import picker
from quartermaster.device.present.campaign.sheet import Marcher
from quartermaster.device.present.model import Group, Item, Offer, find
from quartermaster.device.present.names import about, leading_on
from quartermaster.drivers.signals import Button


def which_unit(context: Context) -> Page | None:
    def units(now: Context) -> list[Choice]:
        marchers = sheet_of(now).marchers
        return [Choice(unit.name, open=partial(_first_step, unit.id)) for unit in marchers]

    return picker(_("Which unit?"), units, context)


def _first_step(id_: str, context: Context) -> Page | None:
    if (unit := _marcher(id_, context)) is None:
        return None
    return _which_area(
        id_, about(unit.name, unit.whereabouts), sheet_of(context).orders(id_), context
    )


def _further(id_: str, context: Context) -> Page | None:
    unit = _marcher(id_, context)
    further = find(sheet_of(context).orders(id_), "further") if unit else None
    if not (unit and isinstance(further, Group)):
        return None
    return _which_area(id_, about(unit.name, further.title), further.items(), context)


def _which_area(id_: str, title: str, items: Iterable[Item], context: Context) -> Page | None:
    steps = [
        Choice(offer.label, offer.command, Go.HOME, partial(_noted, id_))
        for offer in items
        if isinstance(offer, Offer) and offer.id != "stay"
    ]
    return picker(title, lambda now: steps, context, harmless=True)


def _noted(id_: str, context: Context) -> Page | None:
    """DOWN reads on, so UP has all that is left: a further step, or none at all."""
    if (unit := _marcher(id_, context)) is None:
        return None
    keys = {Button.UP: Choice(_("Further, or stay…"), open=partial(_second_thoughts, id_))}
    ok = Choice(_("OK"), then=Go.HOME)
    return Prompt(unit.name, [unit.order, *unit.warnings], ok, legend=legend(keys), keys=keys)


def _second_thoughts(id_: str, context: Context) -> Page | None:
    if (unit := _marcher(id_, context)) is None:
        return None
    keys = {Button.DOWN: Choice(unit.stay.label, unit.stay.command, Go.HOME, partial(_noted, id_))}
    if isinstance(further := find(sheet_of(context).orders(id_), "further"), Group):
        keys[Button.UP] = Choice(leading_on(further.title), open=partial(_further, id_))
    return Fork(unit.name, keys)


def _marcher(id_: str, context: Context) -> Marcher | None:
    return next((unit for unit in sheet_of(context).marchers if unit.id == id_), None)
