"""Moving the turn marker. DOWN ends the turn, UP goes the other way, and ROLL does neither."""

from dataclasses import replace
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled.campaign import briefing
from quartermaster.device.oled.pages import Choice, Context, Fork, Go, Page, confirm
from quartermaster.device.present.campaign import news, offers
from quartermaster.device.present.model import Offer
from quartermaster.device.present.names import about, turn_name
from quartermaster.drivers.signals import Button
from quartermaster.rules.views import CampaignView


def title(view: CampaignView) -> str:
    now = _("Game over") if view.over else news.marker(view)
    return about(turn_name(view.turn, view.last_turn), now)


def for_general(context: Context) -> Page | None:
    """Without a GM. This page is itself the question that those offers ask."""
    if not (offered := offers.readiness(context.campaign)):
        return None
    turn, other = (Choice(offer.label, offer.command, Go.CLOSE) for offer in offered)
    keys = {Button.UP: other, Button.ROLL: Choice(_("Not now"), then=Go.BACK), Button.DOWN: turn}
    return Fork(offered[0].confirm[-1], keys)


def for_gm(context: Context) -> Page | None:
    view = context.campaign
    if not (moves := [_move(offer, view.turn) for offer in offers.marker(view)]):
        return None
    other, turn = moves[::-1] if view.truce else moves
    rest = Choice(_("Menu…") + briefing.count(context), then=Go.HOME)
    return Fork(title(view), {Button.UP: other, Button.ROLL: rest, Button.DOWN: turn})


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
