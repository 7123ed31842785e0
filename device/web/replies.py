"""Reading a request's body, and the kinds of reply."""

import asyncio
from typing import Any, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from quartermaster.device.i18n import _
from quartermaster.device.web.access import Caller, Refused
from quartermaster.device.web.html import Html
from quartermaster.device.web.pages import frame

T = TypeVar("T")

SMALL_BODY = 8 * 1024
BODY_SECONDS = 60


def caller_of(request: Request) -> Caller:
    caller: Caller = request.scope["caller"]
    return caller


async def body_of(request: Request, limit: int = SMALL_BODY) -> bytearray:
    too_large = Refused(413, _("That is too large: the limit is {n} kB.").format(n=limit // 1024))
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except TimeoutError:
        raise Refused(408, _("That took too long to send.")) from None
    return body


async def read(request: Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await body_of(request), type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise Refused(400, _("That cannot be read: {cause}.").format(cause=error)) from None


def json(content: dict[str, Any], status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, media_type="application/json")


def done(**more: Any) -> Response:
    """For a form: with `go` the page moves to that address, and with `html` it shows that."""
    return json({"ok": True, **more})


def page(content: Html, feed: str = "", status: int = 200) -> Response:
    return HTMLResponse(frame.document(content, feed), status)


def refusal(request: Request, refused: Refused) -> Response:
    if request.method == "POST" or "/api/" in request.scope["path"]:
        return json({"ok": False, "message": str(refused)}, refused.status)
    return page(frame.notice(str(refused)), status=refused.status)
