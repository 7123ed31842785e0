"""The after-action report: to read, to keep as a file, or to copy to a forum."""

from collections.abc import Mapping
from functools import partial
from typing import Literal
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response

from quartermaster.device.game import custody
from quartermaster.device.game.game import Game
from quartermaster.device.i18n import _
from quartermaster.device.web import replies, work
from quartermaster.device.web.access import Caller, Refused
from quartermaster.device.web.pages import forum
from quartermaster.device.web.routes.shelved import Shelved
from quartermaster.device.web.routing import Route, Who
from quartermaster.rules.scenario import GM, TABLE


class Reports(Shelved):
    def routes(self) -> list[Route]:
        return [
            Route(Who.SEATS, "GET", "/report", self.page),
            Route(Who.SEATS, "GET", "/report.md", self.markdown),
            Route(Who.SEATS, "GET", "/forum", self.for_a_forum),
        ]

    async def page(self, request: Request, caller: Caller) -> Response:
        if "download" in request.query_params:
            text, name = await self._report(request, caller, "html", {})
            return replies.download(text, f"{name}.html", "text/html")
        back, words = _way_back(request)
        links = {
            back: words,
            _address("report", request, caller, download="yes"): _("Download"),
            _address("forum", request, caller): _("Report for a forum"),
        }
        text, _name = await self._report(request, caller, "html", links)
        return replies.one_file(text, "text/html")

    async def markdown(self, request: Request, caller: Caller) -> Response:
        text, name = await self._report(request, caller, "markdown", {})
        if "download" in request.query_params:
            return replies.download(text, f"{name}.md", "text/markdown")
        return replies.one_file(text, "text/plain")

    async def for_a_forum(self, request: Request, caller: Caller) -> Response:
        text, _name = await self._report(request, caller, "markdown", {})
        file = _address("report.md", request, caller, download="yes")
        return replies.page(forum.page(text, file, _way_back(request)))

    async def _report(
        self,
        request: Request,
        caller: Caller,
        form: Literal["html", "markdown"],
        links: Mapping[str, str],
    ) -> tuple[str, str]:
        subject = await self._client.ask_as(caller, partial(self._subject, request, caller))
        job = partial(work.report, await self._shelf(caller), subject, form, links)
        return await self._queue.run(request, caller, job)

    def _subject(self, request: Request, caller: Caller, game: Game) -> work.Subject:
        """In the daemon's thread."""
        number = replies.number(request, "game", game.number)
        viewer = request.query_params.get("side", caller.seat)
        if number == game.number and viewer in (TABLE, *custody.seats_of(game, caller.seat)):
            self._client.open_seat(game, caller.seat)
            return work.Subject(number, viewer, game.name_in_campaign)
        if number != game.number and caller.seat == GM and viewer in (GM, TABLE):
            return work.Subject(number, TABLE if viewer == TABLE else None)
        raise Refused(403, _("That is not yours to do."))


def _address(page: str, request: Request, caller: Caller, **more: str) -> str:
    """Of the same report."""
    same = {key: value for key, value in request.query_params.items() if key in ("side", "game")}
    return f"{page}?{urlencode({'side': caller.seat, **same, **more})}"


def _way_back(request: Request) -> tuple[str, str]:
    if "game" in request.query_params:
        return "setup#saved", _("Back")
    return "./", _("Back to the game")
