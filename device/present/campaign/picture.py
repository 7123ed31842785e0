"""What is drawn on a map, for a page, a report or a printer. It is made from one view (M6)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from quartermaster.device.present.campaign import areas
from quartermaster.device.present.campaign.layout import Point, plan
from quartermaster.rules.campaign.chart import Chart
from quartermaster.rules.views import CampaignView


class Flag(NamedTuple):
    """A side on the map. Its letter tells it from the others where its colour cannot."""

    place: int | None  # among the sides; None for an enemy that is not known
    letter: str
    name: str


UNKNOWN = Flag(None, "?", "")


class Stack(NamedTuple):
    """A side's units in one area."""

    flag: Flag
    units: int
    cut_off: bool = False
    age: int | None = None  # in turns, if it is only a sighting


class Line(NamedTuple):
    flag: Flag
    points: Sequence[Point]


@dataclass(frozen=True, slots=True)
class Spot:
    id: str
    name: str
    at: Point
    near: Sequence[str]
    holder: Flag | None
    certain: bool  # otherwise the holder is only the last one known
    base: bool
    value: int
    production: int
    stacks: Sequence[Stack]
    battle: bool
    facts: Sequence[str]  # all of it in words


@dataclass(frozen=True, slots=True)
class Picture:
    width: float
    height: float
    flags: Sequence[Flag]
    spots: Sequence[Spot]
    roads: Sequence[tuple[Point, Point]]
    supply: Sequence[Line]
    marches: Sequence[Line]
    public: bool  # it is the table's, which knows only the holders that the scenario gave


def picture(view: CampaignView, marched: Iterable[tuple[str, Sequence[str]]] = ()) -> Picture:
    """`marched` has the ways that sides have come, to be drawn as the routes are."""
    chart = view.map
    assert chart
    width, height, at = plan(tuple(chart.areas.values()))
    flags, there = _flags(view.side_names), areas.units_by_area(view)
    ordered = {} if view.over else chart.routes  # once it is over, nobody will follow them
    routes = ((view.units[u].side, (view.units[u].place, *to)) for u, to in ordered.items())
    ways = dict.fromkeys((side, tuple(way)) for side, way in (*marched, *routes))
    return Picture(
        width,
        height,
        list(flags.values()),
        [_spot(area, at[area], there.get(area, []), flags, view) for area in chart.areas],
        [(at[a], at[b]) for a, near in chart.roads.items() for b in near if a < b],
        [
            Line(flags[side], (at[a], at[b]))
            for side in chart.supply
            for a, b in _supplied_roads(side, chart, view)
        ],
        [Line(flags[side], [at[area] for area in way]) for side, way in ways],
        public=not view.sides,
    )


def _flags(names: Mapping[str, str]) -> dict[str, Flag]:
    """Each has the first letter of its name that no side before it has taken."""
    flags: dict[str, Flag] = {}
    for place, (side, name) in enumerate(names.items()):
        taken = {flag.letter for flag in flags.values()}
        letters = (c for c in f"{name.upper()}ABCDEFGHIJKLMNOPQRSTUVWXYZ" if c.isalpha())
        flags[side] = Flag(place, next(c for c in letters if c not in taken), name)
    return flags


def _spot(
    id_: str, at: Point, units: list[str], flags: Mapping[str, Flag], view: CampaignView
) -> Spot:
    chart = view.map
    assert chart
    area, stacks = chart.areas[id_], []
    for side, flag in flags.items():
        if own := [view.units[unit] for unit in units if view.units[unit].side == side]:
            stacks.append(Stack(flag, len(own), any(unit.isolated for unit in own)))
    if seen := chart.enemies.get(id_):
        age = view.turn - seen.turn
        stacks += (Stack(flags[side], count, age=age) for side, count in seen.units.items())
    holder = flags.get(chart.held.get(id_) or chart.reported.get(id_, ""))
    return Spot(
        id_,
        area.name,
        at,
        chart.roads[id_],
        UNKNOWN if holder is None and id_ in chart.driven_from else holder,
        certain=id_ in chart.held,
        base=area.base is not None,
        value=area.value,
        production=area.production,
        stacks=stacks,
        battle=id_ in view.battles,
        facts=areas.facts(id_, units, view),
    )


def _supplied_roads(side: str, chart: Chart, view: CampaignView) -> Iterator[tuple[str, str]]:
    """M5: from its bases to each unit that is supplied, and to each area that produces for it."""
    lines = chart.supply[side]
    ends = [
        u.place for u in view.units.values() if u.side == side and not (u.destroyed or u.isolated)
    ]
    ends += (a for a in lines if chart.held.get(a) == side and chart.areas[a].production)
    reached = set()
    for here in ends:
        while here not in reached:
            reached.add(here)
            beside = (near for near in chart.roads[here] if near in lines)
            source = lines[here] if here in lines else next(beside, None)
            if source is None:
                break
            yield source, here
            here = source
