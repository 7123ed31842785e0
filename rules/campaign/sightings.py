"""M6: what a side learns of the areas around it."""

from collections.abc import Iterator

from quartermaster.rules import events as ev
from quartermaster.rules.campaign.ground import Ground
from quartermaster.rules.campaign.state import Campaign


def reconnaissance(campaign: Campaign) -> Iterator[ev.Sighted]:
    return _sight(campaign, neighbours_too=True)


def after_movement(campaign: Campaign) -> Iterator[ev.Sighted]:
    return _sight(campaign, neighbours_too=False)


def _sight(campaign: Campaign, neighbours_too: bool) -> Iterator[ev.Sighted]:
    ground, roads = Ground(campaign), campaign.scenario.roads
    for side in campaign.playing:
        seen = {area for area, there in ground.units.items() if side in there}
        if neighbours_too:
            seen |= {near for area in seen for near in roads[area]}
        sightings = {
            area: ev.Sighting(campaign.turn, campaign.held.get(area), ground.enemies(area, side))
            for area in roads
            if area in seen
        }
        if sightings:
            yield ev.Sighted(side, sightings)
