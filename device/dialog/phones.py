"""The QR codes by which phones join."""

from functools import partial

from quartermaster.device.dialog.pages import Choice, Desk, Go, Menu, Page, Prompt, notice
from quartermaster.device.game.orders import RevokeLink
from quartermaster.device.words import _
from quartermaster.device.words.names import card_name
from quartermaster.drivers.signals import Button
from quartermaster.rules.scenario import GM, TABLE


def menu(desk: Desk) -> Page:
    """The links that this viewer may have: in a campaign, the table's and their own (C5)."""
    if not desk.catalogue.link(TABLE):
        return Prompt(_("Phones"), [_("The web page is off. Set web in the config file.")])
    viewer = desk.view.viewer
    seats = [GM, *(side.id for side in desk.scenario.sides)] if viewer == GM else [viewer]
    seats = [seat for seat in seats if seat != TABLE]
    choices = [Choice(card_name(s, desk.scenario), open=partial(_qr, s)) for s in (*seats, TABLE)]
    for seat in seats:
        name = card_name(seat, desk.scenario)
        done = notice(_("Link revoked"), _("The old link no longer works."))
        choices.append(Choice(_("Revoke: {seat}").format(seat=name), RevokeLink(seat), open=done))
    return Menu(_("Phones"), choices)


def _qr(seat: str, desk: Desk) -> Page:
    return Prompt(
        card_name(seat, desk.scenario),
        [_("Scan to join")],
        qr=desk.catalogue.link(seat) or "",
        keys={Button.ROLL: Choice(then=Go.BACK)},
        fleeting=True,
    )
