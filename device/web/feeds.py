"""Pushes a page to the browsers that show it, as server-sent events."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable, Hashable
from contextlib import aclosing
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from quartermaster.device.daemon import right_of_way
from quartermaster.device.errors import UserError
from quartermaster.device.game.game import Game
from quartermaster.device.html import Html
from quartermaster.device.i18n import language
from quartermaster.device.web.access import Caller, DaemonClient, Refused
from quartermaster.device.web.packing import Packer
from quartermaster.device.web.replies import hang_up

log = logging.getLogger(__name__)
T = TypeVar("T")

HEARTBEAT = 15  # seconds

BEAT = b"event: beat\ndata:\n\n"
GONE = b"event: gone\ndata:\n\n"


@dataclass(frozen=True)
class Live(Generic[T]):
    """A page that follows the box: `look` runs in the daemon's thread, and `draw` in ours."""

    name: Hashable
    look: Callable[[Caller, Game], T]
    draw: Callable[[T], Html]
    is_public: Callable[[T], bool] = lambda data: False


@dataclass
class Feed:
    """One page in one language for one seat. It is drawn once, however many phones show it."""

    page: Live[Any]
    caller: Caller
    seen: object = None
    event: bytes = b""  # the page as it is now, or GONE
    is_public: bool = False
    listeners: set[asyncio.Event] = field(default_factory=set)

    def show(self, data: object) -> None:
        """With None, the link has died."""
        right_of_way.give_way()
        seen = data, language.current()
        if seen == self.seen:
            return
        event = GONE if data is None else _event(self.page.draw(data))
        self.seen = seen
        if event != self.event:
            self.event, self.is_public = event, data is None or self.page.is_public(data)
            for listener in self.listeners:
                listener.set()


def _event(html: str) -> bytes:
    return b"data: %b\n\n" % html.replace("\r", "").replace("\n", "\ndata: ").encode()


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
                await asyncio.sleep(right_of_way.SECONDS)  # a phone's order changes the OLED too
                self._due.clear()
                for feed in list(self._feeds.values()):
                    await self._update(feed)
        finally:
            self._loop = None

    async def follow(
        self, page: Live[Any], caller: Caller, receive: Receive
    ) -> AsyncGenerator[tuple[bytes, bool], None]:
        """Each event, and whether it is public. A slow phone skips to the latest page."""
        key = page.name, caller
        feed = self._feeds.setdefault(key, Feed(page, caller))
        changed = asyncio.Event()
        feed.listeners.add(changed)
        hung_up = asyncio.create_task(hang_up(receive))
        hung_up.add_done_callback(lambda _task: changed.set())
        try:
            await self._update(feed)
            sent = b""
            while not hung_up.done():
                changed.clear()
                is_new, sent = feed.event != sent, feed.event
                yield sent if is_new else BEAT, feed.is_public
                if sent == GONE:
                    return
                timer = asyncio.get_running_loop().call_later(HEARTBEAT, changed.set)
                await changed.wait()
                timer.cancel()
        finally:
            hung_up.cancel()
            feed.listeners.remove(changed)
            if not feed.listeners:
                del self._feeds[key]

    async def _update(self, feed: Feed) -> None:
        look = partial(feed.page.look, feed.caller)
        with language.speaking(feed.caller.language):
            try:
                feed.show(await self._client.ask_as(feed.caller, look))
            except (Refused, UserError):
                feed.show(None)
            except Exception:  # one page's bug must not stop the others
                log.exception("unexpected error in the web page")


class EventStream(Response):
    def __init__(self, feeds: Feeds, page: Live[Any], caller: Caller) -> None:
        self._feeds, self._page, self._caller = feeds, page, caller

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [(b"content-type", b"text/event-stream; charset=utf-8")]
        packer = None
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            packer = Packer()
            headers.append((b"content-encoding", b"gzip"))
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        if scope["method"] != "HEAD":
            async with aclosing(self._feeds.follow(self._page, self._caller, receive)) as events:
                async for event, is_public in events:
                    body = packer.pack(event, is_public) if packer else event
                    await send({"type": "http.response.body", "body": body, "more_body": True})
        await send({"type": "http.response.body", "body": packer.end() if packer else b""})
