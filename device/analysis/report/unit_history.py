"""What befell each unit of a battle, turn by turn."""

from collections import defaultdict
from collections.abc import Iterable

from quartermaster.device.analysis.document.blocks import Badge
from quartermaster.device.i18n import _
from quartermaster.device.present.names import card_name
from quartermaster.rules import events as ev
from quartermaster.rules.battle.record import apply
from quartermaster.rules.battle.state import Battle


class UnitHistory:
    """A turn's badges are how the unit began it, and then each change."""

    def __init__(self, battle: Battle) -> None:
        self.by_unit: dict[str, dict[int, list[Badge]]] = defaultdict(dict)
        self._battle = battle
        self._begin_turn()

    def follow(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            before, self._battle = self._battle, apply(self._battle, event)
            if isinstance(event, ev.Dealt):  # after the turn's arrivals and restocking
                self._begin_turn()
            elif isinstance(event, ev.Joined | ev.SupplyJoined):
                self._note(event.spec.id, Badge(_("Joins"), "good"))
            elif unit := getattr(event, "unit", None):
                self._change(unit, event, before)

    def _begin_turn(self) -> None:
        for unit in self._battle.units:
            self.by_unit[unit][self._battle.turn] = condition(self._battle, unit)

    def _change(self, unit: str, event: ev.Event, before: Battle) -> None:
        if isinstance(event, ev.Resupplied):
            self._note(event.by, Badge(_("Delivered"), "good"))
        if badge := happening(event):
            self._note(unit, badge)
        elif (now := condition(self._battle, unit)) != (was := condition(before, unit)):
            for badge in [new for new in now if new not in was] or now:
                self._note(unit, badge)

    def _note(self, unit: str, badge: Badge) -> None:
        badges = self.by_unit[unit].setdefault(self._battle.turn, [])
        if badges == [_ready()]:
            badges.clear()
        if badge not in badges[-1:]:
            badges.append(badge)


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
        case ev.Destroyed():
            return lost()
    return None


def condition(battle: Battle, unit: str) -> list[Badge]:
    status = battle.units[unit]
    if status.destroyed:
        return [lost()]
    if battle.awaited(unit):
        return []
    if status.target:
        target = card_name(status.target, battle.scenario)
        return [Badge(_("Resupplying {unit}").format(unit=target), "warn")]
    if status.stage == "empty":
        return [Badge(_("Empty"))]
    if status.stage:
        return [Badge(_("Restocking"), "warn") if status.stage == "restocking" else _ready()]
    troubles = [_away()] if not status.on_table else [] if status.fuel else [_dry()]
    return troubles + ([] if status.ammo else [_out_of_ammo()]) or [_ready()]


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
