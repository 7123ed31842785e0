"""A route, and who may call it. What no route grants is refused."""

from collections.abc import Awaitable, Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple, assert_never

from starlette.requests import Request
from starlette.responses import Response

from quartermaster.device.i18n import N_, _
from quartermaster.device.web.access import Caller, Refused, no_such_page
from quartermaster.rules.scenario import GM, TABLE

NEW_LINKS = N_("For the simulator, use a link that it printed when it last started.")


class Who(Enum):
    ANYONE = auto()  # it shows nothing of any game
    WATCHERS = auto()  # any seat, and visitors where the table's page is open
    SEATS = auto()
    GM = auto()
    SIMULATOR = auto()  # its own link, which is worth every seat's

    def admits(self, caller: Caller) -> bool:
        match self:
            case Who.ANYONE:
                return True
            case Who.WATCHERS:
                return caller.seat != TABLE or caller.may_watch
            case Who.SEATS:
                return caller.seat != TABLE
            case Who.GM:
                return caller.seat == GM
            case Who.SIMULATOR:
                return caller.simulator
            case _:
                assert_never(self)


class Route(NamedTuple):
    who: Who
    method: str
    path: str  # one that ends in * stands for all that begin so
    handle: Callable[[Request, Caller], Awaitable[Response]]


class Router:
    def __init__(self, routes: Iterable[Route]) -> None:
        self.routes = list(routes)

    def admit(self, caller: Caller, method: str, path: str) -> Route:
        """The route that is to run, if this caller may call it. There is no other way to one."""
        found = [route for route in self.routes if _matches(route.path, path)]
        if not all(route.who.admits(caller) for route in found):
            raise Refused(403, _why_not(found[0].who, caller))
        for route in found:
            if route.method == ("GET" if method == "HEAD" else method):
                return route
        if not Who.WATCHERS.admits(caller):
            raise Refused(403, _why_not(Who.WATCHERS, caller))
        raise Refused(405, str(no_such_page())) if found else no_such_page()


def _matches(pattern: str, path: str) -> bool:
    return path.startswith(pattern.removesuffix("*")) if pattern.endswith("*") else path == pattern


def _why_not(who: Who, caller: Caller) -> str:
    if who is Who.SIMULATOR:
        return _(NEW_LINKS)
    if not Who.WATCHERS.admits(caller):
        return _("This page needs a link. Ask whoever runs the game for yours.")
    if who is Who.GM:
        return _("Only the game master can do that.")
    return _("That needs a seat's link. The box shows it as a QR code.")
