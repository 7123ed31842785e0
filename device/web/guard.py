"""What every request passes first: Host, Origin, its link, the rate, and the reply's headers."""

import logging
import re
import socket
from functools import partial
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from quartermaster.device.files.config import Config
from quartermaster.device.i18n import N_, _, language
from quartermaster.device.web.access import Caller, DaemonClient, DeadLink, Refused, dead_link, same
from quartermaster.device.web.address import is_numeric
from quartermaster.device.web.limits import Connections, Pace
from quartermaster.device.web.replies import refusal
from quartermaster.rules.scenario import TABLE

log = logging.getLogger(__name__)

HOTSPOT = "192.0.2.1"  # the image's address on its own Wi-Fi
LANGUAGE_COOKIE = "language"
NEW_LINKS = N_("For the simulator, use a link that it printed when it last started.")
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


class Guard:
    """Takes the link off the path, so the routes see `/report` for `/s/TOKEN/report`."""

    def __init__(
        self,
        app: ASGIApp,
        client: DaemonClient,
        connections: Connections,
        host: str,
        sim_token: str,
        config: Config,
    ) -> None:
        self._app = app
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
        scope["table_is_open"] = self._config.admits_visitors
        request = Request(scope)
        spoken = _language(request)
        send = partial(_send_with_headers, request, send)
        with language.speaking(spoken):
            try:
                if self._is_astray(request):
                    await RedirectResponse(f"http://{HOTSPOT}/", 302)(scope, receive, send)
                    return
                scope["caller"] = self._admit(request, spoken)
                await self._app(scope, receive, send)
            except Refused as refused:
                await refusal(request, refused)(scope, receive, send)
            except ClientDisconnect:
                pass
            except Exception:  # the visitor has had a 500; the path stays out of the log
                log.exception("unexpected error in the web page")

    def _admit(self, request: Request, spoken: str | None) -> Caller:
        token, seat = self._credential(request)
        link, peer = token if seat else None, request.scope["client"]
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
            raise self._dead_link()
        admitted = self._config.admits_visitors or request.scope["path"].startswith("/static/")
        if token is None and not admitted:
            raise Refused(403, _("This page needs a link. Ask whoever runs the game for yours."))
        if in_battle := request.scope["path"].startswith("/battle/"):
            request.scope["path"] = request.scope["path"].removeprefix("/battle")
        return Caller(None if seat == TABLE else token, seat, spoken, in_battle)

    def _credential(self, request: Request) -> tuple[str | None, str | None]:
        """The token, and its seat if it has one."""
        if link := _LINK.fullmatch(request.scope["path"]):
            token, path = link[2] or "", link[3] or "/"
            if link[1] == "sim":
                request.scope["path"] = f"/sim{path}"
                if self._sim_token and same(token, self._sim_token):
                    return token, TABLE
                raise Refused(403, _(NEW_LINKS))
            if _LINK.fullmatch(path):  # a seat's link does not lead on to the simulator
                return token, None
            request.scope["path"] = path
        elif "authorization" in request.headers:
            token = re.sub(r"(?i)^bearer +", "", request.headers["authorization"])
        else:
            return None, TABLE
        return token, self._client.seat(token)

    def _dead_link(self) -> Refused:
        dead = dead_link()
        return DeadLink(dead.status, f"{dead} " + _(NEW_LINKS)) if self._sim_token else dead

    def _is_astray(self, request: Request) -> bool:
        """On the hotspot every name leads here, so a phone's check for the internet does too."""
        reached, *_port = request.scope["server"]
        return reached == HOTSPOT and not self._is_ours(request.headers.get("host", "").lower())

    def _is_own_page(self, origin: str | None, host: str) -> bool:
        """The public name in plain HTTP is another site: anyone on the way can be it."""
        direct = None if host == self._public.netloc else f"http://{host}"
        return origin is None or origin.lower() in (self._config.public_url, direct)

    def _is_ours(self, host: str) -> bool:
        """Any other name could be a stranger's that has been pointed at the box."""
        parts = _HOST.fullmatch(host)
        name = parts and (parts[1] or parts[2])
        return bool(name and (name in self._names or is_numeric(name)))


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
