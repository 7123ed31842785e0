"""The parts of a game's page that are drawn only when they are opened."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar

from quartermaster.device.html import Child, Html, h

_put_off: ContextVar[dict[str, Callable[[], Child]]] = ContextVar("put_off")


def slot(id_: str, content: Callable[[], Child]) -> Html:
    _put_off.get({})[id_] = content
    return h("div.choices", data_later=id_)


def contents(draw: Callable[[], Html], ids: Iterable[str]) -> dict[str, Html]:
    """Those slots, filled; outer ones must come first. Only what `draw` leads to is found (T5)."""
    found: dict[str, Callable[[], Child]] = {}
    token = _put_off.set(found)
    try:
        draw()
        return {
            id_: h("div.choices", found[id_](), data_later=id_)
            for id_ in dict.fromkeys(ids)
            if id_ in found
        }
    finally:
        _put_off.reset(token)
