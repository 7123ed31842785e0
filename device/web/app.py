"""Puts the routes together."""

import zlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.device.web.access import DaemonClient, Refused
from quartermaster.device.web.feeds import Feeds
from quartermaster.device.web.jobs.runner import Jobs
from quartermaster.device.web.replies import refusal
from quartermaster.device.web.routes.documents import Documents
from quartermaster.device.web.routes.links import Links
from quartermaster.device.web.routes.play import Play
from quartermaster.device.web.routes.setup import Setup
from quartermaster.device.web.routes.simulator import SimulatorPage

if TYPE_CHECKING:
    from quartermaster.device.sim.simulator import Simulator

STATIC = Path(__file__).with_name("static")
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def application(client: DaemonClient, feeds: Feeds, simulator: "Simulator | None") -> Starlette:
    jobs = Jobs()
    routes = [
        *Play(client, feeds).routes(),
        *(Route(f"/static/{file.name}", _static) for file in STATIC.iterdir()),
        *Links(client).routes(),
        *Documents(client, jobs).routes(),
        *Setup(client, feeds, jobs).routes(),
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


async def _static(request: Request) -> Response:
    file = STATIC / Path(request.scope["path"]).name
    content, tag = _content(file)
    headers = {"etag": tag, "cache-control": "no-cache"}
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=TYPES.get(file.suffix))


@cache
def _content(file: Path) -> tuple[bytes, str]:
    content = file.read_bytes()
    return content, f'"{zlib.crc32(content):x}"'
