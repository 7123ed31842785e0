"""The QR codes by which phones join."""

from functools import partial

from quartermaster.device.game.orders import RevokeLink
from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, Prompt, notice
from quartermaster.device.present.names import card_name
from quartermaster.drivers.signals import Button
from quartermaster.rules.scenario import GM, TABLE


def menu(context: Context) -> Page:
    """The links that this viewer may have: in a campaign, the table's and their own (C5)."""
    if not context.catalogue.link(TABLE):
        return Prompt(_("Phones"), [_("The web page is off. Set web in the config file.")])
    viewer = context.view.viewer
    seats = [GM, *(side.id for side in context.scenario.sides)] if viewer == GM else [viewer]
    seats = [seat for seat in seats if seat != TABLE]
    choices = [
        Choice(card_name(s, context.scenario), open=partial(_qr, s)) for s in (*seats, TABLE)
    ]
    for seat in seats:
        name = card_name(seat, context.scenario)
        done = notice(_("Link revoked"), _("The old link no longer works."))
        choices.append(Choice(_("Revoke: {seat}").format(seat=name), RevokeLink(seat), open=done))
    return Menu(_("Phones"), choices)


def _qr(seat: str, context: Context) -> Page:
    return Prompt(
        card_name(seat, context.scenario),
        [_("Scan to join")],
        qr=context.catalogue.link(seat) or "",
        keys={Button.ROLL: Choice(then=Go.BACK)},
        fleeting=True,
    )
