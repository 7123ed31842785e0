import pytest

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


def test_a_column_may_name_the_vehicle():
    assert [u.motorised for u in read("unit,vehicle\nAble,Sherman\nBaker,").units] == [True, False]


def test_supply_units():
    forces = read("name,type\nTank,\nOpel,Ravitaillement\nSupply mules,\nTruck,Transport")
    assert [unit.supply for unit in forces.units] == [False, True, True, False]
    assert not read("name\nSupply mules").units[0].supply


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no units"),
        ("name,side\n", "holds no units"),
        ("Einheit;Partei\nTiger;Rot", "--column name=HEADING"),
        ('name\nA\n"B\nC\nD', 'Line 3 has a " that is never closed'),
        ('name,side\n"A,Red\nB,Red\n"C",Red', 'Line 2 has a " that is never closed'),
        ("name,side\n" + "".join(f"A,{n}\n" for n in range(21)), "21 sides"),
    ],
)
def test_refusals(text, message):
    assert message in refusal(text)
