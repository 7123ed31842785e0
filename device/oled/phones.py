"""The QR codes by which phones join."""

from functools import partial

from quartermaster.device.game.orders import Hotspot, RevokeLink, SwitchHotspot
from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, Prompt, notice
from quartermaster.device.present.names import card_name, revoked_by_phone
from quartermaster.drivers.signals import Button
from quartermaster.rules.scenario import GM, TABLE


def menu(context: Context) -> Page:
    """The links that this viewer may have: in a campaign, the table's and their own (C5)."""
    if not context.catalogue.link(TABLE):
        return Prompt(_("Phones"), [_("The web page is off. Set web in the config file.")])
    viewer = context.view.viewer
    seats = [GM, *(side.id for side in context.scenario.sides)] if viewer == GM else [viewer]
    seats = [seat for seat in seats if seat != TABLE]
    choices = [_link(seat, context) for seat in (*seats, TABLE)]
    for seat in seats:
        name = card_name(seat, context.scenario)
        done = notice(_("Link revoked"), _("The old link no longer works."))
        choices.append(Choice(_("Revoke: {seat}").format(seat=name), RevokeLink(seat), open=done))
    hotspot = context.catalogue.hotspot
    return Menu(_("Phones"), [*_wifi(hotspot), *choices] if hotspot else choices)


def _link(seat: str, context: Context) -> Choice:
    name = card_name(seat, context.scenario)
    warning = [revoked_by_phone(name)] * (seat in context.cards.by_phone)
    return Choice(name, open=partial(_qr, seat), detail=warning)


def _wifi(hotspot: Hotspot) -> list[Choice]:
    join = partial(_join, hotspot)
    if not hotspot.on:
        return [Choice(_("Switch Wi-Fi on"), SwitchHotspot(True), open=join)]
    return [
        Choice(_("Join the Wi-Fi"), open=join),
        Choice(_("Switch Wi-Fi off"), SwitchHotspot(False), Go.BACK),
    ]


def _join(hotspot: Hotspot, context: Context) -> Page:
    name, passphrase = hotspot.network()
    code = f"WIFI:T:WPA;S:{name};P:{passphrase};;"
    return _code(name, [_("Password:"), passphrase], code)


def _qr(seat: str, context: Context) -> Page:
    name = card_name(seat, context.scenario)
    return _code(name, [_("Scan to join")], context.catalogue.link(seat) or "")


def _code(title: str, text: list[str], code: str) -> Page:
    return Prompt(title, text, qr=code, keys={Button.ROLL: Choice(then=Go.BACK)}, fleeting=True)
