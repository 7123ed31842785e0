"""M2, M3, M7: giving a route, following it, and falling back."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from quartermaster.rules import events as ev
from quartermaster.rules.campaign.ground import Ground
from quartermaster.rules.campaign.state import Campaign, Engagement
from quartermaster.rules.refusal import Reason, Refusal


def order(campaign: Campaign, id_: str, areas: Sequence[str]) -> ev.Routed:
    """M2: it looks only at the roads and the unit, so no refusal tells of the enemy."""
    unit, scenario = campaign.surviving(id_), campaign.scenario
    if len(areas) > unit.speed:
        raise Refusal("M2", Reason.ROUTE_TOO_LONG, id_, speed=unit.speed)
    route = tuple(map(campaign.area, areas))
    for here, there in pairwise((unit.place, *route)):
        if there not in scenario.roads[here]:
            start, end = scenario.area[here].name, scenario.area[there].name
            raise Refusal("M2", Reason.NO_ROAD, start=start, end=end)
    return ev.Routed(id_, route)


def follow(campaign: Campaign) -> Iterator[ev.CampaignEvent]:
    """M3: one step at a time, and in each step one side at a time."""
    movement, sides = _Movement(campaign), list(campaign.sides)
    first = (campaign.turn - 1) % len(sides)
    for step in range(max(map(len, campaign.routes.values()), default=0)):
        for side in sides[first:] + sides[:first]:
            movement.step(side, step)
    yield ev.MovementEnded()
    for side, paths in movement.paths.items():
        if paths:
            halted = tuple(u for u, path in paths.items() if len(path) < len(campaign.routes[u]))
            yield ev.Marched(side, {unit: tuple(path) for unit, path in paths.items()}, halted)
    yield from movement.ground.claims()


class _Movement:
    def __init__(self, campaign: Campaign) -> None:
        self.ground = Ground(campaign)
        # By side and unit, the areas that it has entered so far.
        self.paths: dict[str, dict[str, list[str]]] = {side: {} for side in campaign.sides}
        self._routes: dict[str, Sequence[str]] = {}  # of those that have not halted
        self._engaged: set[str] = set()
        for id_, unit in campaign.units.items():
            if route := campaign.routes.get(id_):
                starved = unit.isolated or campaign.sides[unit.side].shortfall
                self._routes[id_] = route[: min(unit.speed, 1) if starved else unit.speed]
                self.paths[unit.side][id_] = []
                if self.ground.has_enemy(unit.place, unit.side):
                    self._engaged.add(id_)

    def step(self, side: str, step: int) -> None:
        """All of a side's units step together."""
        ground, left, entered = self.ground, set(), set()
        for unit, path in self.paths[side].items():
            route = self._routes.get(unit, ())
            if step >= len(route):
                continue
            if step == 0 and unit in self._engaged and ground.held.get(route[0]) != side:
                del self._routes[unit]
                continue
            left.add(ground.place[unit])
            entered.add(route[step])
            path.append(route[step])
            ground.move(unit, route[step])
            if ground.has_enemy(route[step], side):
                del self._routes[unit]
        for area in entered:
            self._halt_enemies(area, side)
        ground.claim(left | entered)

    def _halt_enemies(self, area: str, side: str) -> None:
        for other, units in self.ground.units[area].items():
            if other != side:
                for unit in units:
                    self._routes.pop(unit, None)


def fall_back(campaign: Campaign, area: str, fought: Engagement) -> Iterator[ev.FellBack]:
    """M7: the losers leave the area. What is open is judged before any of them does."""
    ground = Ground(campaign)
    for side in fought.sides:
        open_ = [near for near in campaign.scenario.roads[area] if ground.is_open(near, side)]
        if side == fought.winner or not open_:
            continue
        otherwise = next((near for near in open_ if ground.held.get(near) == side), open_[0])
        places = {}
        for unit in ground.units[area].get(side, ()):
            if unit in fought.units:
                came_from = campaign.came_from.get(unit, otherwise)
                places[unit] = came_from if came_from in open_ else otherwise
        if places:
            yield ev.FellBack(side, places)
