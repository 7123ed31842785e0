"""Things to read, print or keep: the report, the odds, the cards, scenarios and games."""

from urllib.parse import quote, urlencode

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quartermaster.device.game import deck
from quartermaster.device.i18n import _
from quartermaster.device.store import portable
from quartermaster.device.web.access import Caller, DaemonClient, Refused
from quartermaster.device.web.jobs import kinds
from quartermaster.device.web.jobs.runner import Jobs
from quartermaster.device.web.pages.scenario import address_of
from quartermaster.device.web.replies import caller_of, gm_of
from quartermaster.rules.scenario import GM, TABLE, Scenario

# These pages are single files: their style is inline, and they have no script.
ONE_FILE = {
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:;"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
}


class Documents:
    def __init__(self, client: DaemonClient, jobs: Jobs) -> None:
        self._client = client
        self._jobs = jobs
        self._box = client.box
        self._data = str(client.box.saved.data.absolute())

    def routes(self) -> list[Route]:
        return [
            Route("/report", self.report),
            Route("/report.md", self.report),
            Route("/odds", self.odds),
            Route("/cards.pdf", self.cards),
            Route("/roster.pdf", self.cards),
            Route("/deck.pdf", self.deck),
            Route("/battle.toml", self.battle),
            Route("/scenario.toml", self.scenario),
            Route("/export", self.export),
        ]

    async def report(self, request: Request) -> Response:
        caller = caller_of(request)
        caller.require_seat()
        viewer = request.query_params.get("side", caller.seat)
        markdown = request.scope["path"].endswith(".md")
        job = await self._client.ask_as(caller, lambda: self._report(caller, viewer, markdown))
        text = await self._jobs.run(request, job)
        return Response(text, 200, ONE_FILE, "text/plain" if markdown else "text/html")

    async def odds(self, request: Request) -> Response:
        name = request.query_params.get("scenario")
        back = {address_of(name): _("Back")} if name else {"./": _("Back to the game")}
        page = await self._jobs.run(request, kinds.Odds(await self._scenario(request), back))
        return Response(page, 200, ONE_FILE, "text/html")

    async def cards(self, request: Request) -> Response:
        file = request.scope["path"].removeprefix("/")
        job = kinds.Cards(await self._scenario(request), _paper(request), file == "roster.pdf")
        return _download(await self._jobs.run(request, job), file, "application/pdf")

    async def deck(self, request: Request) -> Response:
        """The numbered deck, as large as the box's; or some numbers of it."""
        have = await self._client.ask_as(gm_of(request), lambda: self._box.tags.deck)
        numbers = request.query_params.get("numbers")
        cards = deck.to_print(deck.span(numbers)) if numbers else deck.cards(have)
        pdf = await self._jobs.run(request, kinds.Deck(cards, _paper(request)))
        return _download(pdf, "deck.pdf", "application/pdf")

    async def battle(self, request: Request) -> Response:
        """A campaign's open battle, for another box. It holds no secret (L6)."""
        caller, name = caller_of(request), request.query_params.get("name", "")
        caller.require_seat()
        scenario = await self._client.ask_as(caller, lambda: self._battle(name))
        text = await self._jobs.run(request, kinds.AsFile(scenario))
        return _download(text, "battle.toml", "application/toml")

    async def scenario(self, request: Request) -> Response:
        caller, name = caller_of(request), request.query_params.get("scenario", "")
        caller.require_gm()
        file = await scenario_file(self._client, caller, name)
        own = await self._client.ask_as(caller, self._own)
        text = await self._jobs.run(request, kinds.Download(self._data, file, own))
        return _download(text, f"{name}.toml", "application/toml")

    async def export(self, request: Request) -> Response:
        caller, number = caller_of(request), request.query_params.get("game", "")
        caller.require_gm()
        if not (number.isascii() and number.isdecimal() and len(number) < 10):
            raise Refused(404, _("There is no such page."))
        job = kinds.Export(self._data, int(number), await self._client.ask_as(caller, self._own))
        file = f"game-{number}{portable.SUFFIX}"
        return _download(await self._jobs.run(request, job), file, "application/octet-stream")

    async def _scenario(self, request: Request) -> Scenario | str:
        """The file that is named, or else the present game's scenario."""
        caller = caller_of(request)
        caller.require_gm()
        if name := request.query_params.get("scenario"):
            return await scenario_file(self._client, caller, name)
        return await self._client.ask_as(caller, lambda: self._box.game.scenario)

    def _report(self, caller: Caller, viewer: str, markdown: bool) -> kinds.Report:
        game = self._box.game
        if viewer not in (TABLE, *(game.seats if caller.seat == GM else [caller.seat])):
            raise Refused(403, _("That is not yours to do."))
        self._client.open_seat(caller.seat)
        battle = None if game is self._box.whole else game.scenario.name
        forum = f"report.md?{urlencode({'side': viewer})}"
        links = {"./": _("Back to the game"), forum: _("Report for a forum")}
        return kinds.Report(str(game.journal.path.absolute()), viewer, markdown, battle, links)

    def _own(self) -> list[int]:
        """C5: whose secrets this GM may take away. Anyone at the box can be its battle's GM."""
        return [self._box.whole.number] if self._box.game is self._box.whole else []

    def _battle(self, name: str) -> Scenario:
        if name not in self._box.game.open_battles:
            raise Refused(404, _("There is no such page."))
        return self._box.game.battle(name).scenario


def _paper(request: Request) -> str:
    return "letter" if request.query_params.get("paper") == "letter" else "a4"


def _download(content: bytes, name: str, kind: str) -> Response:
    plain = quote(name) == name
    named = f'filename="{name}"' if plain else f"filename*=utf-8''{quote(name)}"
    return Response(content, 200, {"content-disposition": f"attachment; {named}"}, kind)


async def scenario_file(client: DaemonClient, caller: Caller, name: str) -> str:
    """Only what the box itself lists can be named, so no name leads anywhere else."""
    for path in await client.ask_as(caller, client.box.scenarios):
        if path.stem == name:
            return str(path.absolute())
    raise Refused(404, _("The box has no such scenario."))
