"""Pushes a page to the browsers that show it, as server-sent events: whole, or what changed."""

import asyncio
import logging
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import msgspec
from starlette.datastructures import QueryParams
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from quartermaster.device.errors import UserError
from quartermaster.device.html import Html
from quartermaster.device.i18n import language
from quartermaster.device.web.access import Caller, DaemonClient, Refused
from quartermaster.device.web.changes import changes
from quartermaster.device.web.replies import hang_up

log = logging.getLogger(__name__)
T = TypeVar("T")

# Seconds.
OLED_FIRST = 0.06  # drawing pages takes the interpreter, so it waits until the panel has been sent
HEARTBEAT = 15

BEAT = b"event: beat\ndata:\n\n"
GONE = b"event: gone\ndata:\n\n"


@dataclass(frozen=True)
class Live(Generic[T]):
    """A page that follows the box: `look` runs in the daemon's thread, and `draw` in ours."""

    name: str
    look: Callable[[Caller], T]
    draw: Callable[[T], Html]


@dataclass
class Feed:
    """One page in one language for one seat. It is drawn once, however many phones show it."""

    page: Live[Any]
    caller: Caller
    seen: object = None
    html: str | None = ""  # None: the link has died
    events: dict[str | None, bytes] = field(default_factory=dict)  # by what a phone has
    listeners: set[asyncio.Event] = field(default_factory=set)

    def show(self, data: object) -> None:
        with language.speaking(self.caller.language):
            if self.seen == (seen := (data, language.current())):
                return
            html = None if data is None else self.page.draw(data)
        self.seen = seen
        if html != self.html:
            self.html, self.events = html, {}
            for listener in self.listeners:
                listener.set()

    def event(self, since: str | None) -> bytes:
        """What has changed since that page, or with None the whole."""
        if self.html is None:
            return GONE
        if since not in self.events:
            if since is None:
                data = self.html.replace("\r", "").replace("\n", "\ndata: ").encode()
            else:
                data = msgspec.json.encode(changes(since, self.html))
            self.events[since] = b"data: %b\n\n" % data
        return self.events[since]


class Feeds:
    def __init__(self, client: DaemonClient) -> None:
        self._client = client
        self._feeds: dict[Hashable, Feed] = {}
        self._due = asyncio.Event()
        self._loop: asyncio.AbstractEventLoop | None = None

    def nudge(self) -> None:
        """Any thread may say that something might have changed."""
        if self._feeds and (loop := self._loop) and not self._due.is_set():
            loop.call_soon_threadsafe(self._due.set)

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        try:
            while await self._due.wait():
                await asyncio.sleep(OLED_FIRST)
                self._due.clear()
                for feed in list(self._feeds.values()):
                    await self._update(feed)
        finally:
            self._loop = None

    async def follow(
        self, page: Live[Any], caller: Caller, whole: bool, receive: Receive, send: Send
    ) -> None:
        """A slow phone holds up only itself, and skips to the latest page."""
        key = page.name, caller
        feed = self._feeds.setdefault(key, Feed(page, caller))
        changed = asyncio.Event()
        feed.listeners.add(changed)
        hung_up = asyncio.create_task(hang_up(receive))
        hung_up.add_done_callback(lambda _task: changed.set())
        try:
            await self._update(feed)
            sent: str | None = ""
            while sent is not None and not hung_up.done():
                changed.clear()
                body = BEAT if feed.html == sent else feed.event(None if whole else sent)
                sent = feed.html
                await send({"type": "http.response.body", "body": body, "more_body": True})
                timer = asyncio.get_running_loop().call_later(HEARTBEAT, changed.set)
                if sent is not None:
                    await changed.wait()
                timer.cancel()
        finally:
            hung_up.cancel()
            feed.listeners.remove(changed)
            if not feed.listeners:
                del self._feeds[key]

    async def _update(self, feed: Feed) -> None:
        try:
            feed.show(await self._client.ask_as(feed.caller, lambda: feed.page.look(feed.caller)))
        except (Refused, UserError):
            feed.show(None)
        except Exception:  # one page's bug must not stop the others
            log.exception("unexpected error in the web page")


class EventStream(Response):
    def __init__(self, feeds: Feeds, page: Live[Any], caller: Caller) -> None:
        self._feeds, self._page, self._caller = feeds, page, caller

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [(b"content-type", b"text/event-stream; charset=utf-8")]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        if scope["method"] != "HEAD":
            whole = "changes" not in QueryParams(scope["query_string"])
            await self._feeds.follow(self._page, self._caller, whole, receive, send)
        await send({"type": "http.response.body"})
