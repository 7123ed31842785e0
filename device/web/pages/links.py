"""Links to hand out. Each is folded away, so that showing one to a player shows no other."""

from typing import NamedTuple

from quartermaster.device.html import Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present.names import revoked_by_phone
from quartermaster.device.web.pages import controls, frame
from quartermaster.rules.scenario import TABLE


class Invitation(NamedTuple):
    seat: str
    name: str
    link: str
    doubted: bool  # a phone revoked the last one, and so has this one


def page(invitations: list[Invitation]) -> Html:
    advice = _("Whoever has a seat's link can see and do all that the seat can.")
    seats = frame.panel("links", _("Scan to join"), h("p.hint", advice), map(_seat, invitations))
    return frame.subpage(_("Links for phones"), seats)


def how_to_join(may_watch: bool) -> Html:
    """Where a phone comes once it has put on the box a campaign that is not its own."""
    steps = [
        _("A campaign's links are secret, so this phone has not been given one."),
        _("At the box, each player taps their card and chooses Phones to see their own."),
        _("Links that were handed out earlier work again."),
        _("Whoever runs the machine can also list them with: quartermaster links"),
    ]
    watch = h("a.button", _("Watch the table"), href="/") if may_watch else None
    panel = h("section.panel", (h("p", step) for step in steps))
    return frame.sheet("subpage", _("How to join"), frame.PRODUCT, panel, aside=watch)


def _seat(invitation: Invitation) -> Html:
    import segno  # slow to import, and most evenings nobody opens this page

    seat, name, link, doubted = invitation
    code = segno.make_qr(link).svg_data_uri(light="white")
    revoke = controls.ask(
        f"revoke-{seat}",
        _("Revoke…"),
        h("p", _("The old link stops working on every phone, and a new one takes its place.")),
        controls.post(
            "api/revoke", _("Revoke: {seat}").format(seat=name), {"seat": seat}, "danger"
        ),
    )
    return h(
        "details.fold.invitation",
        h("summary", name),
        frame.lines("warnings", [revoked_by_phone(name) if doubted else None]),
        h("img.qr", src=code, alt=_("Scan to join")) if link.startswith("http") else None,
        h("p", h("a", link, href=link)),
        None if seat == TABLE else h("div.choices", revoke),
        name="invitation",
    )
