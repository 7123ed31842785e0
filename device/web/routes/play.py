"""The game itself: its page, its state, and commands."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quartermaster.device.html import Html
from quartermaster.device.i18n import _
from quartermaster.device.present.model import Given
from quartermaster.device.web import page_data, replies
from quartermaster.device.web.access import Caller, DaemonClient
from quartermaster.device.web.feeds import EventStream, Feeds, Live
from quartermaster.device.web.page_data import PageData
from quartermaster.device.web.pages import battle, campaign, later
from quartermaster.device.web.replies import caller_of
from quartermaster.rules.views import View

# The one place where this layer tells a battle from a campaign.
PAGES: dict[str, Callable[..., Html]] = {"battle": battle.page, "campaign": campaign.page}
LONGEST_COMMAND = 64 * 1024  # C8: JSON may spend 12 bytes on each of a letter's characters


class Envelope(Struct, forbid_unknown_fields=True):
    """It can hold what an offer can, and none of the box's other orders."""

    command: Given
    version: str  # of the view that it was made against
    key: Annotated[str, Meta(min_length=1, max_length=64)]  # the same in a repeat
    brief: bool = False  # the answer has only the state's version


class Play:
    def __init__(self, client: DaemonClient, feeds: Feeds) -> None:
        self._client = client
        self._feeds = feeds
        self._live = Live("play", self._look, _draw)

    def routes(self) -> list[Route]:
        return [
            Route("/", self.page),
            Route("/api/state", self.state),
            Route("/api/events", self.events),
            Route("/api/folds", self.folds),
            Route("/api/command", self.command, methods=["POST"]),
        ]

    async def page(self, request: Request) -> Response:
        return replies.page(_draw(await self._page_data(request)), feed="api/events")

    async def state(self, request: Request) -> Response:
        return replies.json(page_data.state((await self._page_data(request)).view))

    async def events(self, request: Request) -> Response:
        return EventStream(self._feeds, self._live, caller_of(request))

    async def folds(self, request: Request) -> Response:
        data = await self._page_data(request)
        folds = later.contents(lambda: _draw(data), request.query_params.getlist("id"))
        filled = {id_: str(html) for id_, html in folds.items()}
        return replies.json({"folds": filled, "version": page_data.version(data.view)})

    async def command(self, request: Request) -> Response:
        caller = caller_of(request)
        caller.require_seat()
        sent = await replies.read(request, Envelope, LONGEST_COMMAND)
        status, answer, view = await self._client.ask_as(caller, lambda: self._obey(caller, sent))
        if sent.brief:
            answer["version"] = page_data.version(view)
        else:
            answer["state"] = page_data.state(view)
        return replies.json({"ok": status == 200, **answer}, status)

    async def _page_data(self, request: Request) -> PageData:
        caller = caller_of(request)
        return await self._client.ask_as(caller, lambda: self._look(caller))

    # The rest runs in the daemon's thread.

    def _look(self, caller: Caller) -> PageData:
        self._client.open_seat(caller.seat)
        return page_data.look(self._client.daemon, caller.seat, caller.in_battle)

    def _obey(self, caller: Caller, sent: Envelope) -> tuple[int, dict[str, object], View]:
        daemon, view = self._client.daemon, self._look(caller).view
        if daemon.game.has_done(caller.seat, sent.key):
            return 200, {"repeated": True}, view
        if sent.version != page_data.version(view):
            return 409, {"message": _("The game has moved on. Look again, then choose.")}, view
        outcome = daemon.act(sent.command, caller.seat, sent.key)
        if not outcome.ok:
            return 422, {"message": outcome.message, "rule": outcome.rule}, view
        return 200, {"rolled": outcome.rolled}, daemon.game.view(caller.seat)


def _draw(data: PageData) -> Html:
    return PAGES[data.view.kind](data.view, data)
