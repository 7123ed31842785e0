"""Lays offers out as choices: a group is a menu, a number a dial, and a confirmation a page."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import (
    Choice,
    Context,
    Dial,
    Go,
    Menu,
    Page,
    PageMaker,
    confirm,
)
from quartermaster.device.oled.picker import picker
from quartermaster.device.present.model import Field, Group, Item, Offer, Slot, available
from quartermaster.device.present.names import leading_on

Source = Callable[[Context], Sequence[Item]]


def choices(source: Source, context: Context, then: Go) -> list[Choice]:
    """`source` is asked again whenever one of its groups is drawn, so none goes stale."""
    return [_row(item, source, then) for item in source(context) if _by_buttons(item)]


def slots(source: Callable[[Context], Sequence[Slot]], context: Context, then: Go) -> list[Choice]:
    """A row for each, whether or not it offers anything now."""

    def items(now: Context) -> Sequence[Item]:
        return available(source(now))

    return [
        in_place(slot.label, next((_row(item, items, then) for item in slot.items), None))
        for slot in source(context)
    ]


def in_place(label: str, row: Choice | None) -> Choice:
    """What cannot be done now stands in brackets, so that the same presses reach the same row."""
    return row or Choice(f"({label})")


def menu(title: str, source: Source, then: Go) -> PageMaker:
    return lambda context: Menu(title, choices(source, context, then))


def choice(offer: Offer, then: Go = Go.HOME, open: PageMaker | None = None) -> Choice:
    """`open` follows an offer that has no fields."""
    if ticks := next((field for field in offer.fields if field.options), None):
        ticked = frozenset(getattr(offer.command, ticks.name))
        return Choice(leading_on(offer.label), open=partial(_ticks, offer, ticks, ticked, 0, then))
    if pick := next((field for field in offer.fields if field.one_of), None):
        onward = partial(_one_of, offer, pick, then, open)
        return Choice(leading_on(offer.label), open=onward, detail=offer.detail)
    if any(not field.phone_only for field in offer.fields):
        return Choice(
            leading_on(offer.label), open=partial(_dial, offer, {}, then), detail=offer.detail
        )
    if offer.confirm:
        sure = confirm(offer.label, offer.confirm, Choice(offer.verb, offer.command, then, open))
        return Choice(offer.label, open=sure, detail=offer.detail)
    return Choice(offer.label, offer.command, then, open, detail=offer.detail)


def _by_buttons(item: Item) -> bool:
    """Buttons cannot type, so a text must have a default."""
    fields = item.fields if isinstance(item, Offer) else ()
    return not fields or any(f.values or f.options or f.one_of or f.phone_only for f in fields)


def _row(item: Item, source: Source, then: Go) -> Choice:
    if isinstance(item, Group):
        label = item.title if item.detail else leading_on(item.title)
        return Choice(label, open=partial(_group, item.id, source, then), detail=item.detail)
    return Choice(item) if isinstance(item, str) else choice(item, then)


def _group(id_: str, source: Source, then: Go, context: Context) -> Page | None:
    def find(context: Context) -> Group | None:
        return next((i for i in source(context) if isinstance(i, Group) and i.id == id_), None)

    def items(context: Context) -> Sequence[Item]:
        return group.items() if (group := find(context)) else ()

    group = find(context)
    return Menu(group.title, choices(items, context, then)) if group else None


def _one_of(
    offer: Offer, field: Field, then: Go, open: PageMaker | None, context: Context
) -> Page | None:
    """Once it is picked, the offer goes on with its other fields or its confirmation."""
    rest = [other for other in offer.fields if other is not field]
    picks = []
    for value, name in (field.one_of or {}).items():
        picked = replace(offer, label=name, command=offer.given({field.name: value}), fields=rest)
        picks.append(replace(choice(picked, then, open), label=name))
    return picker(field.caption, lambda now: picks, context, harmless=field.harmless)


def _ticks(
    offer: Offer, field: Field, ticked: frozenset[str], at: int, then: Go, context: Context
) -> Page:
    """ROLL ticks a row or clears it. The last row is the way on."""
    rows, chosen, options = [], [], field.options or {}
    for heading, named in options.items():
        if len(options) > 1:
            rows.append(Choice(heading))
        for id_, name in named.items():
            again = partial(_ticks, offer, field, ticked ^ {id_}, len(rows), then)
            rows.append(Choice(f"[{'x' if id_ in ticked else ' '}] {name}", None, Go.BACK, again))
            if id_ in ticked:
                chosen.append(id_)
    done = Choice(offer.verb, offer.given({field.name: tuple(chosen)}), then, None, offer.confirm)
    first = 1 if len(options) > 1 else 0  # below a heading
    return Menu(field.caption, [*rows, done], max(at, first))


def _dial(offer: Offer, values: dict[str, int], then: Go, context: Context) -> Page:
    field, *later = (f for f in offer.fields if not f.phone_only and f.name not in values)

    def choose(value: int) -> Choice:
        given = values | {field.name: value}
        if later:
            return Choice(_("OK"), then=Go.BACK, open=partial(_dial, offer, given, then))
        if field.start is None and not value:  # nothing would move
            return Choice(offer.verb, then=Go.BACK)
        return Choice(offer.verb, offer.given(given), then)

    assert field.values
    start = max(field.start or 0, field.values.start)
    return Dial(offer.label, field.caption, field.values, start, choose)
