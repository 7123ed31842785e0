"""The simulator's page, which works the emulators as hands would."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING, Annotated, Protocol

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from quartermaster.device.game.game import Game
from quartermaster.device.i18n import _
from quartermaster.device.present.names import deck_card_name
from quartermaster.device.web import replies
from quartermaster.device.web.access import Caller, DaemonClient
from quartermaster.device.web.feeds import EventStream, Feeds, Live
from quartermaster.device.web.pages.frame import document
from quartermaster.device.web.pages.simulator import Scene, page
from quartermaster.device.web.routing import Route, Who
from quartermaster.drivers.signals import Button
from quartermaster.rules.scenario import MAX_NAME, TABLE

if TYPE_CHECKING:  # a real box does not load the emulators
    from quartermaster.drivers.emulators.rig import Rig


class Hands(Protocol):
    """What this page needs of the simulator."""

    rig: "Rig"

    def tap(self, card: str) -> None: ...

    def hand(self) -> dict[str, str]: ...

    def out_of_deck(self) -> set[str]: ...


class Gesture(Struct, forbid_unknown_fields=True):
    tap: Annotated[str, Meta(max_length=MAX_NAME)] | None = None
    press: Button | None = None
    hold: Button | None = None


class SimulatorPage:
    def __init__(self, client: DaemonClient, feeds: Feeds, simulator: Hands) -> None:
        self._client = client
        self._feeds = feeds
        self._simulator = simulator
        self._live = Live("simulator", self._scene, page)
        self._hand = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            Route(Who.SIMULATOR, "GET", "/sim/", self.page),
            Route(Who.SIMULATOR, "GET", "/sim/events", self.events),
            Route(Who.SIMULATOR, "POST", "/sim/gesture", self.gesture),
        ]

    async def page(self, request: Request, caller: Caller) -> Response:
        scene = await self._client.ask_as(caller, partial(self._scene, caller))
        offline = _("No contact. If need be start the simulator again, and open its new link.")
        return HTMLResponse(document(page(scene), "events", offline))

    async def events(self, request: Request, caller: Caller) -> Response:
        return EventStream(self._feeds, self._live, caller)

    async def gesture(self, request: Request, caller: Caller) -> Response:
        gesture = await replies.read(request, Gesture)
        async with self._hand:
            await asyncio.to_thread(self._make, gesture)
        return replies.done()

    def _make(self, gesture: Gesture) -> None:
        if gesture.tap is not None:
            self._simulator.tap(gesture.tap)
        if gesture.press:
            self._simulator.rig.press(gesture.press)
        if gesture.hold:
            self._simulator.rig.hold(gesture.hold)

    def _scene(self, caller: Caller, game: Game) -> Scene:
        """In the daemon's thread."""
        daemon = self._client.daemon
        hand, awaited = self._simulator.hand(), daemon.session.awaited()
        if awaited and awaited not in hand:  # the numbered deck is being enrolled
            hand = {awaited: deck_card_name(awaited), **hand}
        return Scene(
            game.scenario,
            seats=game.whole.scenario,
            hand=hand,
            out=self._simulator.out_of_deck(),
            pixels=self._simulator.rig.pixels().convert("1").tobytes(),
            text=daemon.screen.text(),
            links={seat: game.link("", seat) for seat in (TABLE, *game.whole.seats)},
        )
