"""M1: where the areas of a map are drawn."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import ceil, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from quartermaster.rules.scenario import Area, roads

Point = tuple[float, float]
Hops = Mapping[str, Mapping[str, int]]

ROUNDS = 20
PHONE = 320  # the width that a map keeps to for as long as its areas have room in it
FIT_A_PHONE = 48  # areas
CELL = complex(64, 54)  # what an area takes, with its name and its counters
AIR = 1.5  # the room on a sheet, for each cell


class Plan(NamedTuple):
    """A sheet on which no two areas overlap. Its units are a phone's pixels."""

    width: float
    height: float
    centres: Mapping[str, Point]


def positions(areas: Sequence[Area]) -> dict[str, Point]:
    """Each area's x and y, 0 to 100. Those that have none lie a road's length from a neighbour."""
    given = {a.id: complex(a.x, a.y) for a in areas if a.x is not None and a.y is not None}
    at = given
    if len(given) < len(areas):
        at = _relaxed(roads(areas), given) if given else _stretched(_relaxed(roads(areas), {}))
    return {area.id: (round(at[area.id].real, 1), round(at[area.id].imag, 1)) for area in areas}


@lru_cache(maxsize=4)
def plan(areas: tuple[Area, ...]) -> Plan:
    room = len(areas) * CELL.real * CELL.imag * AIR
    width = PHONE if len(areas) <= FIT_A_PHONE else ceil(sqrt(room))
    size = complex(width, max(ceil(room / width), min(PHONE, 2 * len(areas) * CELL.imag)))
    free = size - CELL
    whole = _stretched({id_: complex(*point) for id_, point in positions(areas).items()})
    at = {
        id_: CELL / 2 + complex(z.real * free.real, z.imag * free.imag) / 100
        for id_, z in whole.items()
    }
    if not _pushed_apart(at, CELL / 2, size - CELL / 2):
        at = _in_rows(at, size)
    centres = {id_: (round(z.real), round(z.imag)) for id_, z in at.items()}
    return Plan(size.real, size.imag, centres)


def _relaxed(near: Mapping[str, Sequence[str]], given: Mapping[str, complex]) -> dict[str, complex]:
    """Pairs of areas are moved in turn towards their distance by road, less and less far."""
    hops = {id_: _hops(id_, near) for id_ in near}
    road, chance = _road_length(hops, given), Random(0)
    at = _first_guess(hops, given, road)
    for id_ in near:
        if id_ not in given:  # so that no two begin on one spot
            at[id_] += complex(chance.uniform(-1, 1), chance.uniform(-1, 1)) * road / 10
    pairs = [(a, b) for a, b in combinations(near, 2) if a not in given or b not in given]
    for n in range(ROUNDS):
        pace = 10 * 0.7**n
        chance.shuffle(pairs)
        for a, b in pairs:
            apart, wanted = at[a] - at[b], hops[a][b]
            excess = apart * (1 - wanted * road / (abs(apart) or 1))
            move = excess * min(1, pace / wanted**2) / 2
            if a not in given:
                at[a] -= move
            if b not in given:
                at[b] += move
        if given:
            at = {id_: _within(z, 0j, 100 + 100j) for id_, z in at.items()}
    return at


def _hops(start: str, near: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """How many roads away each area is. One that no road leads to lies just beyond the rest."""
    hops, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for there in near[here]:
            if there not in hops:
                hops[there] = hops[here] + 1
                queue.append(there)
    return dict.fromkeys(near, max(hops.values()) + 1) | hops


def _road_length(hops: Hops, given: Mapping[str, complex]) -> float:
    lengths = [abs(given[a] - given[b]) / hops[a][b] for a, b in combinations(given, 2)]
    return fmean(lengths) if any(lengths) else 100 / (1 + sqrt(len(hops)))


def _first_guess(hops: Hops, given: Mapping[str, complex], road: float) -> dict[str, complex]:
    """Beside the nearest areas that are placed, or else with the map's longest way downwards."""
    if given:
        weights = {a: {b: hops[a][b] ** -3 for b in given} for a in hops if a not in given}
        return dict(given) | {
            id_: sum(given[b] * weight for b, weight in to.items()) / sum(to.values())
            for id_, to in weights.items()
        }
    bottom = max(hops, key=hops[next(iter(hops))].__getitem__)
    top = max(hops, key=hops[bottom].__getitem__)
    left = max(hops, key=lambda id_: min(hops[top][id_], hops[bottom][id_]))
    right = max(hops, key=lambda id_: min(hops[end][id_] for end in (top, bottom, left)))
    return {
        id_: complex(to[left] - to[right], to[top] - to[bottom]) * road / 2
        for id_, to in hops.items()
    }


def _stretched(at: Mapping[str, complex]) -> dict[str, complex]:
    """To fill 0 to 100, unless that would make a zigzag of a nearly straight line."""
    xs, ys = [z.real for z in at.values()], [z.imag for z in at.values()]
    middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    wide, high = max(xs) - min(xs), max(ys) - min(ys)
    wide, high = max(wide, high / 3, 1), max(high, wide / 3, 1)
    return {
        id_: complex((z - middle).real / wide, (z - middle).imag / high) * 100 + (50 + 50j)
        for id_, z in at.items()
    }


def _pushed_apart(at: dict[str, complex], low: complex, high: complex) -> bool:
    """Two cells that overlap give way by half each. Says whether all came clear."""
    for _ in range(3 * ROUNDS):
        crowded = False
        order = sorted(at, key=lambda id_: at[id_].imag)
        for n, a in enumerate(order):
            for b in order[n + 1 :]:
                apart = at[b] - at[a]
                across, down = CELL.real - abs(apart.real), CELL.imag - abs(apart.imag)
                if apart.imag > CELL.imag:
                    break
                if min(across, down) > 1:
                    crowded = True
                    step = complex(across if apart.real >= 0 else -across, down / 4)
                    if down < across:
                        step = complex(0, down if apart.imag >= 0 else -down)
                    at[a] = _within(at[a] - step / 2, low, high)
                    at[b] = _within(at[b] + step / 2, low, high)
        if not crowded:
            return True
    return False


def _in_rows(at: Mapping[str, complex], size: complex) -> dict[str, complex]:
    """For areas that are heaped up: each takes the nearest free place in rows of cells."""
    across, down = int(size.real / CELL.real), int(size.imag / CELL.imag)
    free = [
        complex((x + 0.5) * size.real / across, (y + 0.5) * size.imag / down)
        for y in range(down)
        for x in range(across)
    ]
    placed = {}
    for id_, wanted in at.items():
        distances = [abs(spot - wanted) for spot in free]
        placed[id_] = free.pop(distances.index(min(distances)))
    return placed


def _within(z: complex, low: complex, high: complex) -> complex:
    return complex(min(max(z.real, low.real), high.real), min(max(z.imag, low.imag), high.imag))
