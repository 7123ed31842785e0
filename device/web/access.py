"""Who is asking, and their one way to the daemon."""

import asyncio
import hmac
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import TypeVar

from msgspec import Struct

from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.game.cards import Cards
from quartermaster.device.game.game import Game
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import GM, TABLE

T = TypeVar("T")


class Refused(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Caller(Struct, frozen=True):
    token: str | None = None
    seat: str = TABLE
    language: str | None = None  # None: the box's
    in_battle: bool = False  # a campaign's link that asks for the battle on the box

    def require_seat(self) -> None:
        if self.seat == TABLE:
            raise Refused(403, _("That needs a seat's link. The box shows it as a QR code."))

    def require_gm(self) -> None:
        if self.seat != GM:
            raise Refused(403, _("Only the game master can do that."))


def same(token: str, other: str) -> bool:
    return hmac.compare_digest(token.encode(errors="replace"), other.encode())


class DeadLink(Refused):
    pass


def dead_link() -> Refused:
    """One answer for a link that is revoked, mistyped or another game's."""
    message = _(
        "This link does not open the game that is on the box now. It may belong to another game,"
        " or it may have been revoked. The box shows the present links under Phones."
        " If it was yours and you did not revoke it, someone else may have the new one:"
        " revoke it again at the box, or ask the GM to."
    )
    return DeadLink(403, message)


class DaemonClient:
    """Hands jobs to the daemon's thread. It knows the links, so a wrong one never gets there."""

    def __init__(self, daemon: Daemon) -> None:
        self.daemon, self.box = daemon, daemon.box
        self._cards: list[Cards] = []
        self._links: dict[str, tuple[str, Game]] = {}

    def seat(self, token: str) -> str | None:
        return next((seat for known, (seat, _) in self._links.items() if same(token, known)), None)

    async def ask(self, job: Callable[[], T]) -> T:
        """The job speaks the caller's language."""
        return await asyncio.wrap_future(self.daemon.submit(partial(copy_context().run, job)))

    async def ask_as(self, caller: Caller, job: Callable[[], T]) -> T:
        return await self.ask(partial(self.run_as, caller, job))

    # The rest runs in the daemon's thread.

    def learn_links(self) -> None:
        games = self.box.whole, self.box.whole.on_box
        cards = [game.cards for game in games]
        if [*map(id, cards)] != [*map(id, self._cards)]:  # another game, or perhaps a revocation
            self._cards = cards
            self._links = {game.token(seat): (seat, game) for game in games for seat in game.seats}

    def run_as(self, caller: Caller, job: Callable[[], T]) -> T:
        """The link may have died while the job was in the queue."""
        self.learn_links()
        if caller.token is not None and self.seat(caller.token) != caller.seat:
            raise dead_link()
        game = on_box = self.box.whole.on_box
        if caller.token is not None and not (caller.in_battle and caller.seat in on_box.seats):
            game = self._links[caller.token][1]  # L6: a campaign's links keep to the campaign
        with self.box.turned_to(game):
            return job()

    def open_seat(self, seat: str) -> None:
        """C5: comes before anything that shows a seat's view."""
        game = self.box.game
        cards = game.cards
        if seat != TABLE:
            game.seal()
        if game.cards is not cards:
            self.daemon.refresh()
