"""C4, C9, C10: units that arrive or come back, and troops that are rebuilt."""

from itertools import count

from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.campaign import points
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.refusal import Reason, Refusal, require_range
from quartermaster.rules.scenario import MAX_POINTS, MAX_UNITS, MapUnit


def arrivals(campaign: Campaign) -> list[ev.Arrived]:
    """C10: those whose turn begins."""
    return [ev.Arrived(unit) for unit in campaign.due if unit.from_turn == campaign.turn]


def arrive(campaign: Campaign, new: cmd.Arrive) -> ev.Arrived:
    """C4. On a map it comes to its side's first base (M1)."""
    campaign.side(new.side)
    name = points.named(new.name)
    require_range("C4", new.upkeep, 0, MAX_POINTS)
    require_range("C4", new.morale, 0, 10)
    # The id and the limit are each side's own, or they would tell of the others' arrivals.
    if sum(unit.side == new.side for unit in campaign.units.values()) >= MAX_UNITS:
        raise Refusal("C4", Reason.TOO_MANY, limit=MAX_UNITS)
    taken = {*campaign.units, *(unit.id for unit in campaign.due)}
    ids = (f"{new.side}+{n}" for n in count(1))
    unit = MapUnit(
        id=next(id_ for id_ in ids if id_ not in taken),
        name=name,
        side=new.side,
        upkeep=new.upkeep,
        morale=new.morale,
        experience=campaign.scenario.battles.usual_level,
        place=next(iter(campaign.scenario.bases[new.side]), ""),
    )
    return ev.Arrived(unit)


def bring_back(campaign: Campaign, id_: str) -> ev.BroughtBack:
    """C4. With no troop left it could not fight, so then they all come back with it."""
    unit = campaign.unit(id_)
    campaign.side(unit.side)
    if not unit.destroyed:
        raise Refusal("C4", Reason.NOT_DESTROYED, id_)
    return ev.BroughtBack(id_, () if unit.fit else tuple(troop.id for troop in unit.troops))


def rebuild(campaign: Campaign, troop: str) -> ev.Rebuilt:
    """C9."""
    if (id_ := campaign.unit_of(troop)) is None:
        raise Refusal(None, Reason.UNKNOWN_TROOP, troop)
    unit = campaign.units[id_]
    cost = next(each.cost for each in unit.troops if each.id == troop)
    has = campaign.sides[unit.side].points
    if unit.destroyed:
        raise Refusal("C9", Reason.DESTROYED, id_)
    if troop not in unit.lost:
        raise Refusal("C9", Reason.NOT_LOST, troop)
    if cost is None:
        raise Refusal("C9", Reason.NO_COST, troop)
    if unit.isolated:
        raise Refusal("C9", Reason.ISOLATED, id_)
    if cost > has:
        raise Refusal("C9", Reason.SHORT_OF_POINTS, unit.side, points=has)
    for name, fought in campaign.battles.items():  # where production follows combat
        if id_ in fought.units:
            raise Refusal("C9", Reason.IN_BATTLE, id_, battle=name)
    return ev.Rebuilt(id_, troop, cost)
