"""Reading a request's body, and the kinds of reply."""

import asyncio
import re
from io import BytesIO
from typing import IO, Any, TypeVar
from urllib.parse import quote

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import Receive

from quartermaster.device.html import Html, h, join
from quartermaster.device.i18n import _
from quartermaster.device.web.access import Caller, DeadLink, Refused, no_such_page
from quartermaster.device.web.pages import frame

T = TypeVar("T")

SMALL_BODY = 8 * 1024
BODY_SECONDS = 60
ONE_FILE = {
    "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:;"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
}


def number(request: Request, name: str, default: int | None = None) -> int:
    """One from the address."""
    text = request.query_params.get(name, str(default))
    if not re.fullmatch("[0-9]{1,9}", text):
        raise no_such_page()
    return int(text)


async def body_of(request: Request, limit: int = SMALL_BODY) -> bytes:
    too_large = _("That is too large: the limit is {n} kB.").format(n=limit // 1024)
    await receive_into(body := BytesIO(), request, limit, too_large)
    return body.getvalue()


async def receive_into(file: IO[bytes], request: Request, limit: int, too_large: str) -> None:
    if int(request.headers.get("content-length", 0)) > limit:
        raise Refused(413, too_large)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                if file.tell() + len(chunk) > limit:
                    raise Refused(413, too_large)
                file.write(chunk)
    except TimeoutError:
        raise Refused(408, _("That took too long to send.")) from None
    file.seek(0)


async def hang_up(receive: Receive) -> None:
    """Returns when the other end has gone."""
    while (await receive())["type"] != "http.disconnect":
        pass


async def read(request: Request, kind: type[T], limit: int = SMALL_BODY) -> T:
    try:
        return msgspec.json.decode(await body_of(request, limit), type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise Refused(400, _("That cannot be read: {cause}.").format(cause=error)) from None


def json(content: dict[str, Any], status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


def done(**more: Any) -> Response:
    """For a form: with `go` the page moves to that address, and with `html` it shows that."""
    return json({"ok": True, **more})


def page(content: Html, feed: str = "", status: int = 200) -> Response:
    return HTMLResponse(frame.document(content, feed), status)


def one_file(content: str, kind: str) -> Response:
    """A page whose style is inline, and which has no script."""
    return Response(content, 200, ONE_FILE, kind)


def download(content: str | bytes, name: str, kind: str) -> Response:
    plain = quote(name) == name
    named = f'filename="{name}"' if plain else f"filename*=utf-8''{quote(name)}"
    return Response(content, 200, {**ONE_FILE, "content-disposition": f"attachment; {named}"}, kind)


def refusal(request: Request, caller: Caller, refused: Refused) -> Response:
    if request.method == "POST" or "/api/" in request.scope["path"]:
        return json({"ok": False, "message": str(refused)}, refused.status)
    ways: list[Html] = []
    if caller.token and not isinstance(refused, DeadLink):
        up = "../" * (request.scope["path"].count("/") - 1)
        ways.append(h("a.button", _("Back to the game"), href=up or "./"))
    elif caller.may_watch:
        ways.append(h("a.button", _("Watch the table"), href="/"))
    message = h("section.panel", h("p.message", str(refused)))
    script = None
    if isinstance(refused, DeadLink):
        ways.insert(0, h("a.button.primary", _("Go to the present game"), id="onward", hidden=True))
        script = h("script", type="module", src="/static/wake.js")
    notice = frame.sheet("subpage", _("Not available"), frame.PRODUCT, message, aside=ways)
    return page(join(notice, script), status=refused.status)
