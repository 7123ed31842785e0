"""M4, M5: who holds each area, and how far each side's supplies reach."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from quartermaster.rules import events as ev
from quartermaster.rules.campaign.state import Campaign

# Each connected area, and the one that its supplies come through. A base has None.
SupplyLines = Mapping[str, str | None]


class Ground:
    """Whose units stand where. Units can be moved about on it without changing the campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._plundered: set[str] = set()  # the sides whose first base has passed to an enemy
        self.held = dict(campaign.held)
        self.place: dict[str, str] = {}
        # By area and side. The inner table is a set that keeps its order.
        self.units: dict[str, dict[str, dict[str, None]]] = {a: {} for a in campaign.scenario.area}
        on_the_map = campaign.units if campaign.scenario.areas else {}
        for id_, unit in on_the_map.items():
            if not unit.destroyed:
                self._put(id_, unit.place)

    def enemies(self, area: str, side: str) -> dict[str, int]:
        """How many units each enemy has there."""
        there = self.units[area]
        return {s: len(there[s]) for s in self._campaign.sides if s != side and s in there}

    def has_enemy(self, area: str, side: str) -> bool:
        return any(other != side for other in self.units[area])

    def is_open(self, area: str, side: str) -> bool:
        """M5: unless an enemy holds it or is in it."""
        return self.held.get(area, side) == side and not self.has_enemy(area, side)

    def connected(self, side: str) -> SupplyLines:
        scenario = self._campaign.scenario
        bases = (base for base in scenario.bases[side] if self.held.get(base) == side)
        return supply_lines(scenario.roads, bases, lambda area: self.is_open(area, side))

    def move(self, unit: str, to: str) -> None:
        side, left = self._campaign.units[unit].side, self.units[self.place[unit]]
        del left[side][unit]
        if not left[side]:
            del left[side]
        self._put(unit, to)

    def claim(self, areas: Iterable[str]) -> None:
        """M4: an area with units of one side only is held by that side."""
        scenario = self._campaign.scenario
        for area in areas:
            match list(self.units[area]):
                case [side] if side != self.held.get(area):
                    self.held[area] = side
                    owner = scenario.area[area].base
                    if owner and owner != side and area == scenario.bases[owner][0]:
                        self._plundered.add(owner)

    def claims(self) -> Iterator[ev.CampaignEvent]:
        """What they have come to. A side is not told in which step, or who else came by (M6)."""
        campaign, was, now = self._campaign, self._campaign.held, self.held
        changed = [area for area in self.units if was.get(area) != now.get(area)]
        for side in campaign.sides:
            if lost := tuple(area for area in changed if was.get(area) == side):
                yield ev.AreasLost(side, lost)
        for side in campaign.sides:
            if taken := tuple(area for area in changed if now.get(area) == side):
                yield ev.AreasTaken(side, taken)
        for side in campaign.sides:
            stocked = {name: n for name, n in campaign.sides[side].depots.items() if n}
            if stocked and side in self._plundered:
                yield ev.DepotsLost(side, stocked)

    def _put(self, unit: str, area: str) -> None:
        self.place[unit] = area
        self.units[area].setdefault(self._campaign.units[unit].side, {})[unit] = None


def supply_lines(
    roads: Mapping[str, Sequence[str]], bases: Iterable[str], is_open: Callable[[str], bool]
) -> SupplyLines:
    """M5: a base is connected, and so is an open area next to a connected one."""
    lines: dict[str, str | None] = dict.fromkeys(bases)
    queue = deque(lines)
    while queue:
        here = queue.popleft()
        for there in roads[here]:
            if there not in lines and is_open(there):
                lines[there] = here
                queue.append(there)
    return lines


def holders(campaign: Campaign) -> Iterator[ev.CampaignEvent]:
    ground = Ground(campaign)
    ground.claim(ground.units)
    return ground.claims()


def isolation(campaign: Campaign) -> Iterator[ev.SupplyTraced]:
    """M5: a unit is isolated unless it is in a connected area or next to one."""
    if not campaign.scenario.areas:
        return
    ground, roads = Ground(campaign), campaign.scenario.roads
    for side in campaign.playing:
        reached = {near for area in ground.connected(side) for near in (area, *roads[area])}
        units = {u: campaign.units[u] for u in campaign.survivors(side)}
        changed = [
            id_
            for id_, unit in units.items()
            if unit.isolated == (unit.place in reached) and id_ not in campaign.ruled_on  # M9
        ]
        if changed:
            cut_off = tuple(id_ for id_ in changed if not units[id_].isolated)
            yield ev.SupplyTraced(side, cut_off, tuple(u for u in changed if units[u].isolated))
