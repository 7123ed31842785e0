"""What a general's or the GM's card opens."""

from dataclasses import replace
from functools import partial

from quartermaster.device.game.orders import OpenSeat
from quartermaster.device.i18n import _
from quartermaster.device.oled import enrolment, phones
from quartermaster.device.oled.campaign import briefing, entries, marching, truce
from quartermaster.device.oled.campaign.seat import sheet_of
from quartermaster.device.oled.offers import choice, choices, in_place, menu
from quartermaster.device.oled.pages import Choice, Context, Fork, Go, Menu, Page
from quartermaster.device.present import kinds
from quartermaster.device.present.campaign.sheet import Sheet
from quartermaster.device.present.model import Group, Offer, find
from quartermaster.drivers.signals import Button

# Where the dialog goes once something under that row is done. By default it goes one page back.
THEN = {"battles": Go.HOME, "end": Go.CLOSE, "concede": Go.CLOSE}


def tapped(seat: str, context: Context) -> Choice:
    if not context.cards.sealed and enrolment.missing(context):  # later, nobody could consent
        return Choice(then=Go.CLOSE, open=enrolment.before_play(context))
    if seat == context.view.viewer:
        return Choice(then=Go.CLOSE)
    return Choice(do=OpenSeat(), then=Go.CLOSE, seat=seat, open=greeting)


def greeting(context: Context) -> Page | None:
    sheet = sheet_of(context)
    if sheet.ending:
        return briefing.of_turn(context)
    if not sheet.is_gm:
        return truce.question(context)
    if sheet.has_to_settle:
        return menu(_("Battles"), lambda now: sheet_of(now).battle_menu(), Go.HOME)(context)
    return entries.first_step(context)


def home(context: Context) -> Page:
    """Every row is there whatever the game's state, so the same presses reach the same one."""
    sheet = sheet_of(context)
    rows = [_row(item, sheet, context) for item in sheet.menu]
    rows.append(Choice(_("News…"), open=briefing.of_turn))
    if sheet.is_gm:
        rows.insert(0, Choice(_("Turn, entries…"), open=entries.first_step))
        rows.append(in_place(_("Undo my entry"), next(map(choice, sheet.take_back), None)))
    undo = kinds.undo(sheet.view)
    rows += [
        in_place(_("Undo"), choice(undo) if undo else None),
        Choice(_("Phones…"), open=phones.menu),
        Choice(_("Close"), then=Go.CLOSE, detail=sheet.replacements(context.cards.replaced)),
    ]
    return Menu(sheet.title, rows)


def _row(item: Group | Offer, sheet: Sheet, context: Context) -> Choice:
    if isinstance(item, Offer):
        return choice(item, Go.CLOSE if item.confirm else Go.STAY)
    [row] = choices(partial(_afresh, item, context), context, THEN.get(item.id, Go.BACK))
    if item.id == "truce":
        return replace(row, open=truce.question)  # T5: not by a dial, which can be heard
    if item.id == "concede" and not sheet.is_gm:
        return replace(row, open=_giving_up)
    if item.id == "march" and sheet.marchers:
        return replace(row, open=marching.which_unit)
    return row


def _giving_up(context: Context) -> Page | None:
    """It is final, so neither ROLL in haste nor DOWN to scroll leads there: only UP does."""
    group = find(sheet_of(context).menu, "concede")
    for offer in group.items() if isinstance(group, Group) else ():
        if isinstance(offer, Offer):
            return Fork(offer.verb, {Button.UP: choice(offer, Go.CLOSE)})
    return None


def _afresh(group: Group, made_in: Context, context: Context) -> list[Group | Offer]:
    if context is made_in:
        return [group]
    return [item for item in sheet_of(context).menu if item.id == group.id]
