"""Things to print or keep: the cards, scenarios and games."""

from functools import partial
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from quartermaster.device.files import scenarios
from quartermaster.device.game import deck
from quartermaster.device.game.game import Game
from quartermaster.device.store import portable
from quartermaster.device.web import library, replies, work
from quartermaster.device.web.access import Caller, no_such_page
from quartermaster.device.web.routes.enrol import needs_of
from quartermaster.device.web.routes.shelved import Shelved
from quartermaster.device.web.routing import Route, Who
from quartermaster.rules.scenario import Scenario


class Documents(Shelved):
    def routes(self) -> list[Route]:
        return [
            Route(Who.GM, "GET", "/cards.pdf", self.cards),
            Route(Who.GM, "GET", "/roster.pdf", self.cards),
            Route(Who.GM, "GET", "/deck.pdf", self.deck),
            Route(Who.SEATS, "GET", "/battle.toml", self.battle),
            Route(Who.GM, "GET", "/scenario.toml", self.scenario),
            Route(Who.GM, "GET", "/export", self.export),
        ]

    async def cards(self, request: Request, caller: Caller) -> Response:
        file = request.scope["path"].removeprefix("/")
        shelf, scenario = await self._shelf(caller), await self._scenario(request, caller)
        job = partial(work.cards, shelf, scenario, _paper(request), file == "roster.pdf")
        pdf = await self._queue.run(request, caller, job)
        return replies.download(pdf, file, "application/pdf")

    async def deck(self, request: Request, caller: Caller) -> Response:
        """The numbered deck, as large as the box's or as a battle needs; or some numbers of it."""
        have = await self._client.ask_as(caller, lambda game: self._box.tags.deck)
        if numbers := request.query_params.get("numbers"):
            cards = deck.to_print(deck.span(numbers))
        else:
            cards = needs_of(request).cards(have)
        pdf = await self._queue.run(request, caller, partial(work.deck, cards, _paper(request)))
        return replies.download(pdf, "deck.pdf", "application/pdf")

    async def battle(self, request: Request, caller: Caller) -> Response:
        """A campaign's open battle, for another box. It holds no secret (L6)."""
        name = request.query_params.get("name", "")
        scenario = await self._client.ask_as(caller, partial(_open_battle, name))
        text = await self._queue.run(request, caller, partial(scenarios.to_toml, scenario))
        return replies.download(text, "battle.toml", "application/toml")

    async def scenario(self, request: Request, caller: Caller) -> Response:
        name = request.query_params.get("scenario", "")
        job = partial(library.download, await self._shelf(caller), await self._file(caller, name))
        text = await self._queue.run(request, caller, job)
        return replies.download(text, f"{name}.toml", "application/toml")

    async def export(self, request: Request, caller: Caller) -> Response:
        number = replies.number(request, "game")
        job = partial(work.export, await self._shelf(caller), number)
        game = await self._queue.run(request, caller, job)
        return replies.download(game, f"game-{number}{portable.SUFFIX}", "application/octet-stream")

    async def _scenario(self, request: Request, caller: Caller) -> Scenario | Path:
        """The file that is named, or else the present game's scenario."""
        if name := request.query_params.get("scenario"):
            return await self._file(caller, name)
        return await self._client.ask_as(caller, lambda game: game.scenario)


def _open_battle(name: str, game: Game) -> Scenario:
    if name not in game.open_battles:
        raise no_such_page()
    return game.battle(name).scenario


def _paper(request: Request) -> str:
    return "letter" if request.query_params.get("paper") == "letter" else "a4"
