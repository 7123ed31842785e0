"""Buttons and forms. Each carries the JSON that it sends, so the script knows no rule."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from quartermaster.device.i18n import _
from quartermaster.device.present.actions import describe, label
from quartermaster.device.web.html import Child, Html, Value, h
from quartermaster.device.web.pages.frame import icon
from quartermaster.rules.commands import Command
from quartermaster.rules.views import View


class Undo(Struct, frozen=True, tag_field="do", tag="undo", forbid_unknown_fields=True):
    pass


def button(command: Command, view: View, kind: str = "", text: str = "") -> Html:
    return _button(command, kind, text or label(command, view))


@lru_cache(maxsize=1024, typed=True)  # a GM's page has some 150, and a tap changes few
def _button(command: Command, kind: str, text: str) -> Html:
    return h(f"button.{kind}", text, data_command=_json(command))


def buttons(commands: Iterable[Command], view: View) -> list[Html]:
    return [button(command, view) for command in commands]


def undo(view: View) -> Html | None:
    """It names what it would take back."""
    if view.undo is None:
        return None
    words = h("span", h("b", _("Undo")), " ", describe(view.undo, view))
    return h("button.undo", icon("undo"), words, data_command=_json(Undo()))


def form(command: Command, text: str, *fields: Child, kind: str = "") -> Html:
    """Its fields replace the command's."""
    return h("form.inline", fields, h(f"button.{kind}", text), data_command=_json(command))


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
