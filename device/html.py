"""Builds HTML in which every plain string stays text."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

VOID = frozenset({"img", "input", "link", "meta"})


class Html(str):
    """Markup. Any other string is escaped on its way in."""

    __slots__ = ()


Child = str | Iterable["Child"] | None
Value = str | int | bool | None


def h(element: str, /, *children: Child, **attributes: Value) -> Html:
    """`h("p.note", text, data_id=3)`. None, False and an empty child or class are left out."""
    tag, opening = _element(element)
    for name, value in attributes.items():
        if value is not None and value is not False:
            opening += f" {name.replace('_', '-')}"
            if value is not True:
                opening += f'="{escape(str(value))}"'
    return Html(f"<{opening}>" if tag in VOID else f"<{opening}>{_text(children)}</{tag}>")


def join(*children: Child) -> Html:
    return Html(_text(children))


@lru_cache(maxsize=256)
def _element(element: str) -> tuple[str, str]:
    tag, *classes = filter(None, element.split("."))
    return tag, f'{tag} class="{escape(" ".join(classes))}"' if classes else tag


def _text(child: Child) -> str:
    if isinstance(child, str):
        return child if isinstance(child, Html) else escape(child, quote=False)
    return "".join(map(_text, child)) if child else ""
