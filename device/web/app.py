"""Puts the routes together."""

from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.device.web.access import DaemonClient, Refused
from quartermaster.device.web.feeds import Feeds
from quartermaster.device.web.jobs.runner import Jobs
from quartermaster.device.web.replies import refusal
from quartermaster.device.web.routes.documents import Documents
from quartermaster.device.web.routes.enrol import Enrol
from quartermaster.device.web.routes.links import Links
from quartermaster.device.web.routes.play import Play
from quartermaster.device.web.routes.setup import Setup
from quartermaster.device.web.routes.simulator import Hands, SimulatorPage
from quartermaster.device.web.routes.turns import Turns

STATIC = Path(__file__).with_name("static")


def application(client: DaemonClient, feeds: Feeds, simulator: Hands | None) -> Starlette:
    jobs = Jobs()
    routes = [
        *Play(client, feeds).routes(),
        Mount("/static", StaticFiles(directory=STATIC)),
        *Links(client).routes(),
        *Turns(client).routes(),
        *Documents(client, jobs).routes(),
        *Setup(client, jobs).routes(),
        *Enrol(client, feeds).routes(),
        *(SimulatorPage(client, feeds, simulator).routes() if simulator else []),
    ]
    handlers = dict.fromkeys((Refused, UserError, HTTPException), _refuse)
    app = Starlette(routes=routes, exception_handlers=handlers)
    app.router.redirect_slashes = False
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refused(error.status_code, _("There is no such page."))
    return refusal(request, error if isinstance(error, Refused) else Refused(422, str(error)))
