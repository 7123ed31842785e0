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
from quartermaster.device.web.access import Hatch, Refused
from quartermaster.device.web.errands.runner import Errands
from quartermaster.device.web.feeds import Feeds
from quartermaster.device.web.replies import refusal
from quartermaster.device.web.routes.bench import Bench
from quartermaster.device.web.routes.links import Links
from quartermaster.device.web.routes.papers import Papers
from quartermaster.device.web.routes.play import Play
from quartermaster.device.web.routes.setup import Setup
from quartermaster.device.words import _

if TYPE_CHECKING:
    from quartermaster.device.sim.simulator import Simulator

STATIC = Path(__file__).with_name("static")
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def application(hatch: Hatch, feeds: Feeds, simulator: "Simulator | None") -> Starlette:
    errands = Errands()
    routes = [
        *Play(hatch, feeds).routes(),
        *(Route(f"/static/{file.name}", _static) for file in STATIC.iterdir()),
        *Links(hatch).routes(),
        *Papers(hatch, errands).routes(),
        *Setup(hatch, feeds, errands).routes(),
        *(Bench(hatch, feeds, simulator).routes() if simulator else []),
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
