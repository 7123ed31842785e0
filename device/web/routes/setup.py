"""Setting up without a terminal. All of it is the GM's, and none of it shows a seat's view."""

from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quartermaster.device.daemon.box import link, source_of, with_gm
from quartermaster.device.errors import UserError
from quartermaster.device.game.orders import ResumeGame
from quartermaster.device.html import Html
from quartermaster.device.store.errors import NotSaved
from quartermaster.device.web import replies
from quartermaster.device.web.access import DaemonClient, same
from quartermaster.device.web.jobs import kinds
from quartermaster.device.web.jobs.runner import Jobs
from quartermaster.device.web.pages import upload
from quartermaster.device.web.replies import gm_of
from quartermaster.device.web.routes.documents import scenario_file
from quartermaster.rules.scenario import GM, Scenario

BODY = upload.MAX_BYTES * 4 // 3 + 2**16  # the files in base 64, and their names
IN_MEMORY = 2**18


class Start(Struct):
    scenario: str
    gm: bool | None = None
    numbered: bool = False


class Resume(Struct):
    game: int
    token: str | None = None  # of that game's GM, if the phone has it


class Delete(Struct):
    scenario: str


class Setup:
    def __init__(self, client: DaemonClient, jobs: Jobs) -> None:
        self._client = client
        self._jobs = jobs
        self._daemon = client.daemon
        self._data = str(client.box.saved.data.absolute())

    def routes(self) -> list[Route]:
        posts = (self.upload, self.save, self.delete, self.start, self.resume)
        return [
            Route("/setup", self.page),
            Route("/edit", self.editor),
            *(Route(f"/setup/{post.__name__}", post, methods=["POST"]) for post in posts),
        ]

    async def page(self, request: Request) -> Response:
        caller = gm_of(request)
        job: kinds.Job
        if name := request.query_params.get("scenario"):
            deck = await self._client.ask_as(caller, self._deck)
            job = kinds.Preview(await scenario_file(self._client, caller, name), deck)
        else:
            files = await self._client.ask_as(caller, self._client.box.scenarios)
            skip = request.query_params.get("older", "")
            paths = [str(file.absolute()) for file in files]
            job = kinds.Choices(self._data, paths, int(skip[:9]) if skip.isdecimal() else 0)
        return replies.page(Html((await self._jobs.run(request, job)).decode()))

    async def editor(self, request: Request) -> Response:
        job = kinds.Edit(await self._edited(request), "copy" in request.query_params)
        return replies.page(Html((await self._jobs.run(request, job)).decode()))

    async def upload(self, request: Request) -> Response:
        return await self._pass_on(request, kinds.Upload(self._data))

    async def save(self, request: Request) -> Response:
        return await self._pass_on(request, kinds.Save(self._data, await self._edited(request)))

    async def delete(self, request: Request) -> Response:
        caller = gm_of(request)
        name = (await replies.read(request, Delete)).scenario
        await self._jobs.run(request, kinds.Delete(await scenario_file(self._client, caller, name)))
        return replies.done(go="setup")

    async def start(self, request: Request) -> Response:
        caller = gm_of(request)
        start = await replies.read(request, Start)
        file = await scenario_file(self._client, caller, start.scenario)
        loaded = await self._jobs.run(request, kinds.Load(file))
        scenario = with_gm(msgspec.json.decode(loaded, type=Scenario), start.gm)
        begin = partial(self._start, scenario, Path(file), start.numbered)
        return replies.done(go=await self._client.ask_as(caller, begin))

    async def resume(self, request: Request) -> Response:
        caller = gm_of(request)
        resume = await replies.read(request, Resume)
        return replies.done(go=await self._client.ask_as(caller, partial(self._resume, resume)))

    async def _edited(self, request: Request) -> str | None:
        """A phone's draft may outlive its file. It then opens, and is saved, as a new battle."""
        files = await self._client.ask_as(gm_of(request), self._client.box.scenarios)
        name = request.query_params.get("scenario")
        return next((str(file.absolute()) for file in files if file.stem == name), None)

    async def _pass_on(self, request: Request, job: kinds.Job) -> Response:
        """The child reads the body and writes the answer, so the daemon parses neither.

        The job queues once the body is whole, so a phone that falls asleep holds up nobody.
        """
        gm_of(request)
        with SpooledTemporaryFile(IN_MEMORY, dir=self._data) as body:
            try:
                await replies.receive_into(body, request, BODY, upload.too_large())
            except OSError as error:
                raise NotSaved(error) from None
            answer = await self._jobs.run(request, job, body)
        return Response(answer, media_type="application/json")

    # The rest runs in the daemon's thread.

    def _deck(self) -> dict[str, str] | None:
        box = self._client.box
        return dict(box.tags.deck) if box.has_reader else None

    def _start(self, scenario: Scenario, file: Path, numbered: bool) -> str:
        box = self._client.box
        box.start(scenario, source_of(file), numbered)
        self._daemon.refresh()
        next_step = "" if numbered else "enrol" if box.has_reader else "links"
        return f"{link('', box.game, GM)}/{next_step}" if GM in box.game.seats else "/"

    def _resume(self, resume: Resume) -> str:
        """Anyone at the box can have a battle's links. A campaign's go to no other GM (C5)."""
        outcome = self._daemon.act(ResumeGame(resume.game))
        if not outcome.ok:
            raise UserError(outcome.message)
        game = self._client.box.whole
        has_it = GM in game.seats and same(resume.token or "", game.token(GM))
        return f"{link('', game, GM)}/" if has_it or not game.scenario.has_secrets else "/"
