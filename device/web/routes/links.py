"""The seats' links: the GM has them all, and a side its own."""

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quartermaster.device.daemon.box import link
from quartermaster.device.errors import UserError
from quartermaster.device.game.orders import RevokeLink
from quartermaster.device.i18n import _
from quartermaster.device.present.names import card_name
from quartermaster.device.web import replies
from quartermaster.device.web.access import Caller, DaemonClient, Refused
from quartermaster.device.web.pages import links
from quartermaster.device.web.pages.links import Invitation
from quartermaster.device.web.replies import caller_of
from quartermaster.rules.scenario import GM, TABLE


class Revocation(Struct):
    seat: str


class Links:
    def __init__(self, client: DaemonClient) -> None:
        self._client = client
        self._box = client.box

    def routes(self) -> list[Route]:
        return [Route("/links", self.page), Route("/api/revoke", self.revoke, methods=["POST"])]

    async def page(self, request: Request) -> Response:
        caller = caller_of(request)
        caller.require_seat()
        invitations = await self._client.ask_as(caller, lambda: self._invitations(caller))
        invitations = [i for i in invitations if i.seat != TABLE or replies.table_is_open(request)]
        return replies.page(links.page(invitations))

    async def revoke(self, request: Request) -> Response:
        caller = caller_of(request)
        caller.require_seat()
        seat = (await replies.read(request, Revocation)).seat
        own = await self._client.ask_as(caller, lambda: self._revoke(caller, seat))
        return replies.done(go=f"{own}/links")

    # The rest runs in the daemon's thread.

    def _seats(self, caller: Caller) -> list[str]:
        return self._box.game.seats if caller.seat == GM else [caller.seat]

    def _invitations(self, caller: Caller) -> list[Invitation]:
        scenario = self._box.game.scenario
        doubted = self._box.game.cards.notices(caller.seat, on_phone=True).by_phone
        return [
            Invitation(seat, card_name(seat, scenario), self._box.link(seat) or "", seat in doubted)
            for seat in (*self._seats(caller), TABLE)
        ]

    def _revoke(self, caller: Caller, seat: str) -> str:
        """Gives the caller's own link, which is new if they revoked it."""
        if seat not in self._seats(caller):
            raise Refused(403, _("That is not yours to do."))
        order = RevokeLink(seat, by_phone=seat == caller.seat)
        if message := self._client.daemon.act(order, caller.seat).message:
            raise UserError(message)
        return link("", self._box.game, caller.seat)
