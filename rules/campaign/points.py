"""C2, C3: production, upkeep and depots."""

from collections.abc import Mapping

from quartermaster.rules import events as ev
from quartermaster.rules.campaign.ground import Ground
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.refusal import Reason, Refusal, require_range
from quartermaster.rules.scenario import MAX_DEPOTS, MAX_NAME, MAX_POINTS
from quartermaster.rules.schema import tidy


def produce(campaign: Campaign) -> list[ev.Produced]:
    """C2, and M5: a side's own production, and that of each connected area that it holds."""
    ground, area = Ground(campaign), campaign.scenario.area
    produced = []
    for side in campaign.playing:
        own = (id_ for id_ in ground.connected(side) if campaign.held.get(id_) == side)
        from_areas = sum(area[id_].production for id_ in own)
        produced.append(ev.Produced(side, campaign.sides[side].production + from_areas))
    return produced


def upkeep(campaign: Campaign, side: str) -> int:
    if campaign.truce:
        return 0  # T6
    return sum(campaign.units[unit].upkeep for unit in campaign.survivors(side))


def pay_upkeep(campaign: Campaign, side: str) -> ev.UpkeepPaid:
    return ev.UpkeepPaid(side, *take(campaign, side, upkeep(campaign, side)))


def take(campaign: Campaign, side: str, due: int) -> tuple[int, dict[str, int], int]:
    """C2: what comes from its points, then from its depots, oldest first, and what is missing."""
    from_points = min(due, campaign.sides[side].points)
    due -= from_points
    from_depots = {}
    for name, held in campaign.sides[side].depots.items():
        if taken := min(due, held):
            from_depots[name] = taken
            due -= taken
    return from_points, from_depots, due


def stock(campaign: Campaign, side: str, depot: str, points: int) -> ev.Stocked:
    """C3: moves points into a depot, new or old, or out of it. Neither may be overdrawn."""
    has = campaign.side(side)
    depot = _depot_called(named(depot), has.depots, holding=-points)
    if points > has.points:
        raise Refusal("C3", Reason.SHORT_OF_POINTS, side, points=has.points)
    if -points > has.depots.get(depot, 0):
        raise Refusal("C3", Reason.SHORT_IN_DEPOT, depot=depot, points=has.depots.get(depot, 0))
    if depot not in has.depots and len(has.depots) >= MAX_DEPOTS:
        raise Refusal("C3", Reason.TOO_MANY, limit=MAX_DEPOTS)
    return ev.Stocked(side, depot, points)


def _depot_called(name: str, depots: Mapping[str, int], holding: int) -> str:
    """As the side spells it. An old game may have several that differ only in their spaces."""
    alike = [depot for depot in depots if tidy(depot).casefold() == name.casefold()]
    full_enough = [depot for depot in alike if depots[depot] >= holding]
    return next(iter(full_enough or alike), name)


def add(campaign: Campaign, side: str, points: int) -> ev.PointsAdded:
    """C4: points gained or, if negative, spent."""
    has = campaign.side(side).points
    if -points > has:
        raise Refusal("C2", Reason.SHORT_OF_POINTS, side, points=has)
    require_range("C4", points, -MAX_POINTS, MAX_POINTS)
    return ev.PointsAdded(side, points)


def named(name: str) -> str:
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(None, Reason.BAD_NAME, limit=MAX_NAME)
    return name
