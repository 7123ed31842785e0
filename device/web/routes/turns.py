"""A campaign's past turns. Anyone who may see the table may read their bulletins."""

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from quartermaster.device.i18n import _
from quartermaster.device.present.campaign.bulletin import bulletin
from quartermaster.device.web import replies
from quartermaster.device.web.access import DaemonClient, Refused
from quartermaster.device.web.pages import turns
from quartermaster.device.web.replies import caller_of
from quartermaster.rules.scenario import TABLE
from quartermaster.rules.views import CampaignView, View


class Turns:
    def __init__(self, client: DaemonClient) -> None:
        self._client = client

    def routes(self) -> list[Route]:
        return [Route("/turns", self.page), Route("/bulletin.txt", self.text)]

    async def page(self, request: Request) -> Response:
        return replies.page(turns.page(await self._view(request)))

    async def text(self, request: Request) -> Response:
        view = await self._view(request)
        played = {str(turn): turn for turn in range(1, view.turn + 1)}
        if (turn := played.get(request.query_params.get("turn", str(view.turn)))) is None:
            message = _("The turn must be from 1 to {turn}.").format(turn=view.turn)
            raise Refused(404, message)
        return PlainTextResponse(bulletin(turn, view) + "\n")

    async def _view(self, request: Request) -> CampaignView:
        caller = caller_of(request)
        view = await self._client.ask_as(caller, lambda: self._look(caller.seat))
        if not isinstance(view, CampaignView):
            raise Refused(404, _("There is no such page."))
        return view

    def _look(self, seat: str) -> View:
        """In the daemon's thread. L6: a battle's seat is none of its campaign's."""
        box = self._client.box
        seat = seat if box.game is box.whole else TABLE
        self._client.open_seat(seat)
        return box.whole.view(seat)
