"""M6: the map, as much of it as one viewer knows."""

from collections.abc import Mapping

from msgspec import Struct, field

from quartermaster.rules.campaign.ground import Ground, SupplyLines, supply_lines
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.scenario import GM, Area


class Chart(Struct, frozen=True):
    areas: Mapping[str, Area]
    roads: Mapping[str, tuple[str, ...]]
    wins_with: int | None
    held: Mapping[str, str] = field(default_factory=dict)  # for certain: a side knows its own
    reported: Mapping[str, str] = field(default_factory=dict)  # the others, as last heard of
    routes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    supply: Mapping[str, SupplyLines] = field(default_factory=dict)  # by side


def chart(campaign: Campaign, viewer: str) -> Chart:
    scenario = campaign.scenario
    public = scenario.area, scenario.roads, scenario.map.wins_with
    if viewer == GM:
        ground = Ground(campaign)
        supply = {side: ground.connected(side) for side in campaign.playing}
        return Chart(*public, campaign.held, routes=campaign.routes, supply=supply)
    at_the_start = {area.id: area.held_by for area in scenario.areas}
    if viewer not in campaign.sides:
        return Chart(*public, reported=_still_playing(campaign, at_the_start))
    side = campaign.sides[viewer]
    held = {area: viewer for area in scenario.area if campaign.held.get(area) == viewer}
    last_heard = at_the_start | {area: seen.held_by for area, seen in side.sightings.items()}
    reported = {
        area: holder
        for area, holder in _still_playing(campaign, last_heard).items()
        if holder != viewer and area not in held
    }
    routes = {unit: to for unit, to in campaign.routes.items() if campaign.owns(viewer, unit)}
    return Chart(
        *public, held, reported, routes, {viewer: _as_believed(campaign, viewer, held, reported)}
    )


def _still_playing(campaign: Campaign, holders: Mapping[str, str | None]) -> dict[str, str]:
    return {area: side for area, side in holders.items() if side and side not in campaign.conceded}


def _as_believed(
    campaign: Campaign, viewer: str, held: Mapping[str, str], reported: Mapping[str, str]
) -> SupplyLines:
    """The true lines would show where the enemy has been, so a side's follow what it knows."""
    scenario, side = campaign.scenario, campaign.sides[viewer]
    manned = {campaign.units[unit].place for unit in campaign.survivors(viewer)}

    def seems_open(area: str) -> bool:
        sighting = side.sightings.get(area)
        enemy_seen = bool(sighting and sighting.units.keys() - campaign.conceded)
        if area in held:  # an enemy who was alone there would hold it (M4)
            return not (enemy_seen and area in manned)
        return not (enemy_seen or area in manned or area in reported or area in side.driven_from)

    bases = (base for base in scenario.bases[viewer] if base in held)
    return supply_lines(scenario.roads, bases, seems_open)
