"""M1: areas with no x and y are laid out, and no two areas overlap on a phone."""

from itertools import combinations
from math import dist
from random import Random

import pytest

from quartermaster.device.present.campaign.layout import CELL, plan, positions
from quartermaster.rules.scenario import Area


def grid(across, down):
    def neighbours(x, y):
        return tuple(f"{a}.{b}" for a, b in ((x - 1, y), (x, y - 1)) if min(a, b) >= 0)

    return tuple(
        Area(id=f"{x}.{y}", next_to=neighbours(x, y)) for y in range(down) for x in range(across)
    )


def chain(count):
    return grid(count, 1)


def star(count):
    return tuple(Area(id=str(n), next_to=("0",) if n else ()) for n in range(count))


def heap(count, spread):
    chance = Random(1)
    return tuple(
        Area(id=str(n), x=chance.uniform(0, spread), y=chance.uniform(0, spread))
        for n in range(count)
    )


MAPS = {
    "one": chain(1),
    "two": chain(2),
    "grid": grid(8, 5),
    "chain": chain(40),
    "star": star(40),
    "islands": tuple(Area(id=str(n)) for n in range(12)),
    "scattered": heap(40, 100),
    "on one spot": heap(9, 0),
    "largest": grid(20, 10),
}


@pytest.mark.parametrize("areas", MAPS.values(), ids=MAPS)
def test_every_area_has_room_of_its_own_and_forty_fit_a_phone(areas):
    width, height, centres = plan(areas)
    assert width == 320 or len(areas) > 40
    assert all(0 <= n <= 100 for point in positions(areas).values() for n in point)
    assert all(0 < x < width and 0 < y < height for x, y in centres.values())
    for (x, y), (u, v) in combinations(centres.values(), 2):
        assert abs(x - u) > CELL.real - 4 or abs(y - v) > CELL.imag - 4


def test_an_area_lies_nearest_to_a_neighbour():
    areas = grid(6, 4)
    at = positions(areas)
    for area in areas:
        nearest = min(set(at) - {area.id}, key=lambda other: dist(at[other], at[area.id]))
        assert dist(*([*map(int, id_.split("."))] for id_ in (area.id, nearest))) == 1


def test_given_places_stay_and_the_others_go_between_them():
    west, east = Area(id="w", x=10, y=50), Area(id="e", x=90, y=50)
    at = positions((west, Area(id="m", next_to=("w", "e")), east))
    assert (at["w"], at["e"]) == ((10, 50), (90, 50))
    assert dist(at["m"], (50, 50)) < 10
