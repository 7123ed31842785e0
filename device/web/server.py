"""The web server's thread: uvicorn, from a socket to a prompt stop."""

import asyncio
import logging
import secrets
import socket
import sys
import threading
from contextlib import suppress
from functools import partial
from typing import Any, Self

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.daemon.outcome import Outcome
from quartermaster.device.errors import UserError
from quartermaster.device.files.config import Config
from quartermaster.device.i18n import _
from quartermaster.device.web import address as addresses
from quartermaster.device.web.access import DaemonClient
from quartermaster.device.web.address import Address
from quartermaster.device.web.app import router
from quartermaster.device.web.feeds import Feeds
from quartermaster.device.web.guard import Guard
from quartermaster.device.web.limits import Connections
from quartermaster.device.web.repeats import Repeats
from quartermaster.device.web.routes.simulator import Hands

log = logging.getLogger(__name__)

# Seconds.
LOOK_AGAIN = 5  # a network may come up long after the box
SWITCH = 0.0002  # how long a tap waits for the interpreter while a page is being drawn


class Server:
    """Serves while it is entered. A `patient` one keeps trying an address that it cannot have."""

    def __init__(
        self,
        daemon: Daemon,
        address: Address,
        simulator: Hands | None = None,
        patient: bool = False,
        config: Config | None = None,
    ) -> None:
        self._config = config = config or Config()
        self.url = ""
        self._announced: str | None = None
        self.sim_token = secrets.token_urlsafe(15) if simulator else ""
        self._daemon = daemon
        self._address = address
        self._listener: socket.socket | None = None
        self._client = DaemonClient(daemon)
        self._feeds = Feeds(self._client)
        self._connections = Connections(config.proxy if config.public_url else None)
        self.router = router(self._client, self._feeds, simulator)
        guard = Guard(
            self.router, self._client, self._connections, address.host, self.sim_token, config
        )
        self._app = Repeats(guard)
        try:
            self._listen()
        except UserError as error:
            if not patient:
                raise
            log.warning("%s %s", error, _("Trying again."))
        if simulator:
            simulator.rig.on_change = self._feeds.nudge
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    def __enter__(self) -> Self:
        sys.setswitchinterval(SWITCH)
        self._daemon.submit(self._attach)
        self._thread.start()
        return self

    def __exit__(self, *_error: object) -> None:
        with suppress(RuntimeError):  # the loop has ended already
            self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _attach(self) -> None:
        self._client.learn_links()
        self._daemon.watchers.append(self._changed)

    def _changed(self, outcome: Outcome) -> None:
        self._client.learn_links()
        self._feeds.nudge()

    def _listen(self) -> None:
        self._listener = self._address.listen()
        self._address = self._address._replace(port=self._listener.getsockname()[1])
        self._announce()

    def _announce(self) -> None:
        if (url := self._config.public_url or self._address.url_for_phones()) != self._announced:
            self._announced, self.url = url, url or self._address.url()
            addresses.note(self._client.box.saved.data, self.url)
            self._daemon.submit(partial(self._tell_box, url))

    def _tell_box(self, url: str) -> None:
        self._daemon.session.announce(url)
        self._daemon.refresh()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            serving = self._loop.create_task(self._serve())
            serving.add_done_callback(lambda _task: self._stopping.set())
            runner.run(self._stopping.wait())
            self._connections.drop_all()
            if serving.done():
                log.error("the web page has stopped", exc_info=serving.exception())
        if self._listener:
            self._listener.close()

    async def _serve(self) -> None:
        await self._client.ask(self._client.learn_links)
        while self._listener is None:
            await asyncio.sleep(LOOK_AGAIN)
            with suppress(UserError):
                self._listen()
        # Its complaints are about visitors' requests, and a log must not show who asks what.
        logging.getLogger("uvicorn.error").disabled = True
        config = uvicorn.Config(
            self._app,
            http=_counted(self._connections),
            ws="none",
            lifespan="off",
            interface="asgi3",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
            backlog=128,
        )
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(uvicorn.Server(config).serve([self._listener]))
            tasks.create_task(self._feeds.run())
            while self._address.everywhere:
                await asyncio.sleep(LOOK_AGAIN)
                with suppress(OSError):
                    self._announce()


def _counted(connections: Connections) -> type[asyncio.Protocol]:
    class Counted(H11Protocol):
        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            if self.client:
                connections.opened(self.client, transport)

        def connection_lost(self, exc: Exception | None) -> None:
            super().connection_lost(exc)
            if self.client:
                connections.closed(self.client)

    return Counted
