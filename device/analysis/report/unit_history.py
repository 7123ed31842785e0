"""What befell each unit of a battle, turn by turn."""

from collections.abc import Iterator

from quartermaster.device.analysis.document.blocks import Badge
from quartermaster.device.analysis.report.timeline import Timeline
from quartermaster.device.i18n import _
from quartermaster.device.present.battle.status import STAGES, step_name
from quartermaster.device.present.names import card_name
from quartermaster.rules import events as ev
from quartermaster.rules.battle.state import Battle, Fighter, Supplier


class UnitHistory:
    """A turn's badges are how the unit began it, and then each change."""

    def __init__(self, battle: Battle) -> None:
        self.timeline = Timeline()
        self._dealt = battle  # as the turn began
        self._noted: set[str] = set()  # in this turn
        for unit in battle.units:
            self.timeline.set(unit, battle.turn, condition(battle, unit))

    def follow(self, event: ev.Event, before: Battle, battle: Battle) -> None:
        if isinstance(event, ev.Dealt):  # after the turn's arrivals and restocking
            self._begin_turn(battle)
        elif isinstance(event, ev.Joined | ev.SupplyJoined):
            self._note(event.spec.id, battle.turn, Badge(_("Joins"), "good"))
        elif unit := getattr(event, "unit", None):
            if isinstance(event, ev.Resupplied):
                self._note(event.by, battle.turn, Badge(_("Delivered"), "good"))
            for badge in _news(unit, event, before, battle):
                self._note(unit, battle.turn, badge)

    def _begin_turn(self, battle: Battle) -> None:
        was, specs = self._dealt.units, battle.scenario.all_units
        for unit, status in battle.units.items():
            due = specs[unit].from_turn == battle.turn
            serving = isinstance(status, Supplier) and status.target
            if status is not was.get(unit) or unit in self._noted or serving or due:
                self.timeline.set(unit, battle.turn, condition(battle, unit))
        self._dealt, self._noted = battle, set()

    def _note(self, unit: str, turn: int, badge: Badge) -> None:
        badges = [*self.timeline.at(unit, turn)]
        if badges == [_ready()]:
            badges.clear()
        if badge not in badges[-1:]:
            self.timeline.set(unit, turn, [*badges, badge])
        self._noted.add(unit)


def _news(unit: str, event: ev.Event, before: Battle, battle: Battle) -> list[Badge]:
    if badge := happening(event):
        return [badge]
    now, was = condition(battle, unit), condition(before, unit)
    return [] if now == was else [new for new in now if new not in was] or now


def happening(event: ev.Event) -> Badge | None:
    match event:
        case ev.Moved():
            return Badge(_("Moving"))
        case ev.RanDry():
            return _dry()
        case ev.Left():
            return _away()
        case ev.Returned():
            return Badge(_("Refuelled"), "good")
        case ev.RanOutOfAmmo():
            return _out_of_ammo()
        case ev.Resupplied():
            return Badge(_("Resupplied"), "good")
        case ev.Captured():
            return Badge(_("Captured"), "warn")
        case ev.Destroyed():
            return lost()
    return None


def condition(battle: Battle, id_: str) -> list[Badge]:
    unit = battle.units[id_]
    if unit.destroyed:
        return [lost()]
    if battle.awaited(id_):
        return []
    if isinstance(unit, Supplier):
        return [_stage(battle, unit)]
    return [] if unit.arriving else [*_troubles(battle, unit)] or [_ready()]


def _stage(battle: Battle, truck: Supplier) -> Badge:
    if truck.target:
        target = card_name(truck.target, battle.scenario)
        return Badge(_("Resupplying {unit}").format(unit=target), "warn")
    name = _(STAGES[truck.stage])
    return Badge(name, "warn") if truck.stage == "restocking" else Badge(name)


def _troubles(battle: Battle, unit: Fighter) -> Iterator[Badge]:
    if unit.hidden:
        yield Badge(_("Hidden"))
    if not unit.on_table:
        yield _away()
    elif not unit.fuel:
        yield _dry()
    if not unit.ammo:
        yield _out_of_ammo()
    if unit.step:
        yield Badge(step_name(battle, unit.step), "warn")


def lost() -> Badge:
    return Badge(_("Lost"), "gone")


def _ready() -> Badge:
    return Badge(_("Ready"))


def _dry() -> Badge:
    return Badge(_("Dry"), "bad")


def _away() -> Badge:
    return Badge(_("Away"), "warn")


def _out_of_ammo() -> Badge:
    return Badge(_("Out of ammunition"), "bad")
