"""Who is asking, and their one way to the daemon."""

import asyncio
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import TypeVar

from msgspec import Struct

from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.game import links
from quartermaster.device.game.game import Game
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import TABLE

T = TypeVar("T")


class Refused(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Caller(Struct, frozen=True):
    token: str | None = None  # of a seat's link
    seat: str = TABLE
    language: str | None = None  # None: the box's
    in_battle: bool = False  # it asks for the campaign's battle that is on the box
    simulator: bool = False  # it came by the simulator's link
    may_watch: bool = True  # the table's page is open to visitors with no link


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


def no_such_page() -> Refused:
    return Refused(404, _("There is no such page."))


class DaemonClient:
    """Hands jobs to the daemon's thread. It knows the links, so a wrong one never gets there."""

    def __init__(self, daemon: Daemon) -> None:
        self.daemon, self.box = daemon, daemon.box
        self._learnt_from: object = None
        self._seats: dict[str, str] = {}  # by token

    def seat(self, token: str) -> str | None:
        return next((seat for known, seat in self._seats.items() if links.same(token, known)), None)

    async def ask(self, job: Callable[[], T]) -> T:
        """The job speaks the caller's language."""
        return await asyncio.wrap_future(self.daemon.submit(partial(copy_context().run, job)))

    async def ask_as(self, caller: Caller, job: Callable[[Game], T]) -> T:
        """The job is handed the game that the caller is in."""
        return await self.ask(lambda: job(self.game_of(caller)))

    # The rest runs in the daemon's thread.

    def learn_links(self) -> None:
        whole = self.box.whole
        if whole.cards is not self._learnt_from:  # another game, or perhaps a revocation
            self._learnt_from = whole.cards
            self._seats = {whole.token(seat): seat for seat in whole.seats}

    def game_of(self, caller: Caller) -> Game:
        """L6: a campaign's link keeps to the campaign, unless it asks for a battle of its own."""
        self.learn_links()
        if caller.token is None:
            return self.box.game
        if self.seat(caller.token) != caller.seat:  # it has died while the job was in the queue
            raise dead_link()
        in_battle = caller.in_battle and caller.seat in self.box.game.seats
        return self.box.game if in_battle else self.box.whole

    def open_seat(self, game: Game, seat: str) -> None:
        """C5: comes before anything that shows a seat's view."""
        if game.is_secret(seat) and not game.cards.sealed:
            game.seal()
            self.daemon.refresh()
