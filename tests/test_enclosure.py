"""The enclosure can be printed, and by its parameters the parts fit in it."""

import re
import subprocess
from collections import Counter

import pytest

from tests.shared import ROOT, needs_tool

pytestmark = needs_tool("openscad")


def triangles(folder, part, *settings):
    model, stl = ROOT / "enclosure/box.scad", folder / "part.stl"
    defines = [f"-D{each}" for each in (f'part="{part}"', "$fn=12", *settings)]
    done = subprocess.run(["openscad", *defines, "-o", stl, model], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    points = [tuple(map(float, p.split())) for p in re.findall("vertex (.*)", stl.read_text())]
    return list(zip(points[::3], points[1::3], points[2::3], strict=True)), done.stderr


def volume(mesh):
    return sum(
        a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) / 6 for a, b, c in mesh for i in range(3)
    )


@pytest.mark.parametrize("part", ["shell", "floor", "hood"])
def test_each_printed_part_is_one_closed_solid_that_lies_on_the_bed(part, tmp_path):
    mesh, log = triangles(tmp_path, part)
    edges = Counter((each[i - 1], each[i]) for each in mesh for i in range(3))
    assert all(count == edges[b, a] == 1 for (a, b), count in edges.items())
    assert re.search(r"Volumes: +2\b", log)  # itself, and all that is outside it
    x, y, z = zip(*(point for each in mesh for point in each), strict=True)
    assert min(z) == 0 and max(max(x) - min(x), max(y) - min(y)) <= 180


@pytest.mark.parametrize(("settings", "fits"), [([], True), (["jumper=30"], False)])
def test_no_two_things_take_the_same_room(settings, fits, tmp_path):
    assert (volume(triangles(tmp_path, "clashes", *settings)[0]) < 0.1) == fits
