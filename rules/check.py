"""Makes a scenario of a parsed file, or lists everything that is wrong with it."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import msgspec

from quartermaster.rules.scenario import (
    EXPERIENCE,
    EXPERIENCE_OVER,
    HIDDEN,
    MAX_AREAS,
    MAX_DEPOTS,
    MAX_SIDES,
    MAX_STEPS,
    MAX_UNITS,
    PHASES,
    PRODUCTION,
    RESERVED_IDS,
    BattleScenario,
    CampaignScenario,
    Scenario,
    card_ids,
)
from quartermaster.rules.schema import Flaw, KeyPath, Problem, fit, plain_key, tidy, unknown

Table = dict[str, Any]
Entry = tuple[KeyPath, Table]
KINDS: dict[str, type[Scenario]] = {"battle": BattleScenario, "campaign": CampaignScenario}
LISTS = ("sides", "units", "supply_units", "events")
TOP_KEYS = {"kind", *BattleScenario.__struct_fields__, *CampaignScenario.__struct_fields__}
# A unit's are its troops' defaults.
TROOP_KEYS = ("cost", "motorised", "experience", "fire_dice", "cards", "ap", "runs_out_on")
MAX_PROBLEMS = 1000
CAMPAIGN_KEYS = {"phases", "gm", "truce", "points", "production", "upkeep", "battles", "troops"}
CAMPAIGN_KEYS |= {"areas", "map", "depots"}


class BadScenario(Exception):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)


def check(raw: Table, default_name: str = "") -> Scenario:
    top = {plain_key(key): value for key, value in raw.items()}
    if too_many := list(_too_many(top)):
        raise BadScenario(too_many)
    kind, problems = _kind(top)
    table, misfits = fit(raw, kind)
    rest = _battle(table) if kind is BattleScenario else _campaign(table)
    problems += islice(chain(misfits, _ids(table), rest), MAX_PROBLEMS)
    if problems:
        raise BadScenario(problems)
    table["name"] = table.get("name") or tidy(default_name)[:100]
    for _, entry in chain(_entries(table, *LISTS, "areas"), _troops(table)):
        entry["name"] = entry.get("name") or entry["id"]
    scenario: Scenario = msgspec.convert(table, kind)
    return scenario


def _too_many(top: Table) -> Iterator[Problem]:
    size = {key: len(top[key]) if isinstance(top.get(key), list) else 0 for key in LISTS}
    for key, found, limit in (
        ("units", size["units"] + size["supply_units"], MAX_UNITS),
        ("sides", size["sides"], MAX_SIDES),
        ("events", size["events"], MAX_UNITS),
    ):
        if found > limit:
            yield Problem((key,), Flaw.TOO_MANY, found, limits={"high": limit})


def _kind(top: Table) -> tuple[type[Scenario], list[Problem]]:
    """Without a usable `kind` the likelier one is checked, so that the other errors show too."""
    word = tidy(str(top.get("kind", ""))).casefold()
    if word in KINDS:
        return KINDS[word], []
    entries = [e for key in LISTS if isinstance(top.get(key), list) for e in top[key]]
    keys = {*top, *(plain_key(key) for e in entries if isinstance(e, dict) for key in e)}
    likely = "campaign" if keys & CAMPAIGN_KEYS else "battle"
    flaw = Flaw.NOT_A_CHOICE if "kind" in top else Flaw.MISSING
    return KINDS[likely], [Problem(("kind",), flaw, top.get("kind"), likely, tuple(KINDS))]


def _entries(table: Table, *lists: str) -> Iterator[Entry]:
    for key in lists:
        for n, entry in enumerate(table.get(key, [])):
            yield (key, n), entry


def _troops(table: Table) -> Iterator[Entry]:
    for place, unit in _entries(table, "units"):
        yield from (((*place, *within), troop) for within, troop in _entries(unit, "troops"))


def _ids(table: Table) -> Iterator[Problem]:
    seen = set()
    for place, entry in chain(_entries(table, *LISTS), _troops(table)):
        id_ = entry.get("id")
        if id_ is None:
            continue
        if " " in id_:
            yield Problem((*place, "id"), Flaw.BAD_ID, id_, id_.lower().replace(" ", "-"))
        elif id_.casefold() in RESERVED_IDS:
            yield Problem((*place, "id"), Flaw.RESERVED_ID, id_)
        elif id_.casefold() in seen:
            yield Problem((*place, "id"), Flaw.REPEATED, id_)
        seen.add(id_.casefold())


def _index(entries: Iterable[Table]) -> dict[str, str]:
    return {entry["id"].casefold(): entry["id"] for entry in entries if "id" in entry}


def _resolve(holder: Any, place: KeyPath, known: dict[str, str], flaw: Flaw) -> Iterator[Problem]:
    """Rewrites a reference in the case of the thing that it names."""
    name = holder[place[-1]]
    if name is None:
        return
    if name.casefold() in known:
        holder[place[-1]] = known[name.casefold()]
    else:
        yield unknown(place, flaw, name, known.values())


def _resolve_all(
    names: Any, place: KeyPath, known: dict[str, str], flaw: Flaw
) -> Iterator[Problem]:
    if not names:
        yield Problem(place, Flaw.TOO_FEW, limits={"low": 1})
    else:
        for n in range(len(names)):
            yield from _resolve(names, (*place, n), known, flaw)
        names[:] = dict.fromkeys(names)


def _sides(table: Table, least: int) -> Iterator[Problem]:
    if "sides" not in table:
        return
    if len(table["sides"]) < least:
        yield Problem(("sides",), Flaw.TOO_FEW, limits={"low": least})
    sides = _index(table["sides"])
    for place, unit in _entries(table, "units", "supply_units"):
        if "side" in unit:
            yield from _resolve(unit, (*place, "side"), sides, Flaw.UNKNOWN_SIDE)
    for key in ("fuel", "ammo"):
        if "sides" in table.get(key, {}):
            yield from _resolve_all(table[key]["sides"], (key, "sides"), sides, Flaw.UNKNOWN_SIDE)


def _battle(table: Table) -> Iterator[Problem]:
    yield from _sides(table, least=1)
    if table.get("units") == []:
        yield Problem(("units",), Flaw.TOO_FEW, limits={"low": 1})
    yield from _supports(table)
    yield from _card_game(table)
    yield from _settings(table, (), _entries(table, "units", "supply_units"))


def _settings(table: Table, at: KeyPath, units: Iterable[Entry]) -> Iterator[Problem]:
    """X2. The usual scores are written into the scenario, so that a saved game keeps them."""
    for key in ("end_turn_card", "stop_cards"):
        if table.get(key) and table.get("deck") == "none":
            yield Problem((*at, key), Flaw.NEEDS_DECK)
    if "experience" in table and "experience_test" not in table:
        yield Problem((*at, "experience"), Flaw.WHICH_WAY)
    usual = EXPERIENCE_OVER if table.get("experience_test") == "over" else EXPERIENCE
    table["experience"] = usual | table.get("experience", {})
    yield from _steps(table.get("morale", {}), (*at, "morale", "steps"))
    levels = {level: level for level in table["experience"]}
    for place, unit in units:
        if place[0] == "units":
            unit.setdefault("experience", "regular")
        if "experience" in unit:
            yield from _resolve(unit, (*place, "experience"), levels, Flaw.UNKNOWN_LEVEL)


def _steps(morale: Table, place: KeyPath) -> Iterator[Problem]:
    """G5."""
    steps = morale.get("steps")
    if steps == []:
        yield Problem(place, Flaw.TOO_FEW, limits={"low": 1})
    elif steps and len(steps) > MAX_STEPS:
        yield Problem(place, Flaw.TOO_MANY, len(steps), limits={"high": MAX_STEPS})
    for n, step in enumerate(steps or ()):
        if step == "":
            yield Problem((*place, n), Flaw.MISSING)


def _card_game(table: Table) -> Iterator[Problem]:
    """F7, G1, G3, G4."""
    units = [unit for _, unit in _entries(table, "units")]
    for place, unit in _entries(table, "units"):
        if unit.get("fuel") is False and not unit.get("motorised"):
            yield Problem((*place, "fuel"), Flaw.DRY_ON_FOOT)
    for place, event in _entries(table, "events"):
        if event.get("calls"):
            calls = (*place, "calls")
            yield from _resolve_all(event["calls"], calls, _index(units), Flaw.UNKNOWN_FIGHTER)
    hiding = (unit.get("side", "") for unit in units if unit.get("hidden"))
    hidden_cards = [HIDDEN + side for side in hiding if table.get("deck") != "none"]
    yield from _made_ids(table, [*_further_cards(units), *hidden_cards])


def _further_cards(troops: Iterable[Table]) -> Iterator[str]:
    for troop in troops:
        yield from card_ids(troop.get("id", ""), troop.get("cards", 1))[1:]


def _made_ids(table: Table, made: Iterable[str]) -> Iterator[Problem]:
    """The ids that settings make are reserved only where they are used."""
    reserved = {id_.casefold() for id_ in made}
    for place, entry in chain(_entries(table, *LISTS), _troops(table)):
        if entry.get("id", "").casefold() in reserved:
            yield Problem((*place, "id"), Flaw.RESERVED_ID, entry["id"])


def _supports(table: Table) -> Iterator[Problem]:
    """S2: a supply unit serves units of its own side, and there must be one."""
    if "units" not in table:
        return
    units = table["units"]
    reached = {unit.get("side") for unit in units if not unit.get("isolated")}
    by_side = {
        side: _index(unit for unit in units if unit.get("side") == side)
        for side in _index(table.get("sides", [])).values()
    }
    for place, truck in _entries(table, "supply_units"):
        own = by_side.get(truck.get("side", ""))
        if own is None:
            continue
        if "supports" in truck:
            yield from _resolve_all(truck["supports"], (*place, "supports"), own, Flaw.UNKNOWN_UNIT)
        elif truck["side"] not in reached and all(unit.get("side") in by_side for unit in units):
            yield Problem((*place, "side"), Flaw.NOBODY_TO_SUPPORT, truck["side"])


def _campaign(table: Table) -> Iterator[Problem]:
    yield from _sides(table, least=2)
    yield from _phases(table)
    for place, side in _entries(table, "sides"):
        if (depots := len(side.get("depots", ()))) > MAX_DEPOTS:
            yield Problem((*place, "depots"), Flaw.TOO_MANY, depots, limits={"high": MAX_DEPOTS})
    if table.get("areas"):
        yield from _map(table)
    elif "wins_with" in table.get("map", ()):
        yield Problem(("map", "wins_with"), Flaw.NEEDS_MAP)
    if (troops := sum(1 for _ in _troops(table))) > MAX_UNITS:
        yield Problem(("units",), Flaw.TOO_MANY, troops, limits={"high": MAX_UNITS})
    fighters: list[Entry] = []
    for place, unit in _entries(table, "units"):
        for within, troop in _entries(unit, "troops") if unit.get("troops") else [((), unit)]:
            troop |= {key: unit[key] for key in TROOP_KEYS if key in unit and key not in troop}
            fighters.append(((*place, *within), troop))
    yield from _made_ids(table, _further_cards(troop for _, troop in fighters))
    yield from _settings(table.setdefault("battles", {}), ("battles",), fighters)


def _phases(table: Table) -> Iterator[Problem]:
    """C1: the phases have names, all different, and production is one of them."""
    phases = table.get("phases")
    if phases is None:
        return
    seen = set()
    for n, phase in enumerate(phases):
        if phase is None:
            continue
        if not phase:
            yield Problem(("phases", n), Flaw.MISSING)
        elif phase.casefold() in seen:
            yield Problem(("phases", n), Flaw.REPEATED, phase)
        elif phase.casefold() in PHASES:
            phases[n] = phase.casefold()
        seen.add(phase.casefold())
    if PRODUCTION not in seen:
        yield Problem(("phases",), Flaw.NO_PRODUCTION)
    elif table.get("areas") and tuple(phase for phase in phases if phase in PHASES) != PHASES:
        yield Problem(("phases",), Flaw.MAP_PHASES, ", ".join(PHASES))  # M1


def _map(table: Table) -> Iterator[Problem]:
    """M1. Areas have ids of their own, so one may be called as a side or a unit is."""
    if len(table["areas"]) > MAX_AREAS:
        yield Problem(("areas",), Flaw.TOO_MANY, len(table["areas"]), limits={"high": MAX_AREAS})
        return
    areas, sides = _index(table["areas"]), _index(table.get("sides", []))
    seen: set[str] = set()
    first_base: dict[str, str] = {}
    for place, area in _entries(table, "areas"):
        id_ = area.get("id", "")
        if " " in id_:
            yield Problem((*place, "id"), Flaw.BAD_ID, id_, id_.lower().replace(" ", "-"))
        elif id_ and id_.casefold() in seen:
            yield Problem((*place, "id"), Flaw.REPEATED, id_)
        seen.add(id_.casefold())
        yield from _area(area, place, areas, sides)
        if "base" in area:
            first_base.setdefault(area["base"], id_)
    for place, side in _entries(table, "sides"):
        if "id" in side and side["id"] not in first_base:
            yield Problem((*place, "id"), Flaw.NO_BASE, side["id"])
    for place, unit in _entries(table, "units"):
        if unit.get("place"):
            yield from _resolve(unit, (*place, "place"), areas, Flaw.UNKNOWN_AREA)
        else:
            unit["place"] = first_base.get(unit.get("side", ""), "")


def _area(
    area: Table, place: KeyPath, areas: dict[str, str], sides: dict[str, str]
) -> Iterator[Problem]:
    if area.get("next_to"):
        yield from _resolve_all(area["next_to"], (*place, "next_to"), areas, Flaw.UNKNOWN_AREA)
        if "id" in area and area["id"] in area["next_to"]:
            yield Problem((*place, "next_to"), Flaw.ROAD_TO_ITSELF, area["id"])
    for key in ("base", "held_by"):
        if key in area:
            yield from _resolve(area, (*place, key), sides, Flaw.UNKNOWN_SIDE)
    if "base" in area:
        area.setdefault("held_by", area["base"])
    if ("x" in area) != ("y" in area):
        yield Problem((*place, "y" if "x" in area else "x"), Flaw.MISSING)
