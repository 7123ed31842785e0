"""A battle's units as the rows of a list: each with its badges, and what can be done with it."""

from functools import partial

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle import menus, offers
from quartermaster.device.present.battle.status import STAGES, particulars, status
from quartermaster.device.present.model import Badge, Item, Row, Tone, Track, available
from quartermaster.device.present.names import name_of
from quartermaster.rules.battle import supply
from quartermaster.rules.battle.state import Battle, Fighter, Supplier
from quartermaster.rules.commands import Stage
from quartermaster.rules.scenario import GM
from quartermaster.rules.views import BattleView

ROUND: tuple[Stage, ...] = ("ready", "resupplying", "empty", "restocking")
ONE_WAY: tuple[Stage, ...] = ("ready", "resupplying", "spent")


def row(id_: str, view: BattleView) -> Row:
    battle, unit = view.battle, view.battle.units[id_]
    own = view.viewer in (GM, battle.scenario.all_units[id_].side)
    lines, badges, track = status(battle, id_), list[Badge](), None
    if isinstance(unit, Fighter) and not unit.destroyed:
        badges = _gauges(battle, id_, unit)
    elif isinstance(unit, Supplier) and not unit.destroyed:
        lines, track = [*lines, *_queue(battle, id_, unit)], _round(battle, id_, unit)
    opens = own or (isinstance(unit, Supplier) and offers.capture(id_, view))
    quick = next(iter(offers.activation(id_, view)), None) if own else None
    if battle.scenario.deck == "box" and id_ not in battle.callable:  # the box chooses the card
        quick = None
    return Row(
        id_,
        name_of(id_, view),
        lines,
        _tones(battle, id_),
        _mark(battle, id_),
        badges,
        track,
        quick=quick,
        items=partial(_items, id_, view) if opens else None,
    )


def legend() -> list[Badge]:
    return [
        Badge("card", _("In the deck")),
        Badge("check", _("Drawn")),
        Badge("fuel", _("Fuel")),
        Badge("ammo", _("Ammo")),
    ]


def _items(unit: str, view: BattleView) -> list[Item]:
    """Without its activation, which the row has."""
    items = available(menus.for_unit(unit, view))
    rest = (item for item in items if isinstance(item, str) or item.id not in ("draw", "call"))
    return [" · ".join(particulars(view.battle, unit)), *rest]


def _tones(battle: Battle, id_: str) -> list[Tone]:
    unit = battle.units[id_]
    fights = isinstance(unit, Fighter)
    tones: dict[Tone, bool] = {
        "active": id_ == battle.active,
        "lost": unit.destroyed,
        "away": fights and not unit.on_table,
        "needy": isinstance(unit, Fighter) and unit.present and (unit.in_need or unit.step > 0),
    }
    return [tone for tone, so in tones.items() if so]


def _mark(battle: Battle, unit: str) -> Badge:
    cards = battle.scenario.cards_of[unit]
    left = sum(map(battle.holds, cards))
    if battle.units[unit].destroyed:
        return Badge("cross", _("Destroyed"))
    if unit == battle.active:
        return Badge("play", _("Active"))
    if left:
        return (
            Badge("cards", offers.cards_left(left)) if left > 1 else Badge("card", _("In the deck"))
        )
    if not battle.drawn.isdisjoint(cards):
        return Badge("check", _("Drawn"))
    return Badge("dash", _("Not in the deck"))


def _gauges(battle: Battle, id_: str, unit: Fighter) -> list[Badge]:
    fuel = Badge("fuel", _("Has fuel") if unit.fuel else _("Out of fuel"), alarm=not unit.fuel)
    ammo = Badge("ammo", _("Has ammo") if unit.ammo else _("Out of ammo"), alarm=not unit.ammo)
    return [fuel, ammo] if battle.scenario.fighters[id_].motorised or not unit.fuel else [ammo]


def _queue(battle: Battle, id_: str, truck: Supplier) -> list[str]:
    n = sum(unit != truck.target for unit in supply.waiting_for(battle, id_))
    return [ngettext("{n} waiting", "{n} waiting", n).format(n=n)] if n else []


def _round(battle: Battle, id_: str, truck: Supplier) -> Track:
    """S5 to S9."""
    spec = battle.scenario.trucks[id_]
    usual = ROUND if spec.refills else ONE_WAY
    stages = usual if truck.stage in usual else (*usual, truck.stage)  # after a correction
    names = [_(STAGES[stage]) for stage in stages]
    return Track(names, stages.index(truck.stage), "crate" if spec.fixed else "truck")
