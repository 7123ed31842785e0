"""M6: the map, as much of it as one viewer knows."""

from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from quartermaster.rules.campaign.ground import Ground, SupplyLines, supply_lines
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.events import Sighting
from quartermaster.rules.scenario import GM, Area


class Chart(Struct, frozen=True):
    areas: Mapping[str, Area]
    roads: Mapping[str, tuple[str, ...]]
    wins_with: int | None
    held: Mapping[str, str] = field(default_factory=dict)  # for certain: a side knows its own
    reported: Mapping[str, str] = field(default_factory=dict)  # other sides', as last heard of
    driven_from: frozenset[str] = frozenset()  # lost, and not sighted since
    enemies: Mapping[str, Sighting] = field(default_factory=dict)  # where some may still be
    contested: frozenset[str] = frozenset()  # where the viewer's units are with an enemy
    routes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    supply: Mapping[str, SupplyLines] = field(default_factory=dict)  # by side


def chart(campaign: Campaign, viewer: str) -> Chart:
    scenario = campaign.scenario
    public = Chart(scenario.area, scenario.roads, scenario.map.wins_with)
    if viewer == GM:
        return _as_it_is(campaign, public)
    if viewer in campaign.sides:
        return _as_believed(campaign, viewer, public)
    return replace(public, reported={a.id: a.held_by for a in scenario.areas if a.held_by})


def _as_it_is(campaign: Campaign, public: Chart) -> Chart:
    ground = Ground(campaign)
    return replace(
        public,
        held=campaign.held,
        contested=frozenset(area for area, sides in ground.units.items() if len(sides) > 1),
        routes=campaign.routes,
        supply={side: ground.connected(side) for side in campaign.playing},
    )


def _as_believed(campaign: Campaign, viewer: str, public: Chart) -> Chart:
    """The true supply lines would show where the enemy has been, so these follow what is known."""
    scenario, side = campaign.scenario, campaign.sides[viewer]
    held = {area: viewer for area in scenario.area if campaign.held.get(area) == viewer}
    manned = {campaign.units[unit].place for unit in campaign.survivors(viewer)}
    rivals = {*campaign.playing} - {viewer}
    won = {battle.name: battle.turn for battle in campaign.past_battles if battle.winner == viewer}
    reported, enemies = {}, {}
    for area in scenario.areas:
        seen = side.sightings.get(area.id)
        holder = seen.held_by if seen else area.held_by
        if holder and holder in rivals and area.id not in held:
            reported[area.id] = holder
        # An enemy alone in an area would hold it (M4), and one that was beaten has left (M7).
        beaten = seen is not None and won.get(area.id, 0) >= seen.turn
        gone = area.id in held and (area.id not in manned or beaten)
        if seen and not gone and (units := {s: n for s, n in seen.units.items() if s in rivals}):
            enemies[area.id] = replace(seen, units=units)
    driven_from = side.driven_from.difference(held)
    contested = manned.difference(held) | manned.intersection(enemies)
    closed = {*reported, *enemies, *driven_from, *contested}
    bases = (base for base in scenario.bases[viewer] if base in held)
    return replace(
        public,
        held=held,
        reported=reported,
        driven_from=driven_from,
        enemies=enemies,
        contested=frozenset(contested),
        routes={unit: to for unit, to in campaign.routes.items() if campaign.owns(viewer, unit)},
        supply={viewer: supply_lines(scenario.roads, bases, lambda area: area not in closed)},
    )
