"""Buttons and forms. Each carries the JSON that it sends, so the script knows no rule."""

import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import msgspec

from quartermaster.device.html import Child, Html, Value, h, join
from quartermaster.device.i18n import _
from quartermaster.device.present import kinds
from quartermaster.device.present.model import Field, Group, Item, Offer
from quartermaster.device.present.names import leading_on
from quartermaster.device.web.pages import later
from quartermaster.device.web.pages.frame import dialog, icon, lines
from quartermaster.rules.scenario import MAX_NAME
from quartermaster.rules.views import View

Step = Callable[..., Html]


def lay_out(items: Iterable[Item], within: str, second_step: Step | None = None) -> list[Html]:
    """A button for what takes one step, a dialog for what must be confirmed, and else a fold.

    `within` makes the ids unique. With `second_step=ask` there are no folds.
    """
    laid = []
    for item in items:
        if isinstance(item, str):
            laid.append(h("p.hint", item))
        elif isinstance(item, Group):
            id_ = f"{within}-{item.id}"
            laid.append(
                (second_step or fold)(id_, leading_on(item.title), when_opened(id_, item.items))
            )
        elif len(item.fields) == 1 and item.fields[0].one_of and item.fields[0].harmless:
            laid.append(
                (second_step or fold)(_id(item, within), leading_on(item.label), _picks(item))
            )
        elif item.fields or item.confirm or item.final:
            second = ask if item.confirm or item.final else second_step or fold
            if second is ask and item.role == "main":
                second = partial(ask, kind="primary")
            content = lines("facts", [*item.detail, *item.confirm]), form(item, within)
            laid.append(second(_id(item, within), leading_on(item.label), content))
        else:
            laid.append(button(item))
    return laid


def when_opened(id_: str, items: Callable[[], Iterable[Item]]) -> Html:
    """Stands for the items in a fold of a game's page, until the page fetches them."""
    return later.slot(id_, lambda: lay_out(items(), id_))


def button(offer: Offer, kind: str = "", text: str = "") -> Html:
    if not kind and offer.role == "main":
        kind = "primary"
    if not text and offer.detail:
        text = h("span", offer.label, " ", h("small", " · ".join(offer.detail)))
    command = _json(offer.command)
    return h(
        f"button.{kind}", text or offer.label, data_command=command, data_repeats=offer.repeats
    )


def step(offer: Offer, within: str, kind: str = "", text: str = "") -> Html:
    """A button that looks the same whether it acts at once or asks first."""
    if not offer.confirm:
        return button(offer, kind, text)
    id_ = _id(offer, within)
    opener = h(
        f"button.{kind}", text or offer.label, type="button", data_opens=id_, aria_haspopup="dialog"
    )
    return join(opener, dialog(id_, offer.label, lines("facts", offer.confirm), form(offer)))


def _picks(offer: Offer) -> list[Html]:
    """A button for each value, which is a tap less than a list and its form."""
    [pick] = offer.fields
    named = (pick.one_of or {}).items()
    return [button(Offer(name, offer.given({pick.name: value}))) for value, name in named]


def undo(view: View, others: Iterable[Offer] = ()) -> Html:
    """It names what it would take back. With nothing to undo it still keeps its place."""
    if (offer := kinds.undo(view)) is None:
        return h("p.undo", icon("undo"), _("Nothing to undo"))
    return h("div.undos", map(_undo, (*others, offer)))


def _undo(offer: Offer) -> Html:
    words = h("span", h("b", offer.label), " ", offer.detail)
    return button(offer, "undo", join(icon("undo"), words))


def form(offer: Offer, within: str = "") -> Html:
    """The offer's last step. What is typed replaces the command's values."""
    if not offer.fields:
        return button(offer, "primary", offer.verb or offer.label)
    inputs = (_input(field, getattr(offer.command, field.name)) for field in offer.fields)
    id_, command = f"{_id(offer, within)}-form", _json(offer.command)
    return h("form.inline", inputs, h("button", offer.verb), id=id_, data_command=command)


def _id(offer: Offer, within: str) -> str:
    """Not by the values of its fields, which may change while somebody is typing."""
    asked = dict.fromkeys(field.name for field in offer.fields)
    return f"{within}-{zlib.crc32(_json([offer.given(asked), asked]).encode()):x}"


def _input(f: Field, value: Any) -> Html:
    if f.values:
        return number(f.caption, f.name, f.start, f.values[0], f.values[-1])
    if f.one_of:
        return h("label.wide", h("span", f.caption), select(f.name, f.one_of, value))
    if f.length[-1] > MAX_NAME:  # with a `maxlength`, a paste would lose its end in silence
        return h("label.lines", h("span", f.caption), h("textarea", name=f.name, required=True))
    if f.options is None:
        return field(f.caption, f.name, f.text, required=0 not in f.length, maxlength=MAX_NAME)
    boxes: list[Child] = []
    for heading, named in f.options.items():
        boxes.append(h("p.kicker", heading) if len(f.options) > 1 else None)
        for id_, name in named.items():
            box = h("input", type="checkbox", value=id_, checked=id_ in value)
            boxes.append(h("label.tick", box, name))
    return h("fieldset.ticks", h("legend", f.caption), boxes, name=f.name)


def post(
    address: str, text: Child, values: Mapping[str, Any], kind: str = "", **more: Value
) -> Html:
    """A button for anything that is not a command."""
    return h(f"button.{kind}", text, data_post=address, data_values=_json(values), **more)


def fold(id_: str, title: Child, *content: Child, kind: str = "") -> Html:
    """Closed until it is wanted. It has a line to itself, and opens downwards."""
    return h(f"details.fold.{kind}", h("summary", title), h("div.choices", content), id=id_)


def ask(id_: str, title: Child, *content: Child, kind: str = "") -> Html:
    """A second step for what is hard to take back: a dialog, which opens clear of its button."""
    opener = h(f"button.{kind}", title, type="button", data_opens=id_, aria_haspopup="dialog")
    return join(opener, dialog(id_, title, content))


def row(id_: str, face: Child, items: Callable[[], Iterable[Item]]) -> Html:
    """A line of a list, which opens its own controls."""
    return h("details", h("summary.line", face), h("div", when_opened(id_, items)), id=id_)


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
