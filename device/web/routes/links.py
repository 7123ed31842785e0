"""The seats' links: the GM has them all, and a side its own. A campaign's are its battles' too."""

from functools import partial

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from quartermaster.device.daemon import short_links
from quartermaster.device.errors import UserError
from quartermaster.device.game import custody
from quartermaster.device.game.game import Game
from quartermaster.device.game.orders import RevokeLink
from quartermaster.device.i18n import _
from quartermaster.device.present.names import card_name
from quartermaster.device.web import replies
from quartermaster.device.web.access import Caller, DaemonClient, Refused
from quartermaster.device.web.pages import links
from quartermaster.device.web.pages.links import Invitation
from quartermaster.device.web.routing import Route, Who
from quartermaster.rules.scenario import TABLE


class Revocation(Struct):
    seat: str


class Links:
    def __init__(self, client: DaemonClient) -> None:
        self._client = client

    def routes(self) -> list[Route]:
        return [
            Route(Who.SEATS, "GET", "/links", self.page),
            Route(Who.SEATS, "POST", "/api/revoke", self.revoke),
            Route(Who.ANYONE, "GET", f"{short_links.PREFIX}*", self.short),
        ]

    async def short(self, request: Request, caller: Caller) -> Response:
        follow = self._client.daemon.session.short_links.follow
        if path := await self._client.ask(partial(follow, request.scope["path"])):
            return RedirectResponse(f"{path}/", 303)
        message = _(
            "That address is mistyped, or the box showed it more than {n} minutes ago."
            " The box shows a new one under Phones."
        )
        raise Refused(403, message.format(n=short_links.MINUTES))

    async def page(self, request: Request, caller: Caller) -> Response:
        invitations = await self._client.ask_as(caller, partial(self._invitations, caller))
        return replies.page(links.page(invitations))

    async def revoke(self, request: Request, caller: Caller) -> Response:
        seat = (await replies.read(request, Revocation)).seat
        own = await self._client.ask_as(caller, partial(self._revoke, caller, seat))
        return replies.done(go=f"{own}/battle/links" if caller.in_battle else f"{own}/links")

    # The rest runs in the daemon's thread.

    def _invitations(self, caller: Caller, game: Game) -> list[Invitation]:
        whole, address = game.whole, self._client.daemon.session.address or ""
        doubted = whole.cards.notices(caller.seat, on_phone=True).by_phone
        seats = custody.seats_of(whole, caller.seat)
        return [
            Invitation(
                seat, card_name(seat, whole.scenario), whole.link(address, seat), seat in doubted
            )
            for seat in ([*seats, TABLE] if caller.may_watch else seats)
        ]

    def _revoke(self, caller: Caller, seat: str, game: Game) -> str:
        """Gives the caller's own link, which is new if they revoked it."""
        if seat not in custody.seats_of(game.whole, caller.seat):
            raise Refused(403, _("That is not yours to do."))
        order = RevokeLink(seat, by_phone=seat == caller.seat)
        if message := self._client.daemon.obey(game, order, caller.seat).message:
            raise UserError(message)
        return game.link("", caller.seat)
