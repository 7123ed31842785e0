"""Moving the turn marker. DOWN ends the turn, UP goes the other way, and ROLL does neither."""

from dataclasses import replace
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled.campaign import briefing
from quartermaster.device.oled.campaign.seat import sheet_of
from quartermaster.device.oled.pages import Choice, Context, Fork, Go, Page, confirm
from quartermaster.device.present.model import Offer
from quartermaster.drivers.signals import Button

BUTTONS = {
    "next-phase": Button.UP,
    "run-truce": Button.UP,
    "end-turn": Button.DOWN,
    "ready-phase": Button.UP,
    "ready-truce": Button.UP,
    "ready-turn": Button.DOWN,
}


def for_general(context: Context) -> Page | None:
    """Without a GM. This page is itself the question that those offers ask."""
    offered = {BUTTONS[offer.id]: offer for offer in sheet_of(context).readiness}
    if not offered:
        return None
    keys = {key: Choice(offer.label, offer.command, Go.CLOSE) for key, offer in offered.items()}
    gravest = offered.get(Button.DOWN) or offered[Button.UP]
    return Fork(gravest.confirm[-1], keys | {Button.ROLL: Choice(_("Not now"), then=Go.BACK)})


def for_gm(context: Context) -> Page | None:
    sheet = sheet_of(context)
    keys = {BUTTONS[offer.id]: _move(offer, sheet.view.turn) for offer in sheet.moves}
    rest = Choice(_("Menu…") + briefing.count(context), then=Go.HOME)
    return Fork(sheet.title, keys | {Button.ROLL: rest}) if keys else None


def _move(offer: Offer, turn: int) -> Choice:
    move = Choice(offer.label, offer.command, open=partial(_once_it_ends, turn))
    if not offer.confirm:
        return move
    sure = replace(move, label=offer.verb, then=Go.BACK)
    return Choice(offer.label, open=confirm(offer.label, offer.confirm, sure))


def _once_it_ends(turn: int, context: Context) -> Page | None:
    """With news or without: a press more would tell the room that a truce was blocked (T4)."""
    view = context.view
    return briefing.of_turn(context) if view.over or view.turn != turn else None
