"""Lists with no headings, as people type and paste them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quartermaster.device import armies
from tests.device.armies.lists import notes, read
from tests.device.files.saving import every_way
from tests.shared import SHARED, needs_shared

POST = """\
Salut à tous, voici mon armée (500 pts)

[b]Infanterie :[/b]
- Lieutenant (Régulier) + 1 homme - 60 pts
- Groupe de combat (Vétéran), 8 hommes, FM - 124 pts
    2 grenadiers
- Sherman (76 mm) : 230 points
À jeudi
Total : 414 pts
"""


def levels(forces):
    return [(unit.name, unit.experience) for unit in forces.units]


@every_way
def test_a_post_however_it_was_saved(save):
    assert levels(read(save(POST))) == [
        ("Lieutenant", "regular"),
        ("Groupe de combat", "veteran"),
        ("Sherman (76 mm)", "regular"),
    ]


def test_each_line_that_is_left_out_is_named_with_its_reason():
    said = notes(read(POST))
    reasons = {1: "seems to be a remark", 3: "is a heading", 6: "is part of", 8: "has no points"}
    for line, reason in (reasons | {9: "is a total"}).items():
        assert f"Line {line} is left out, as it {reason}" in said


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Section 1\nSection 2\nMortar\nJeep\nHQ", "Section 1|Section 2|Mortar|Jeep|HQ"),
        ("Platoon 1\nMortar", "Platoon 1|Mortar"),
        ("Squad (Veteran)\nMortar", "Squad|Mortar"),
        ("Unit 1,Red\nUnit 2,Blue", "Unit 1|Unit 2"),
        ("Tiger;Veteran;2\nPak 40;Green;1", "Tiger|Pak 40"),
        (
            "1. Rifles\n2. 2nd Platoon, A Company\n3. Pak 7,5",
            "Rifles|2nd Platoon, A Company|Pak 7,5",
        ),
        ("Rifles\nVehicles:\nJeep", "Rifles|Jeep"),
        ("Kampfgruppe 275 pts\nHQ: Major - 150pts\nPak 40 110pts", "Major|Pak 40"),
        ("+ HQ +\nOfficer [50pts]: Veteran, 2x Man\n. Pistol", "Officer"),
        ("Section 1,Red\nMortar,Blue", "Section 1|Mortar"),
        ("Unit 1\nMortar", "Unit 1|Mortar"),
        ("Platoon, A Company\nRifles\nMortar", "Platoon, A Company|Rifles|Mortar"),
        ("Tiger 395 pts\nRifles 100 pts\nMortar 50 pts", "Tiger|Rifles|Mortar"),
        ("Sherman (M4A1, 75mm) - 195pts", "Sherman (M4A1, 75mm)"),
        ("Tiger", "Tiger"),
        ("A Company\nB Company", "A Company|B Company"),
        ("Compañía A\nCompañía B", "Compañía A|Compañía B"),
        ("Unité A\nUnité B", "Unité A|Unité B"),
        ("A Troop;Veteran\nB Troop;Regular", "A Troop|B Troop"),
        ("Section (Bren)\nMortar", "Section (Bren)|Mortar"),
        ("Obusier de 10,5 cm - 80 pts\nPak 7,5 (Vétéran), 4 hommes", "Obusier de 10,5 cm|Pak 7,5"),
        ("Rifles 1 - 100pts\nRifles 2 - 100pts\nSherman - 200pts", "Rifles 1|Rifles 2|Sherman"),
        ("Panzer company 200pts\nRifles - 100pts\nPuma - 100pts", "Rifles|Puma"),
        ("Panzer Lehr - 500 pts\nPanther - 300 pts\nRifles - 200 pts", "Panther|Rifles"),
        ("Tiger - 395 pts\nRifles - 200 pts\nMortar - 170 pts", "Tiger|Rifles|Mortar"),
        ("Nom;Unité\nEure;1re compagnie\nVerdun;1re compagnie", "Eure|Verdun"),
    ],
)
def test_the_names_in_a_list(text, names):
    assert [unit.name for unit in read(text).units] == names.split("|")


def test_a_first_line_that_may_be_a_heading_or_a_unit_can_be_taken_back():
    assert [line.name for line in read("Platoon\nMortar").left_out] == ["Platoon"]


def test_further_cells_of_a_line_are_named_and_can_be_taken_in():
    forces = read("Panzer IV;Veteran;2;Cromwell\nGrenadiers;Regular;1;Rifles")
    assert [(u.name, u.motorised) for u in forces.left_out] == [
        ("Cromwell", True),
        ("Rifles", False),
    ]
    assert "Part of line 2 is left out" in notes(forces)


def test_a_line_that_is_left_out_keeps_what_it_said():
    (line,) = read("Rifles\n2x Tankette (Veteran) - 60 pts?").left_out
    assert (line.count, line.motorised, line.experience) == (2, True, "veteran")


@pytest.mark.parametrize(
    ("headings", "sides"),
    [
        ("US Infantry|German Armour", "US Infantry|German Armour"),
        ("Wehrmacht|German tanks|Allies|US tanks|British infantry", "Wehrmacht|Allies"),
        ("1st Cavalry|Reconquista", "1st Cavalry|Reconquista"),
        ("Germans|German Armour|Recon|Morteros|Options", "Germans"),
    ],
)
def test_which_headings_begin_a_side(headings, sides):
    text = "".join(f"{heading}:\nRifles\n" for heading in headings.split("|"))
    assert read(text).sides == sides.split("|")


def test_two_lists_of_one_faction_are_two_sides():
    forces = armies.read([(b"Germans:\nTiger", "a.txt"), (b"Germans:\nPuma\nHello!", "b.txt")])
    assert forces.sides == ["Germans 1", "Germans 2"]
    assert [line.side for line in forces.left_out] == ["Germans 1", "Germans 2", "Germans 2"]


LINES = ["Rifles", "Red:", "+ HQ +", "  Jeep - 20pts", "Hello!", "3x Gun (Vet) 9 pts", "---", "(("]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(LINES), max_size=9))
def test_every_line_is_a_unit_or_named_as_left_out(lines):
    forces = read("\n".join([*lines, "Tank (Veteran) 1 pt"]))
    assert len(forces.units) + len(forces.left_out) == len(lines) + 1
    assert notes(forces).count("is left out") == len(forces.left_out)
    assert {line.side for line in forces.left_out} <= set(forces.sides)


@needs_shared
@pytest.mark.parametrize(
    ("file", "sizes"),
    [
        ("names-section-1.txt", [5]),
        ("forum-post.txt", [6]),
        ("battlescribe-text.txt", [4]),
        ("side-by-side.csv", [2, 2]),
        ("side-as-subheading.csv", [2, 2]),
        ("gun-as-upgrade.ros", [2]),
        ("libreoffice.ods", [1, 1]),
        ("utf8-invisible.csv", [1, 1]),
    ],
)
def test_lists_of_each_kind(file, sizes):
    forces = armies.read([((SHARED / "lists" / file).read_bytes(), file)])
    assert [sum(unit.side == side for unit in forces.units) for side in forces.sides] == sizes
