"""The game itself: its page, its state, and commands."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from quartermaster.device.game.game import Game
from quartermaster.device.html import Html
from quartermaster.device.present.model import Given
from quartermaster.device.web import page_data, replies
from quartermaster.device.web.access import Caller, DaemonClient
from quartermaster.device.web.feeds import EventStream, Feeds, Live
from quartermaster.device.web.page_data import PageData
from quartermaster.device.web.pages import battle, campaign, later
from quartermaster.device.web.pages.game import moved_on
from quartermaster.device.web.routing import Route, Who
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
        self._live = Live("play", self._look, _draw, lambda data: not data.is_secret)

    def routes(self) -> list[Route]:
        return [
            Route(Who.WATCHERS, "GET", "/", self.page),
            Route(Who.WATCHERS, "GET", "/api/state", self.state),
            Route(Who.WATCHERS, "GET", "/api/events", self.events),
            Route(Who.WATCHERS, "GET", "/api/folds", self.folds),
            Route(Who.SEATS, "POST", "/api/command", self.command),
        ]

    async def page(self, request: Request, caller: Caller) -> Response:
        return replies.page(_draw(await self._page_data(caller)), feed="api/events")

    async def state(self, request: Request, caller: Caller) -> Response:
        return replies.json(page_data.state((await self._page_data(caller)).view))

    async def events(self, request: Request, caller: Caller) -> Response:
        return EventStream(self._feeds, self._live, caller)

    async def folds(self, request: Request, caller: Caller) -> Response:
        data = await self._page_data(caller)
        folds = later.contents(lambda: _draw(data), request.query_params.getlist("id"))
        filled = {id_: str(html) for id_, html in folds.items()}
        return replies.json({"folds": filled, "version": page_data.version(data.view)})

    async def command(self, request: Request, caller: Caller) -> Response:
        sent = await replies.read(request, Envelope, LONGEST_COMMAND)
        status, answer, view = await self._client.ask_as(caller, partial(self._obey, caller, sent))
        if sent.brief:
            answer["version"] = page_data.version(view)
        else:
            answer["state"] = page_data.state(view)
        return replies.json({"ok": status == 200, **answer}, status)

    async def _page_data(self, caller: Caller) -> PageData:
        return await self._client.ask_as(caller, partial(self._look, caller))

    # The rest runs in the daemon's thread.

    def _look(self, caller: Caller, game: Game) -> PageData:
        self._client.open_seat(game, caller.seat)
        under_a_link = caller.in_battle and caller.token is not None
        return page_data.look(self._client.daemon, game, caller.seat, under_a_link)

    def _obey(
        self, caller: Caller, sent: Envelope, game: Game
    ) -> tuple[int, dict[str, object], View]:
        view = self._look(caller, game).view
        if game.has_done(caller.seat, sent.key):
            return 200, {"repeated": True}, view
        if sent.version != page_data.version(view):
            return 409, {"message": moved_on(view)}, view
        outcome = self._client.daemon.obey(game, sent.command, caller.seat, sent.key)
        if not outcome.ok:
            return 422, {"message": outcome.message, "rule": outcome.rule}, view
        return 200, {"rolled": outcome.rolled}, game.view(caller.seat)


def _draw(data: PageData) -> Html:
    return PAGES[data.view.kind](data.view, data)
