"""Builds HTML in which every plain string stays text."""

from collections.abc import Iterable
from html import escape

VOID = frozenset({"img", "input", "link", "meta"})


class Html(str):
    """Markup. Any other string is escaped on its way in."""

    __slots__ = ()


Child = str | Iterable["Child"] | None
Value = str | float | bool | None


def h(element: str, /, *children: Child, **attributes: Value) -> Html:
    """`h("p.note", text, data_id=3)`. None, False and an empty child or class are left out."""
    tag, *classes = filter(None, element.split("."))
    opening = f'{tag} class="{escape(" ".join(classes))}"' if classes else tag
    for name, value in attributes.items():
        if value is not None and value is not False:
            opening += f" {name.replace('_', '-')}"
            if value is not True:
                opening += f'="{escape(str(value))}"'
    return Html(f"<{opening}>" if tag in VOID else f"<{opening}>{_text(children)}</{tag}>")


def join(*children: Child) -> Html:
    return Html(_text(children))


def _text(child: Child) -> str:
    if isinstance(child, str):
        return child if isinstance(child, Html) else escape(child, quote=False)
    return "".join(map(_text, child)) if child else ""
