"""The codes by which phones join, with a camera or without."""

from functools import partial

from quartermaster.device.game.orders import Hotspot, RevokeLink, SwitchHotspot
from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, Prompt, confirm, notice
from quartermaster.device.present.hardware import staying_on_wifi
from quartermaster.device.present.names import card_name, revoked_by_phone
from quartermaster.drivers.signals import Button
from quartermaster.rules.scenario import TABLE


def menu(context: Context) -> Page:
    """The links that this viewer may have: in a campaign, the table's and their own (C5)."""
    address, hotspot = context.catalogue.address, context.catalogue.hotspot
    if address is None:
        return Prompt(_("Phones"), [_("The web page is off. Set web in the config file.")])
    seats = context.catalogue.seats(context.view.viewer)
    choices = [_link(seat, context) for seat in (*seats, TABLE)]
    choices += (_revoke(seat, context) for seat in seats)
    if not seats:
        choices.append(Choice(_("For your own link, tap your card first.")))
    if hotspot:
        choices.insert(0, _wifi(hotspot))
        if hotspot.on:
            choices.append(Choice(_("Switch Wi-Fi off"), SwitchHotspot(False), Go.BACK))
    return Menu(_("Phones"), choices)


def _link(seat: str, context: Context) -> Choice:
    name = card_name(seat, context.scenario)
    warning = [revoked_by_phone(name)] if seat in context.cards.by_phone else []
    return Choice(name, open=partial(_qr, seat), detail=warning)


def _revoke(seat: str, context: Context) -> Choice:
    label = _("Revoke: {seat}").format(seat=card_name(seat, context.scenario))
    done = notice(_("Link revoked"), _("The old link no longer works."))
    revoke = Choice(_("Revoke"), RevokeLink(seat), Go.BACK, done)
    return Choice(label, open=confirm(label, [_("Its phones will need the new link.")], revoke))


def _wifi(hotspot: Hotspot) -> Choice:
    join = partial(_join, hotspot)
    if hotspot.lack:
        return Choice(_("No Wi-Fi: why?"), open=notice(_("Wi-Fi"), hotspot.lack))
    if hotspot.on:
        return Choice(_("Join the Wi-Fi"), open=join)
    return Choice(_("Switch Wi-Fi on"), SwitchHotspot(True), open=join)


def _join(hotspot: Hotspot, context: Context) -> Page:
    name, passphrase = hotspot.network()
    code = f"WIFI:T:WPA;S:{name};P:{passphrase};;"
    onward = Choice(then=Go.BACK, open=notice(_("Android phones"), staying_on_wifi()))
    return _code(name, [_("Password:"), passphrase, _("Then ROLL")], code, onward)


def _qr(seat: str, context: Context) -> Page | None:
    """The page turns into the code as soon as the box has an address."""
    name, address = card_name(seat, context.scenario), context.catalogue.address
    if not address:
        return notice(name, _no_network(context.catalogue.hotspot))(context)
    path = context.catalogue.path(seat)
    typed = filter(None, [address.removeprefix("http://"), path.rstrip("/")])
    return _code(name, [_("Scan, or type:"), *typed], address + path, Choice(then=Go.BACK))


def _no_network(hotspot: Hotspot | None) -> str:
    if hotspot is None:
        return _("The box is on no network, so no phone can reach it.")
    if hotspot.lack:
        return hotspot.lack
    return _("The Wi-Fi is starting…") if hotspot.on else _("Switch the Wi-Fi on first.")


def _code(title: str, text: list[str], code: str, onward: Choice) -> Page:
    return Prompt(title, text, qr=code, keys={Button.ROLL: onward}, fleeting=True)
