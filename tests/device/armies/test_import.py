import msgspec
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from quartermaster.device import armies
from quartermaster.device.armies.names import distinct
from quartermaster.device.cli import main
from quartermaster.device.errors import UserError
from quartermaster.device.files.scenarios import parse
from tests.device.armies.lists import read


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "red.csv").write_text("name\nTank\nRed\nGM")
    (tmp_path / "blue.csv").write_text("Einheit,name\nJeep,Tank")
    return lambda *args: CliRunner().invoke(main, ["import", "--lang", "en", *args])


def test_with_no_options_both_shortage_cards_are_in_the_first_deck(run):
    result = run("red.csv", "blue.csv")
    scenario = parse(result.stdout_bytes, "")
    assert list(scenario.cards) == ["tank", "red-2", "gm-2", "tank-2", "no-fuel", "no-ammo"]
    assert (scenario.fuel.from_turn, scenario.ammo.from_turn) == (1, 1)
    assert 'Motorised, going by "Tank".' in result.stderr
    assert "blue can run out of ammunition and has no supply unit" in result.stderr


def test_the_command_prints_the_notices_that_other_surfaces_get(run, tmp_path):
    (tmp_path / "list.csv").write_text(text := "name,cost\nTank,1\nJeep,2\nTotal,3")
    notices = armies.notices(read(text))
    assert "Tank, Jeep (list): Regular, as no experience is given." in notices
    assert run("list.csv").stderr.split("\nWarning")[0].split("\n  ")[1:] == notices


def test_options(run, tmp_path):
    options = "--name Ford --fuel-from 3 --fuel-side Blue --ammo-side 1 --supply -o out.toml"
    result = run("red.csv", "blue.csv", *options.split(), "--column", "nom=Einheit")
    scenario = parse((tmp_path / "out.toml").read_bytes(), "")
    assert (result.stdout, scenario.name, scenario.units[-1].name) == ("", "Ford", "Jeep")
    assert (scenario.fuel.from_turn, scenario.fuel.sides) == (3, ("blue",))
    assert scenario.ammo.sides == ("red",)
    assert [truck.side for truck in scenario.supply_units] == ["red", "blue"]
    assert "Warning" not in result.stderr


def test_the_code_page_is_named_and_so_is_a_replaced_scenario(run, tmp_path):
    (tmp_path / "pl.csv").write_bytes("name\nUłani".encode("cp1250"))
    first, second = (run("pl.csv", "--encoding", "windows-1250", "-o", "b.toml") for _ in range(2))
    assert parse((tmp_path / "b.toml").read_bytes(), "").units[0].name == "Ułani"
    assert "read as Windows-1250" in first.stderr
    assert ("replaced" in first.stderr, "replaced" in second.stderr) == (False, True)


def test_no_shortages_and_the_same_file_twice(run):
    scenario = parse(run("red.csv", "red.csv", "--no-fuel", "--no-ammo").stdout_bytes, "")
    assert (scenario.fuel, scenario.ammo) == (None, None)
    assert [side.name for side in scenario.sides] == ["red 1", "red 2"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("absent.csv", "There is no file absent.csv"),
        ("--fuel-side green", 'no side "green". The choices are: red'),
        ("--column colour=x", "WHAT is one of"),
        ("-o red.csv", "the file that is being read"),
        ("--encoding rot13", "Name an encoding"),
        ("-o absent/out.toml", "cannot be written"),
    ],
)
def test_mistakes(run, args, message):
    result = run("red.csv", *args.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_forces_can_be_reviewed_as_json_and_is_checked_again():
    forces = msgspec.json.decode(msgspec.json.encode(read("name\nFoot")), type=armies.Forces)
    forces.units[0].name = name = 'A "b" \\ # [c]'
    assert parse(armies.to_toml(forces, armies.Terms()).encode(), "").units[0].name == name
    forces.units[0].morale = 11
    with pytest.raises(UserError, match="11 is out of range"):
        armies.to_toml(forces, armies.Terms())


def test_only_namesakes_are_changed():
    assert distinct(["Rhino", "rhino", "Rhino 1"]) == ["Rhino 2", "rhino 3", "Rhino 1"]
    assert distinct(["x" * 201, "x" * 202]) == ["x" * 195 + " 1", "x" * 195 + " 2"]


def test_the_command_adds_its_own_advice(run, tmp_path):
    (tmp_path / "de.csv").write_text("Einheit;Qty\nTiger;2")
    assert "--column name=HEADING" in run("de.csv").stderr
    one, two = (run("de.csv", "--column", "name=Einheit", *flag) for flag in ([], ["--split"]))
    assert [len(parse(each.stdout_bytes, "").units) for each in (one, two)] == [1, 2]
    assert ("--split" in one.stderr, "--split" in two.stderr) == (True, False)


def test_a_side_may_be_given_by_its_first_words(run, tmp_path):
    (tmp_path / "Second Free French Division.csv").write_text("name\nTank")
    result = run("red.csv", "Second Free French Division.csv", "--fuel-side", "second free")
    assert parse(result.stdout_bytes, "").fuel.sides == ("second-free-french-division",)


def test_arrivals_and_supply_reach_the_scenario():
    text = "name,side,qty,arrival,supports,carries\nTank,Red\nTank,Blue,,3\nGMC,Blue,2,2,tank,fuel"
    scenario = parse(armies.to_toml(read(text), armies.Terms()).encode(), "")
    (truck,) = scenario.supply_units
    assert [unit.from_turn for unit in scenario.all_units.values()] == [1, 3, 2]
    assert (truck.supports, truck.carries, truck.vehicles) == (("tank-2",), "fuel", 2)


LETTERS = st.characters(exclude_categories=["Cc", "Cs"])
NAMES = st.text(LETTERS, max_size=40) | st.sampled_from(["x" * 30, "x" * 31, "a", "a 1", "a\nb=1"])


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(NAMES, max_size=12))
def test_any_names_give_a_sound_scenario(names):
    quoted = [name.replace('"', '""') for name in names]
    forces = read("name,side\n" + "".join(f'"U{n}","{n}"\n' for n in quoted) + "Z")
    units = parse(armies.to_toml(forces, armies.Terms(supply=True)).encode(), "").units
    assert len({(unit.side, unit.name.casefold()) for unit in units}) == len(names) + 1
