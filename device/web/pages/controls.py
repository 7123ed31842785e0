"""Buttons and forms. Each carries the JSON that it sends, so the script knows no rule."""

import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import msgspec

from quartermaster.device.present import kinds
from quartermaster.device.present.model import Group, Item, Offer
from quartermaster.device.present.names import leading_on
from quartermaster.device.web.html import Child, Html, Value, h, join
from quartermaster.device.web.pages.frame import icon, lines
from quartermaster.rules.scenario import MAX_NAME
from quartermaster.rules.views import View


def lay_out(items: Iterable[Item], within: str) -> list[Html]:
    """A button for what takes one step, and a fold for the rest. `within` makes the ids unique."""
    laid = []
    for item in items:
        if isinstance(item, str):
            laid.append(h("p.hint", item))
        elif isinstance(item, Group):
            id_ = f"{within}-{item.id}"
            laid.append(fold(id_, leading_on(item.title), lay_out(item.items(), id_)))
        elif item.fields or item.confirm:
            id_ = f"{within}-{zlib.crc32(_json(item.command).encode()):x}"
            laid.append(fold(id_, leading_on(item.label), lines("facts", item.confirm), form(item)))
        else:
            laid.append(button(item))
    return laid


def button(offer: Offer, kind: str = "", text: str = "") -> Html:
    kind = kind or "primary" * (offer.role == "main")
    return _button(offer.command, kind, text or offer.label)


@lru_cache(maxsize=1024, typed=True)  # a GM's page has some 150, and a tap changes few
def _button(command: object, kind: str, text: str) -> Html:
    return h(f"button.{kind}", text, data_command=_json(command))


def undo(view: View) -> Html | None:
    """It names what it would take back."""
    if (offer := kinds.undo(view)) is None:
        return None
    words = h("span", h("b", offer.label), " ", offer.detail)
    return button(offer, "undo", join(icon("undo"), words))


def form(offer: Offer) -> Html:
    """The offer's last step. What is typed replaces the command's values."""
    if not offer.fields:
        return button(offer, "primary", offer.verb)
    inputs = (
        number(f.caption, f.name, f.start, f.values[0], f.values[-1])
        if f.values
        else field(f.caption, f.name, required=True, maxlength=MAX_NAME)
        for f in offer.fields
    )
    return h("form.inline", inputs, h("button", offer.verb), data_command=_json(offer.command))


def post(
    address: str, text: Child, values: Mapping[str, Any], kind: str = "", **more: Value
) -> Html:
    """A button for anything that is not a command."""
    return h(f"button.{kind}", text, data_post=address, data_values=_json(values), **more)


def fold(id_: str, title: Child, *content: Child, kind: str = "") -> Html:
    """Closed until it is wanted. It also makes a second step of what is hard to take back."""
    return h(f"details.fold.{kind}", h("summary", title), h("div.choices", content), id=id_)


def field(text: str, name: str, value: str = "", **more: Value) -> Html:
    return h("label.wide", h("span", text), h("input", name=name, value=value, **more))


def number(text: str, name: str, value: int | None, low: int, high: int) -> Html:
    box = h("input", type="number", name=name, value=value, min=low, max=high, required=True)
    return h("label", h("span", text), box)


def select(name: str, options: Mapping[str, str], chosen: str, **more: Value) -> Html:
    listed = (h("option", text, value=v, selected=v == chosen) for v, text in options.items())
    return h("select", listed, name=name, **more)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
