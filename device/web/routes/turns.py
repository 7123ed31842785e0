"""A campaign's past turns. Anyone who may see the table may read their bulletins."""

from functools import partial

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from quartermaster.device.game.game import Game
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign.bulletin import bulletin
from quartermaster.device.web import replies
from quartermaster.device.web.access import Caller, DaemonClient, Refused, no_such_page
from quartermaster.device.web.pages import turns
from quartermaster.device.web.routing import Route, Who
from quartermaster.rules.views import CampaignView, View


class Turns:
    def __init__(self, client: DaemonClient) -> None:
        self._client = client

    def routes(self) -> list[Route]:
        return [
            Route(Who.WATCHERS, "GET", "/turns", self.page),
            Route(Who.WATCHERS, "GET", "/bulletin.txt", self.text),
        ]

    async def page(self, request: Request, caller: Caller) -> Response:
        return replies.page(turns.page(await self._view(caller)))

    async def text(self, request: Request, caller: Caller) -> Response:
        view = await self._view(caller)
        played = {str(turn): turn for turn in range(1, view.turn + 1)}
        if (turn := played.get(request.query_params.get("turn", str(view.turn)))) is None:
            message = _("The turn must be from 1 to {turn}.").format(turn=view.turn)
            raise Refused(404, message)
        return PlainTextResponse(bulletin(turn, view) + "\n")

    async def _view(self, caller: Caller) -> CampaignView:
        view = await self._client.ask_as(caller, partial(self._look, caller.seat))
        if not isinstance(view, CampaignView):
            raise no_such_page()
        return view

    def _look(self, seat: str, game: Game) -> View:
        """In the daemon's thread."""
        self._client.open_seat(game.whole, seat)
        return game.whole.view(seat)
