"""Setting up without a terminal. All of it is the GM's, and none of it shows a seat's view."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from quartermaster.device.errors import UserError
from quartermaster.device.game import custody, packs
from quartermaster.device.game.game import Game
from quartermaster.device.game.orders import ResumeGame
from quartermaster.device.store.errors import NotSaved
from quartermaster.device.store.records import Pack
from quartermaster.device.web import library, replies
from quartermaster.device.web.access import Caller
from quartermaster.device.web.pages import links, scenario, upload
from quartermaster.device.web.routes.shelved import Shelved
from quartermaster.device.web.routing import Route, Who
from quartermaster.rules.scenario import GM, Scenario

BODY = upload.MAX_BYTES * 4 // 3 + 2**16  # the files in base 64, and their names
IN_MEMORY = 2**18
WITHOUT_A_LINK = "/join"


class Start(Struct):
    scenario: str
    gm: bool | None = None
    pack: Pack | None = None


class Resume(Struct):
    game: int
    token: str | None = None  # of that game's GM, if the phone has it


class Delete(Struct):
    scenario: str


class Setup(Shelved):
    def routes(self) -> list[Route]:
        return [
            Route(Who.GM, "GET", "/setup", self.page),
            Route(Who.GM, "GET", "/edit", self.editor),
            Route(Who.GM, "POST", "/setup/upload", self.upload),
            Route(Who.GM, "POST", "/setup/save", self.save),
            Route(Who.GM, "POST", "/setup/delete", self.delete),
            Route(Who.GM, "POST", "/setup/start", self.start),
            Route(Who.GM, "POST", "/setup/resume", self.resume),
            Route(Who.ANYONE, "GET", WITHOUT_A_LINK, self.how_to_join),
        ]

    async def page(self, request: Request, caller: Caller) -> Response:
        shelf = await self._shelf(caller)
        if name := request.query_params.get("scenario"):
            table = await self._client.ask_as(caller, lambda game: self._table())
            job = partial(library.preview, shelf, await self._file(caller, name), table)
        else:
            skip = replies.number(request, "older", 0)
            job = partial(library.choices, shelf, await self._files(caller), skip)
        return replies.page(await self._queue.run(request, caller, job))

    async def editor(self, request: Request, caller: Caller) -> Response:
        copy, kind = "copy" in request.query_params, request.query_params.get("kind", "battle")
        file = await self._edited(request, caller)
        job = partial(library.edit, await self._shelf(caller), file, copy, kind)
        return replies.page(await self._queue.run(request, caller, job))

    async def upload(self, request: Request, caller: Caller) -> Response:
        job = partial(library.upload, await self._shelf(caller))
        return await self._pass_on(request, caller, job)

    async def save(self, request: Request, caller: Caller) -> Response:
        job = partial(library.save, await self._shelf(caller), await self._edited(request, caller))
        return await self._pass_on(request, caller, job)

    async def delete(self, request: Request, caller: Caller) -> Response:
        file = await self._file(caller, (await replies.read(request, Delete)).scenario)
        job = partial(library.delete, await self._shelf(caller), file)
        await self._queue.run(request, caller, job)
        return replies.done(go="setup")

    async def start(self, request: Request, caller: Caller) -> Response:
        start = await replies.read(request, Start)
        shelf, file = await self._shelf(caller), await self._file(caller, start.scenario)
        loaded = await self._queue.run(request, caller, partial(shelf.load, file))
        go = await self._client.ask_as(caller, lambda game: self._start(loaded, file, start))
        return replies.done(go=go)

    async def resume(self, request: Request, caller: Caller) -> Response:
        resume = await replies.read(request, Resume)
        return replies.done(go=await self._client.ask_as(caller, partial(self._resume, resume)))

    async def how_to_join(self, request: Request, caller: Caller) -> Response:
        return replies.page(links.how_to_join(caller.may_watch))

    async def _edited(self, request: Request, caller: Caller) -> Path | None:
        """A phone's draft may outlive its file. It then opens, and is saved, as a new one."""
        name = request.query_params.get("scenario")
        return next((file for file in await self._files(caller) if file.stem == name), None)

    async def _pass_on(
        self, request: Request, caller: Caller, job: Callable[[bytes], bytes]
    ) -> Response:
        """The child reads the body and writes the answer, so the daemon parses neither.

        The job queues once the body is whole, so a phone that falls asleep holds up nobody.
        """
        with SpooledTemporaryFile(IN_MEMORY, dir=str(self._box.saved.data)) as body:
            try:
                await replies.receive_into(body, request, BODY, upload.too_large())
            except OSError as error:
                raise NotSaved(error) from None
            answer = await self._queue.run_large(request, caller, lambda: partial(job, body.read()))
        return Response(answer, media_type="application/json")

    # The rest runs in the daemon's thread.

    def _table(self) -> scenario.Table:
        tags = dict(self._box.tags.deck) if self._box.equipment.has_reader else None
        return scenario.Table(tags, self._box.settings.now.usual_pack)

    def _start(self, loaded: Scenario, file: Path, start: Start) -> str:
        self._box.start_chosen(loaded, file, start.gm, start.pack)
        self._client.daemon.refresh()
        game = self._box.whole
        if GM not in game.seats:
            return WITHOUT_A_LINK
        if game.scenario.numbers:
            next_step = ""
        elif self._box.equipment.has_reader and packs.pack_of(game.began) == "own":
            next_step = "enrol"
        else:
            next_step = "links"
        return f"{game.link('', GM)}/{next_step}"

    def _resume(self, resume: Resume, own: Game) -> str:
        order = ResumeGame(resume.game, agreed=frozenset([own.number]))
        outcome = self._client.daemon.obey(own, order, GM)
        if not outcome.ok:
            raise UserError(outcome.message)
        game = self._box.whole
        shown = (resume.token or "", own.token(GM))  # copies of a game have the same links
        if any(custody.hands_over_link(game, token) for token in shown):
            return f"{game.link('', GM)}/"
        return WITHOUT_A_LINK
