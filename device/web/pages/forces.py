"""A battle's armies: each unit's fuel and ammunition, and each supply unit on its round."""

from functools import cache, partial

from quartermaster.device.html import Child, Html, h, join
from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle import menus, offers
from quartermaster.device.present.battle.status import STAGES, particulars, status
from quartermaster.device.present.model import Item, Offer
from quartermaster.device.present.names import card_name
from quartermaster.device.web.pages import controls
from quartermaster.device.web.pages.frame import icon, panel
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import supply
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.scenario import GM, Side
from quartermaster.rules.views import BattleView


def army(side: Side, view: BattleView) -> Html:
    battle = view.battle
    units = [unit.id for unit in battle.scenario.all_units.values() if unit.side == side.id]
    n = sum(battle.units[unit].in_need for unit in units)
    in_need = ngettext("{n} unit in need", "{n} units in need", n).format(n=n) if n else ""
    row = _row_with_choices if view.viewer in (GM, side.id) else _row
    return panel(
        f"army.side-{battle.scenario.sides.index(side) % 4}",
        side.name,
        h("ul.units", (h(f"li.unit.{_state(battle, u)}", row(u, view)) for u in units)),
        note=h("p.count", in_need),
    )


def legend() -> Html:
    shapes = {"card": _("In the deck"), "check": _("Drawn"), "fuel": _("Fuel"), "ammo": _("Ammo")}
    items = (h("li", icon(shape), words) for shape, words in shapes.items())
    return h("ul.key-to-marks", items, aria_hidden="true")


def _state(battle: Battle, unit: str) -> str:
    has = battle.units[unit]
    states = {
        "truck": has.stage,
        "active": unit == battle.active,
        "lost": has.destroyed,
        "away": not (has.on_table or has.stage),
        "needy": has.in_need,
    }
    return ".".join(name for name, holds in states.items() if holds)


def _row(unit: str, view: BattleView) -> Html:
    return h("div.line", _face(view.battle, unit))


def _row_with_choices(unit: str, view: BattleView) -> Child:
    battle, draws = view.battle, offers.draws([unit], view)
    details = controls.row(f"unit-{unit}", _face(battle, unit), partial(_choices, unit, view))
    words = h("span.unseen", _("Activate {unit}").format(unit=card_name(unit, battle.scenario)))
    return details, [controls.button(draw, "draw", join(icon("play"), words)) for draw in draws]


def _choices(unit: str, view: BattleView) -> list[Item]:
    items = menus.for_unit(unit, view)
    rest = (i for i in items if not (isinstance(i, Offer) and i.command == cmd.Draw(unit)))
    return [" · ".join(particulars(view.battle, unit)), *rest]


def _face(battle: Battle, unit: str) -> Child:
    has = battle.units[unit]
    text = h(
        "span.who",
        h("b", card_name(unit, battle.scenario)),
        h("small", " · ".join(status(battle, unit) + _queue(battle, unit))),
    )
    if has.stage or has.destroyed:
        return _card(battle, unit), text, None if has.destroyed else _round(has.stage)
    motorised = battle.scenario.fighters[unit].motorised or not has.fuel
    fuel = _gauge("fuel", has.fuel, _("Has fuel"), _("Out of fuel")) if motorised else None
    return (
        _card(battle, unit),
        text,
        fuel,
        _gauge("ammo", has.ammo, _("Has ammo"), _("Out of ammo")),
    )


def _queue(battle: Battle, unit: str) -> list[str]:
    has = battle.units[unit]
    if has.destroyed or not has.stage:
        return []
    n = sum(other != has.target for other in supply.waiting_for(battle, unit))
    return [ngettext("{n} waiting", "{n} waiting", n).format(n=n)] if n else []


def _card(battle: Battle, unit: str) -> Html:
    if battle.units[unit].destroyed:
        shape, words = "cross", _("Destroyed")
    elif unit == battle.active:
        shape, words = "play", _("Active")
    elif battle.holds(unit):
        shape, words = "card", _("In the deck")
    elif unit in battle.drawn:
        shape, words = "check", _("Drawn")
    else:
        shape, words = "dash", _("Not in the deck")
    return _mark(shape, words)


@cache
def _mark(shape: str, words: str) -> Html:
    return h(f"span.mark.is-{shape}", icon(shape), role="img", aria_label=words, title=words)


@cache
def _gauge(stock: str, full: bool, has: str, lacks: str) -> Html:
    """An empty one is struck through and boxed, so that it reads without colour."""
    words = has if full else lacks
    shapes = [icon(stock), None if full else icon("strike")]
    return h(
        f"span.gauge.{'' if full else 'out'}", shapes, role="img", aria_label=words, title=words
    )


def _round(stage: str | None) -> Html:
    """S5 to S8 as a road, with the truck at its present stop."""
    stops = (
        h(f"span.stop.{'here' * (s == stage)}", icon("truck") if s == stage else h("i"), _(name))
        for s, name in STAGES.items()
    )
    return h("span.road", stops, aria_hidden="true")
