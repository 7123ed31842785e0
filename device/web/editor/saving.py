"""From a draft to the text of its scenario file."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from quartermaster.device.armies.names import Ids
from quartermaster.device.files import scenarios
from quartermaster.device.files.text import UTF8, shown
from quartermaster.device.i18n import _
from quartermaster.device.web.editor import soundness
from quartermaster.device.web.editor.drafts import (
    Area,
    Draft,
    Event,
    Side,
    Unit,
    battle_settings,
    stop_cards,
)
from quartermaster.device.web.editor.revising import Entries, Table, revise
from quartermaster.rules import scenario as rules
from quartermaster.rules.check import TROOP_KEYS
from quartermaster.rules.schema import tidy

Settings = dict[str, object]


def to_toml(draft: Draft) -> str:
    """Its source, changed no more than it must be."""
    draft = replace(draft, units=[unit for unit in draft.units if not unit.left_out])
    soundness.require_sound(draft)
    began = scenarios.read_bytes(draft.source.encode(), _("File"), UTF8) if draft.source else None
    writer = _Battle if draft.kind == "battle" else _Campaign
    wanted = writer(draft, began.scenario if began else None).whole()
    text = revise(began.text if began else f'kind = "{draft.kind}"', wanted)
    soundness.require_accepted(text)
    return text


def _table(shape: type[Struct], settings: Mapping[str, object], **usual: object) -> Table:
    fields = msgspec.structs.fields(shape)
    defaults = {f.name: [*f.default] if isinstance(f.default, tuple) else f.default for f in fields}
    return Table(settings, defaults | {"name": settings.get("id")} | usual)


class _Writer:
    """What a battle and a campaign have in common."""

    def __init__(self, draft: Draft, began: rules.Scenario | None) -> None:
        self.draft = draft
        self.terms = battle_settings(began) if began else rules.BattleSettings()
        self.models = {unit.id: unit for unit in _units(began)} if began else {}
        others = [*began.sides, *getattr(began, "events", ())] if began else []
        known = [*self.models, *(thing.id for thing in others)]
        self.ids = _ids([*draft.sides, *draft.units, *draft.events], known)

    def top(self) -> Settings:
        draft = self.draft
        name = tidy(draft.name) or shown(" / ".join(side.name for side in draft.sides), 100)
        return {"name": name, "last_turn": draft.last_turn}

    def play(self) -> Settings:
        draft = self.draft
        settings: Settings = {"deck": draft.deck}
        stops = 0 if draft.deck == "none" else draft.stop_cards
        if stops != stop_cards(self.terms):
            settings |= {"end_turn_card": stops == 1, "stop_cards": stops if stops > 1 else 0}
        return settings | {"morale": Table({}, {}, needed=True) if draft.morale_tests else None}

    def named(self, entry: Side | Unit | Event) -> Settings:
        return {"id": self.ids[entry.id], "name": tidy(entry.name)}

    def troop(self, unit: Unit) -> Settings:
        model = self.models.get(unit.like)
        return {
            "motorised": unit.kind == "motorised",
            "experience": unit.experience,
            "cards": unit.cards,
            "ap": unit.ap,
            "runs_out_on": unit.runs_out_on,
            "fire_dice": model.fire_dice if isinstance(model, rules.Troop) else 2,
        }


class _Battle(_Writer):
    def whole(self) -> Table:
        draft = self.draft
        settings = self.top() | self.play()
        settings["fuel"] = self._shortage(rules.Fuel, "fuel", draft.fuel_from)
        settings["ammo"] = self._shortage(rules.Ammo, "ammo", draft.ammo_from)
        settings["sides"] = Entries(_table(rules.Side, self.named(side)) for side in draft.sides)
        settings["units"] = Entries(self._fighter(u) for u in draft.units if u.kind != "supply")
        trucks = (unit for unit in draft.units if unit.kind == "supply")
        settings["supply_units"] = Entries(map(self._truck, trucks))
        settings["events"] = Entries(map(self._event, draft.events))
        return _table(rules.BattleScenario, settings, units=[])

    def _shortage(self, shape: type[Struct], kind: rules.Shortage, turn: int) -> Table | None:
        hit = [self.ids[side.id] for side in self.draft.sides if getattr(side, kind)]
        if not hit:
            return None
        everyone = [self.ids[side.id] for side in self.draft.sides]
        table = _table(shape, {"from_turn": turn, "sides": hit}, sides=everyone)
        return table._replace(needed=True)

    def _fighter(self, unit: Unit) -> Table:
        model = self.models.get(unit.like)
        settings = self.named(unit) | {"side": self.ids[unit.side]} | self.troop(unit)
        settings |= {
            "morale": unit.morale,
            "from_turn": unit.from_turn,
            "arrives_on": unit.arrives_on,
            "hidden": unit.hidden,
            "fuel": not (unit.dry and unit.kind == "motorised"),
            "ammo": not unit.empty,
            "isolated": isinstance(model, rules.FightingUnit) and model.isolated,
        }
        return _table(rules.FightingUnit, settings)

    def _truck(self, unit: Unit) -> Table:
        settings = self.named(unit) | {
            "side": self.ids[unit.side],
            "vehicles": unit.count,
            "carries": unit.carries,
            "supports": self._fighters(unit.supports, unit.side) or None,
            "from_turn": unit.from_turn,
            "loads": unit.loads,
            "restocks": not unit.spent,
            "fixed": unit.fixed,
        }
        if isinstance(model := self.models.get(unit.like), rules.SupplyUnit):
            settings |= {key: getattr(model, key) for key in ("on_table", "experience", "morale")}
        return _table(rules.SupplyUnit, settings)

    def _event(self, event: Event) -> Table:
        settings = self.named(event) | {
            "text": tidy(event.text),
            "from_turn": event.from_turn,
            "once": not event.recurs,
            "calls": self._fighters(event.calls),
        }
        return _table(rules.EventCard, settings)

    def _fighters(self, ids: list[str], side: str | None = None) -> list[str]:
        units = self.draft.units if ids else []
        fighting = {u.id for u in units if u.kind != "supply" and side in (None, u.side)}
        return [self.ids[id_] for id_ in ids if id_ in fighting]


class _Campaign(_Writer):
    def __init__(self, draft: Draft, began: rules.Scenario | None) -> None:
        super().__init__(draft, began)
        self._areas = _ids(draft.areas, [area.id for area in getattr(began, "areas", ())])

    def whole(self) -> Table:
        draft = self.draft
        battles = {"last_turn": draft.battle_turns, "delivery_points": draft.delivery_points}
        settings = self.top() | {
            "gm": draft.gm,
            "truce": _table(rules.TruceTerms, {"minimum_turns": draft.truce_turns}),
            "battles": _table(rules.BattleTerms, battles | self.play()),
            "map": _table(rules.MapTerms, {"wins_with": draft.wins_with if draft.areas else None}),
            "sides": Entries(map(self._side, draft.sides)),
            "areas": Entries(map(self._area, draft.areas)),
            "units": Entries(self._unit(unit) for unit in draft.units if not unit.within),
        }
        return _table(rules.CampaignScenario, settings)

    def _side(self, side: Side) -> Table:
        depots = {tidy(d.name): d.points for d in self.draft.depots if d.side == side.id}
        figures = {"points": side.points, "production": side.production, "depots": depots}
        return _table(rules.Army, self.named(side) | figures, depots={})

    def _area(self, area: Area) -> Table:
        base = self.ids.get(area.base)
        settings = {
            "id": self._areas[area.id],
            "name": tidy(area.name),
            "base": base,
            "held_by": self.ids.get(area.held_by, base),
            "production": area.production,
            "value": area.value,
            "next_to": [self._areas[other] for other in area.next_to if other in self._areas],
            "x": _short(area.x),
            "y": _short(area.y),
        }
        return _table(rules.Area, settings, held_by=base)

    def _unit(self, unit: Unit) -> Table:
        bases = (self._areas[area.id] for area in self.draft.areas if area.base == unit.side)
        base = next(bases, "")
        settings = self.named(unit) | {
            "side": self.ids[unit.side],
            "upkeep": unit.upkeep,
            "morale": unit.morale,
            "place": self._areas.get(unit.place, base) if self._areas else tidy(unit.place),
            "speed": unit.speed,
            "from_turn": unit.from_turn,
        }
        troops = [self._troop(troop) for troop in self.draft.units if troop.within == unit.id]
        # L2: what a unit sets holds for its troops, so it can set nothing that one of them lacks.
        own = self._troop(unit)
        shared = {key: own[key] for key in TROOP_KEYS}
        shared |= {key: None for troop in troops for key in TROOP_KEYS if troop[key] is None}
        entries = Entries(_table(rules.MapTroop, troop, **shared) for troop in troops)
        return _table(rules.MapUnit, settings | shared | {"troops": entries}, place=base)

    def _troop(self, unit: Unit) -> Settings:
        return self.named(unit) | self.troop(unit) | {"cost": unit.cost}


def _units(scenario: rules.Scenario) -> list[rules.Troop | rules.SupplyUnit]:
    if isinstance(scenario, rules.BattleScenario):
        return [*scenario.all_units.values()]
    return [each for unit in scenario.units for each in (unit, *unit.troops)]


def _ids(entries: Iterable[Side | Unit | Event | Area], known: list[str]) -> dict[str, str]:
    """What is in the source keeps its id, and what is new gets one from its name."""
    unused, kept = Ids(known), set(known)
    return {entry.id: entry.id if entry.id in kept else unused.new(entry.name) for entry in entries}


def _short(number: float) -> float:
    return int(number) if number == int(number) else number
