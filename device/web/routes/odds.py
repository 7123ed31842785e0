"""The odds: the exact figures at once, then a progress bar, and then the simulated ones."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from quartermaster.device.errors import UserError
from quartermaster.device.html import Html, h, join
from quartermaster.device.i18n import _
from quartermaster.device.jobs.job import Progress
from quartermaster.device.web import replies, work
from quartermaster.device.web.access import Caller, Refused
from quartermaster.device.web.pages.scenario import address_of
from quartermaster.device.web.routes.shelved import Shelved
from quartermaster.device.web.routing import Route, Who
from quartermaster.rules.scenario import Scenario

DONE_WAITING = Html("</div><style>.wait { display: none; }</style>")


class Odds(Shelved):
    def routes(self) -> list[Route]:
        return [Route(Who.GM, "GET", "/odds", self.page)]

    async def page(self, request: Request, caller: Caller) -> Response:
        # Most evenings nobody asks, so the box starts without these.
        from quartermaster.device.analysis.document import page
        from quartermaster.device.analysis.odds.exact import exact_odds, require_battle

        name = request.query_params.get("scenario")
        back = {address_of(name): _("Back")} if name else {"./": _("Back to the game")}
        battle = require_battle(await self._scenario(request, caller, name))
        simulate = partial(self._queue.run_beside, request, caller, partial(work.odds, battle))
        return _Unfolding(page.beginning(exact_odds(battle), back), simulate, page.END)

    async def _scenario(self, request: Request, caller: Caller, name: str | None) -> Scenario:
        if not name:
            return await self._client.ask_as(caller, lambda game: game.scenario)
        shelf, file = await self._shelf(caller), await self._file(caller, name)
        return await self._queue.run(request, caller, partial(shelf.load, file))


class _Unfolding(Response):
    """One page that is sent as it is made, so it needs no script and can be saved whole."""

    def __init__(self, first: Html, rest: Callable[[Progress], Awaitable[Html]], end: Html) -> None:
        self.status_code, self.media_type = 200, "text/html"
        self.init_headers(replies.ONE_FILE)
        self._first, self._rest, self._end = first, rest, end

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()

        async def write(html: Html, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": html.encode(), "more_body": more})

        def advance(share: float) -> None:
            asyncio.run_coroutine_threadsafe(write(h("progress", value=f"{share:.2f}")), loop)

        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        waiting = Html('<div class="wait">'), h("p", _("Playing simulated games…")), h("progress")
        await write(join(self._first, waiting))
        try:
            rest = await self._rest(advance)
        except (Refused, UserError) as error:
            rest = h("p", str(error), role="alert")
        await write(join(DONE_WAITING, rest, self._end), more=False)
