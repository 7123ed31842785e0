"""Things to read or print: the report, the odds and the cards."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quartermaster.device.i18n import _
from quartermaster.device.web.access import Caller, DaemonClient, Refused
from quartermaster.device.web.jobs import kinds
from quartermaster.device.web.jobs.runner import Jobs
from quartermaster.device.web.replies import caller_of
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

    def routes(self) -> list[Route]:
        return [
            Route("/report", self.report),
            Route("/report.md", self.report),
            Route("/odds", self.odds),
            Route("/cards.pdf", self.cards),
            Route("/battle.toml", self.battle),
        ]

    async def report(self, request: Request) -> Response:
        caller = caller_of(request)
        caller.require_seat()
        viewer = request.query_params.get("side", caller.seat)
        markdown = request.scope["path"].endswith(".md")
        job = await self._client.ask_as(caller, lambda: self._report(caller, viewer, markdown))
        text = await self._jobs.run(caller, job)
        return Response(text, 200, ONE_FILE, "text/plain" if markdown else "text/html")

    async def odds(self, request: Request) -> Response:
        odds = kinds.Odds(await self._scenario(request))
        page = await self._jobs.run(caller_of(request), odds)
        return Response(page, 200, ONE_FILE, "text/html")

    async def cards(self, request: Request) -> Response:
        cards = kinds.Cards(await self._scenario(request), request.query_params.get("paper", "a4"))
        pdf = await self._jobs.run(caller_of(request), cards)
        headers = {"content-disposition": 'attachment; filename="cards.pdf"'}
        return Response(pdf, 200, headers, "application/pdf")

    async def battle(self, request: Request) -> Response:
        """A campaign's open battle, for another box. It holds no secret (L6)."""
        caller, name = caller_of(request), request.query_params.get("name", "")
        caller.require_seat()
        scenario = await self._client.ask_as(caller, lambda: self._battle(name))
        text = await self._jobs.run(caller, kinds.AsFile(scenario))
        headers = {"content-disposition": 'attachment; filename="battle.toml"'}
        return Response(text, 200, headers, "application/toml")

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
        return kinds.Report(str(game.journal.path.absolute()), viewer, markdown, battle)

    def _battle(self, name: str) -> Scenario:
        if name not in self._box.game.open_battles:
            raise Refused(404, _("There is no such page."))
        return self._box.game.battle(name).scenario


async def scenario_file(client: DaemonClient, caller: Caller, name: str) -> str:
    """Only what the box itself lists can be named, so no name leads anywhere else."""
    for path in await client.ask_as(caller, client.box.scenarios):
        if path.stem == name:
            return str(path.absolute())
    raise Refused(404, _("The box has no such scenario."))
