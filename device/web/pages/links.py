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
        frame.lines("warnings", [revoked_by_phone(name)] * doubted),
        h("img.qr", src=code, alt=_("Scan to join")),
        h("p", h("a", link, href=link)),
        None if seat == TABLE else h("div.choices", revoke),
        name="invitation",
    )
