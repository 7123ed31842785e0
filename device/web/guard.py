"""What every request passes: its link, the rate, Host, Origin, its route, and the headers."""

import logging
import re
import socket
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from quartermaster.device.errors import UserError
from quartermaster.device.files.config import Config
from quartermaster.device.game.links import same
from quartermaster.device.i18n import _, language
from quartermaster.device.web import hotspot
from quartermaster.device.web.access import Caller, DaemonClient, DeadLink, Refused, dead_link
from quartermaster.device.web.address import is_numeric
from quartermaster.device.web.limits import Connections, Pace
from quartermaster.device.web.replies import refusal
from quartermaster.device.web.routing import NEW_LINKS, Router
from quartermaster.rules.scenario import TABLE

log = logging.getLogger(__name__)

LANGUAGE_COOKIE = "language"
HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data:; object-src 'none';"
    " base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",  # a page's address is its seat's secret
    "x-robots-tag": "noindex",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
}
_LINK = re.compile(r"/(s|sim)(?:/([^/]*)(/.*)?)?", re.DOTALL)
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::[0-9]{1,5})?")


class _Target(NamedTuple):
    """What an address asks for, once its link and `/battle` are taken off."""

    path: str
    token: str | None = None
    simulator: bool = False  # the token claims to be the simulator's
    in_battle: bool = False


class Guard:
    """Works out who is asking and for what, and only then has the router judge that."""

    def __init__(
        self,
        router: Router,
        client: DaemonClient,
        connections: Connections,
        host: str,
        sim_token: str,
        config: Config,
    ) -> None:
        self._router = router
        self._client = client
        self._connections = connections
        self._sim_token = sim_token
        self._config = config
        self._pace = Pace()
        own = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), own, f"{own.partition('.')[0]}.local"}
        self._public = urlsplit(config.public_url or "")
        self._names.add(self._public.hostname or "localhost")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        spoken = _language(request)
        with language.speaking(spoken):
            try:
                response = await self._answer(request, spoken)
                await response(scope, receive, partial(_send_with_headers, request, send))
            except ClientDisconnect:
                pass
            except Exception:  # in a stream, which has begun; the path stays out of the log
                log.exception("unexpected error in the web page")

    async def _answer(self, request: Request, spoken: str | None) -> Response:
        if self._is_astray(request):
            return hotspot.answer(request)
        target = _target(request)
        request.scope["path"] = target.path
        caller = Caller(may_watch=self._config.admits_visitors)
        try:
            caller = self._identify(request, target, spoken)
            route = self._router.admit(caller, request.method, target.path)
            return await route.handle(request, caller)
        except Refused as refused:
            return refusal(request, caller, refused)
        except UserError as error:
            return refusal(request, caller, Refused(422, str(error)))
        except ClientDisconnect:
            raise
        except Exception:
            log.exception("unexpected error in the web page")
            bug = Refused(500, _("Something went wrong. The game is saved."))
            return refusal(request, caller, bug)

    def _identify(self, request: Request, target: _Target, spoken: str | None) -> Caller:
        seat = self._seat(target)
        link, peer = target.token if seat else None, request.scope["client"]
        sender = self._connections.host(peer, request.headers.getlist("x-forwarded-for"))
        self._connections.used(peer, link, sender)
        if not self._pace.allows(link, sender):
            raise Refused(429, _("Too many requests. Wait a moment."))
        host = request.headers.get("host", "").lower()
        if not self._is_ours(host):
            raise Refused(400, _("The box does not answer to that name. Use its address."))
        if not self._is_own_page(request.headers.get("origin"), host):
            raise Refused(403, _("The box does not take requests from other sites."))
        if seat is None:
            raise Refused(403, _(NEW_LINKS)) if target.simulator else self._dead_link()
        token = None if seat == TABLE else target.token
        may_watch = self._config.admits_visitors
        return Caller(token, seat, spoken, target.in_battle, target.simulator, may_watch)

    def _seat(self, target: _Target) -> str | None:
        """None for a wrong token, which is never taken for the table's."""
        if target.token is None:
            return TABLE
        if target.simulator:
            return TABLE if self._sim_token and same(target.token, self._sim_token) else None
        return self._client.seat(target.token)

    def _dead_link(self) -> Refused:
        dead = dead_link()
        return DeadLink(dead.status, f"{dead} " + _(NEW_LINKS)) if self._sim_token else dead

    def _is_astray(self, request: Request) -> bool:
        reached, *_port = request.scope["server"]
        host = request.headers.get("host", "").lower()
        return reached == hotspot.ADDRESS and not self._is_ours(host)

    def _is_own_page(self, origin: str | None, host: str) -> bool:
        """The public name in plain HTTP is another site: anyone on the way can be it."""
        direct = None if host == self._public.netloc else f"http://{host}"
        return origin is None or origin.lower() in (self._config.public_url, direct)

    def _is_ours(self, host: str) -> bool:
        """Any other name could be a stranger's that has been pointed at the box."""
        parts = _HOST.fullmatch(host)
        name = parts and (parts[1] or parts[2])
        return bool(name and (name in self._names or is_numeric(name)))


def _target(request: Request) -> _Target:
    path, token = request.scope["path"], None
    if link := _LINK.fullmatch(path):
        token, path = link[2] or "", link[3] or "/"
        if link[1] == "sim":
            return _Target(f"/sim{path}", token, simulator=True)
    elif "authorization" in request.headers:
        token = re.sub(r"(?i)^bearer +", "", request.headers["authorization"])
    if path.startswith("/battle/"):
        return _Target(path.removeprefix("/battle"), token, in_battle=True)
    return _Target(path, token)


def _language(request: Request) -> str | None:
    """The one picked on the page, else the browser's, else None for the box's."""
    browser = re.findall(r"(?:^|,)\s*([a-z]{2})\b", request.headers.get("accept-language", ""))
    wishes = [request.query_params.get("lang"), request.cookies.get(LANGUAGE_COOKIE), *browser]
    return next((code for code in wishes if code in language.LANGUAGES), None)


async def _send_with_headers(request: Request, send: Send, message: Message) -> None:
    if message["type"] == "http.response.start":
        headers = MutableHeaders(scope=message)
        for name, value in HEADERS.items():
            headers.setdefault(name, value)
        headers["cache-control"] = "no-cache" if "etag" in headers else "no-store"  # a file, or not
        if (picked := request.query_params.get("lang")) in language.LANGUAGES:
            cookie = f"{LANGUAGE_COOKIE}={picked}; Path=/; Max-Age=31536000; SameSite=Lax"
            headers.append("set-cookie", cookie)
    await send(message)
