from pathlib import Path

import pytest

from quartermaster.device import armies
from tests.device.armies.lists import facts, notes, read, refusal, workbook
from tests.device.files.saving import every_way

ENGLISH = "name,side,motorised,experience\nChar léger,Red,yes,veteran\nFoot,Blue,no,green\n"
FACTS = [("Char léger", "Red", True, "veteran"), ("Foot", "Blue", False, "green")]


@every_way
def test_however_it_was_saved(save):
    assert facts(read(save(ENGLISH))) == FACTS


@pytest.mark.parametrize(
    "text",
    [
        ENGLISH.replace(",", "\t"),
        ENGLISH.replace(",", "|"),
        "sep=;\n" + ENGLISH.replace(",", ";"),
        "Units\nSaturday, 8 May, at the club\n,,,\n" + ENGLISH + "Total,,,\n",
        "Nom;Camp;Motorisé (o/n);Expérience\nChar léger;Red;OUI;Vétéran\nFoot;Blue;non;bleue",
        "BANDO;Nombre;Motorizada;Experiencia\nRed;Char léger;Sí;veterana\nBlue;Foot;No;novato",
        'Unit Name, Army, Motorized, Quality\n"Char\nléger", "Red", x, Vet\nFoot, Blue, , Raw',
    ],
)
def test_however_it_was_laid_out(text):
    assert facts(read(text)) == FACTS


def test_a_workbook():
    rows = [["Our list"], [], ["Name", "Side", "Motorised", "Experience", "Morale"]]
    rows += [["Char léger", "Red", True, "veteran", 8.0], ["Foot", "Blue", 0, "green"]]
    forces = read(workbook(List=rows))
    assert facts(forces) == FACTS
    assert [unit.morale for unit in forces.units] == [8, None]


def test_a_workbook_of_excel_97():
    forces = read(Path(__file__).with_name("excel-97.xls").read_bytes())
    assert [(unit.name, unit.morale) for unit in forces.units] == [("Génie", 7), ("Char B1", 8)]


def test_each_sheet_of_units_is_a_side():
    forces = read(workbook(Red=[["name"], ["A"]], Notes=[["Bring dice"]], Blue=[["nom"], ["B"]]))
    assert forces.sides == ["Red", "Blue"]
    assert 'Sheet "Notes" is left out' in notes(forces)


def test_no_row_is_dropped_silently():
    forces = read("My army\nname,cost\nTank,1\n,2\nname,cost\nTotal war squad,3\nTOTAL,6")
    assert [unit.name for unit in forces.units] == ["Tank", "Total war squad"]
    for row in (1, 4, 5, 7):
        assert f"Row {row} is left out" in notes(forces)
    assert "Columns not read: cost" in notes(forces)


def test_what_is_not_understood_is_said():
    (unit,) = read("name,motorised,experience,morale\nFoot,maybe,fanatic,11,more").units
    assert (unit.motorised, unit.experience, unit.morale) == (False, "regular", None)
    for clue in ('"maybe"', '"fanatic"', '"11"', "more cells"):
        assert clue in notes(unit)


def test_several_scenarios_in_one_file_are_pointed_out():
    assert "several scenarios" in notes(read("scenario,unit_leader\nOne,A\nTwo,B"))


def test_a_side_holds_for_the_rows_below_it():
    forces = read("side,name\nRed,A\n,B\nBlue,\n,C\nRED,D")
    assert [unit.side for unit in forces.units] == ["Red", "Red", "Blue", "Red"]


def test_columns_can_be_named():
    text = "Einheit;Partei;Name\nTiger;Rot;Hans"
    assert facts(read(text)) == [("Hans", "list", False, "regular")]
    assert facts(read(text, name="einheit", side="Partei")) == [("Tiger", "Rot", True, "regular")]
    assert 'No column is headed "Seite"' in notes(read(text, side="Seite"))


@pytest.mark.parametrize(
    ("name", "motorised"),
    [
        *((name, True) for name in ("Panzer IV", "Half-tracks", "Camión", "Motorised infantry")),
        *(
            (name, False)
            for name in ("Panzerschreck", "Anti-tank gun", "Horse transport", "Scouts")
        ),
    ],
)
def test_engines_are_guessed_from_names(name, motorised):
    (unit,) = read(f"name\n{name}").units
    assert unit.motorised == motorised
    assert [guess.field for guess in unit.guesses] == ["motorised", "experience"]


@pytest.mark.parametrize(
    ("row", "motorised"),
    [
        *((f"A,{kind}", True) for kind in ("Mech Inf", "MotInf", "SPArtillery", "Armd", "ARM")),
        *(
            (f"{name},", True)
            for name in ("Renault R35", "Sturmgeschütz III", "Division mécanique")
        ),
        ("Scouts (Mot),Infantry", True),
        ("Horse Artillery,Self-propelled anti-tank", True),
        ("Small arms,", False),
        ("Panzer Lehr,Inf", False),
        ("Gunners (non-motorised),", False),
    ],
)
def test_engines_are_guessed_from_types(row, motorised):
    assert read(f"Name,UnitType\n{row}").units[0].motorised == motorised


@pytest.mark.parametrize(
    "headings",
    [
        "UnitName,unit_type",
        "Unit names,Unit Types",
        "1. Name,2. Type",
        "Name1,Type1",
        "DivisionName,Type of unit",
        "Nom du véhicule,Type d’unité",
        "Battalion,Branch",
        "equipment_name,equipment_type",
        "Vehicle / Variant,Type de matériel",
    ],
)
def test_however_the_headings_are_worded(headings):
    assert facts(read(f"Order of battle\n{headings}\nUnit 1,Armour\nPlatoon,Foot")) == [
        ("Unit 1", "list", True, "regular"),
        ("Platoon", "list", False, "regular"),
    ]


def test_a_column_is_judged_by_its_values_too():
    forces = read("Véhicule;Nombre;Expérience\nR40;2;vétéran\nAMR;3;bleu")
    assert facts(forces) == [("R40", "list", True, "veteran"), ("AMR", "list", True, "green")]
    assert [unit.count for unit in forces.units] == [2, 3]
    (unit,) = read("Nombre;Bando\n7;Azul").units
    assert (unit.name, unit.count) == ("7", 1)
    assert [(u.name, u.count) for u in read("Type,Qty\nJeep,2").units] == [("Jeep", 2)]
    assert facts(read("Model,Vehicle\nAble,yes")) == [("Able", "list", True, "regular")]


def test_names_are_whole_and_numbered_only_within_a_side():
    long = "1st Rifle Platoon B Company (late war)"
    forces = read(f"Name,Side\n7,Blue\n7,Red\n{long},Red\n{long},Red")
    assert [unit.name for unit in forces.units] == ["7", "7", f"{long} 1", f"{long} 2"]


def test_a_count_is_one_unit_or_many():
    text = "name,Cantidad\nTruck,3x\nJeep,\nTank,0\nGun,1.0\nHQ,some"
    one, many = read(text), armies.read([(text.encode(), "a.csv")], split=True)
    assert [(u.name, u.count) for u in one.units] == [
        ("Truck", 3),
        ("Jeep", 1),
        ("Gun", 1),
        ("HQ", 1),
    ]
    assert [(u.name, u.count) for u in many.units[:3]] == [(f"Truck {n}", 1) for n in (1, 2, 3)]
    assert "one unit of 3" in notes(one.units[0])
    assert "3 separate units" in notes(many.units[0])
    assert "Row 4 is left out, as its count is 0" in notes(one)
    assert '"some" is not understood' in notes(one.units[-1])


def test_arrivals():
    forces = read("Nom;Tour d'arrivée\nA;3\nB;Tour 2\nC;T4\nD;\nE;6/6/1944")
    assert [unit.from_turn for unit in forces.units] == [3, 2, 4, 1, 1]
    assert "not understood" in notes(forces.units[-1])


def test_whom_a_truck_supports_and_what_it_carries():
    forces = read(
        "name;supports;carries\nL3/35\nRifles\nRifles\nHeavy Rifles\n"
        "A;heavy rifles and L3/35;Petrol\nB;Rifles, Tiger;munitions\nC;Rifles 2\nD;all;fuel + ammo"
    )
    assert [(unit.supports, unit.carries) for unit in forces.units if unit.supply] == [
        (["Heavy Rifles", "L3/35"], "fuel"),
        (["Rifles 1", "Rifles 2"], "ammo"),
        (["Rifles 2"], "both"),
        ([], "both"),
    ]
    assert 'cannot support "tiger"' in notes(forces.units[5])


def test_blocks_with_no_colons_get_a_warning():
    assert "no plain list" in notes(read("Unit,Rifles\nPoints,50\nUnit,Mortar\nPoints,35"))


def test_without_names_the_headings_are_offered():
    with pytest.raises(armies.NoNames) as caught:
        read("Meine Armee\nEinheit;Partei;Punkte\nTiger;Rot;5")
    assert (caught.value.file, caught.value.headings) == (
        "list.csv",
        ["Einheit", "Partei", "Punkte"],
    )
    assert "--" not in str(caught.value)


def test_a_column_may_name_the_vehicle():
    assert [u.motorised for u in read("unit,vehicle\nAble,Sherman\nBaker,").units] == [True, False]


def sides(forces):
    return {side: [u.name for u in forces.units if u.side == side] for side in forces.sides}


def test_armies_side_by_side():
    table = "Unit,Quality,,Unit,Quality\nTiger,Elite,,Comet,Green\nPioneers,,,Paras,\n,,,Jeep,"
    armies_ = [["Tiger", "Pioneers"], ["Comet", "Paras", "Jeep"]]
    assert sides(read(table)) == dict(zip(["list 1", "list 2"], armies_, strict=True))
    assert [*sides(read(f"Axis,,,Allies,\n{table}"))] == ["Axis", "Allies"]
    assert read(table).units[2].experience == "green"


@pytest.mark.parametrize("heading", ["Unit\n", "Unit,Quality\n", ""])
def test_a_line_that_heads_a_side(heading):
    forces = read(f"{heading}Axis:\nTiger\nInfantry:\nPioneers\n\nAllies :\nComet")
    assert sides(forces) == {"Axis": ["Tiger", "Pioneers"], "Allies": ["Comet"]}
    assert [line.side for line in forces.left_out] == ["Axis", "Axis", "Allies"]


def test_of_name_and_unit_the_one_that_repeats_is_not_the_units():
    assert sides(read("Name,Unit\nEve,Tiger\nEve,Pak\nJo,Comet")) == {
        "list": ["Tiger", "Pak", "Comet"]
    }
    assert sides(read("Name,Unit\nAble,Rifles\nBaker,Rifles")) == {"list": ["Able", "Baker"]}


@pytest.mark.parametrize("heading", ["Unit\n", ""])
def test_what_a_name_says(heading):
    typed = "3x Comet\n2 x Squad\nMortar x2\n4x4 car\nPak (Vétéran)\nGreen Howards\nFuel lorry"
    found = [(u.name[:3], u.count, u.experience, u.supply) for u in read(heading + typed).units]
    assert found == [
        ("Com", 3, "regular", False),
        ("Squ", 2, "regular", False),
        ("Mor", 2, "regular", False),
        ("4x4", 1, "regular", False),
        ("Pak", 1, "veteran", False),
        ("Gre", 1, "regular", False),
        ("Fue", 1, "regular", True),
    ]
    assert read(heading + typed).units[-1].carries == "fuel"


def test_a_workbook_with_no_headings_and_a_number_for_a_name():
    forces = read(workbook(List=[["Tiger", "Veteran"], [7]]))
    assert facts(forces) == [("Tiger", "list", True, "veteran"), ("7", "list", False, "regular")]


def test_supply_units():
    forces = read("name,type\nTank,\nOpel,Ravitaillement\nSupply mules,\nTruck,Transport")
    assert [unit.supply for unit in forces.units] == [False, True, True, False]
    assert not read("name\nSupply mules").units[0].supply


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no units"),
        ("name,side\n", "holds no units"),
        ("Unit:,Rifles\nPoints:,50\nUnit:,Mortar\nPoints:,35", "one unit to a row"),
        ("Nombre;Engin\n2;Somua", "no column of names"),
        ('kind = "battle"\nname = "Ford"', "a scenario already"),
        ('name\nA\n"B\nC\nD', 'Line 3 has a " that is never closed'),
        ('name,side\n"A,Red\nB,Red\n"C",Red', 'Line 2 has a " that is never closed'),
        ("name,side\n" + "".join(f"A,{n}\n" for n in range(21)), "21 sides"),
    ],
)
def test_refusals(text, message):
    assert message in refusal(text)
