"""The table of all routes."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from quartermaster.device.web.access import Caller, DaemonClient, no_such_page
from quartermaster.device.web.feeds import Feeds
from quartermaster.device.web.queue import Queue
from quartermaster.device.web.routes.documents import Documents
from quartermaster.device.web.routes.enrol import Enrol
from quartermaster.device.web.routes.links import Links
from quartermaster.device.web.routes.odds import Odds
from quartermaster.device.web.routes.play import Play
from quartermaster.device.web.routes.reports import Reports
from quartermaster.device.web.routes.setup import Setup
from quartermaster.device.web.routes.simulator import Hands, SimulatorPage
from quartermaster.device.web.routes.turns import Turns
from quartermaster.device.web.routing import Route, Router, Who

STATIC = StaticFiles(directory=Path(__file__).with_name("static"))


def router(client: DaemonClient, feeds: Feeds, simulator: Hands | None) -> Router:
    queue = Queue()
    return Router(
        [
            Route(Who.ANYONE, "GET", "/static/*", _static),
            *Play(client, feeds).routes(),
            *Links(client).routes(),
            *Turns(client).routes(),
            *Reports(client, queue).routes(),
            *Documents(client, queue).routes(),
            *Odds(client, queue).routes(),
            *Setup(client, queue).routes(),
            *Enrol(client, feeds).routes(),
            *(SimulatorPage(client, feeds, simulator).routes() if simulator else []),
        ]
    )


async def _static(request: Request, caller: Caller) -> Response:
    file = request.scope["path"].removeprefix("/static/")
    try:
        return await STATIC.get_response(file, request.scope)
    except (HTTPException, ValueError):  # the last: a name that no file can have
        raise no_such_page() from None
