import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from quartermaster.device.cli import main
from quartermaster.device.errors import UserError
from quartermaster.device.files.problems import WORDING
from quartermaster.device.files.review import review
from quartermaster.device.files.scenarios import built_in, load, locate, parse, read_bytes
from quartermaster.rules.schema import Flaw
from tests.device.files.saving import every_way
from tests.shared import ROOT, SHARED, needs_shared

CLEAN = """\
kind = "battle"
name = "L'été # True [1"
last_turn = 8
[fuel]
from_turn = 2
sides = ["red"]
[[sides]]
id = "red"
[[units]]
id = "tank"
side = "red"
motorised = true
[[units]]
id = "foot"
side = "red"
"""


def parsed(text):
    return parse(text.encode(), "b.toml")


def refusal(text):
    with pytest.raises(UserError) as caught:
        parsed(text)
    return str(caught.value)


def test_text_in_quotes_is_not_mended():
    assert parsed(CLEAN).name == "L'été # True [1"


@every_way
def test_however_it_was_saved(save):
    assert parse(save(CLEAN), "b.toml") == parsed(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("kind", "Saturday's battle\n=========\n\nkind"),
        ("true", "True"),
        ("motorised", "Motorized"),
        ("last_turn", "Last turn"),
        ("[[units]]", "[[ Units ]]"),
        ('"red"', "“Red ”"),
        ('"tank"', "‘tank’"),
        ('["red"]', '[\n  "red", # only\n]'),
        ('"battle"', '"""\nbattle"""'),
        ("[fuel]\nfrom_turn = 2\nsides", "fuel.from_turn = 2\nfuel.sides"),
        ('[fuel]\nfrom_turn = 2\nsides = ["red"]', "Fuel = { From turn = 2, sides = [“red”] }"),
    ],
)
def test_however_it_was_typed(clean, typed):
    scenario = parsed(CLEAN.replace(clean, typed, 1))
    assert scenario == parsed(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("= true", "= yes", "line 12: motorised = yes cannot be read. Write true or false."),
        ('"battle"', "battle", 'line 1: kind = battle needs quotes. Write kind = "battle".'),
        ("kind", "last turn: 3\nkind", 'line 1: "last turn: 3" is not a setting.'),
        ("= 8", "=", "line 3: last_turn has no value."),
        ("= 8", '= "8"', 'line 3: last_turn: "8" is not a whole number.'),
        ("= 8", "= 8\nLast_Turn = 9", "line 3: last_turn: It is set twice"),
        ("= 8", "= 8\nfuel.roll.x = 1\nfuel.roll = 2", "line 5: This clashes"),
        ('["red"]', '["red"', 'line 6: sides = ["red" cannot be read.'),
        ('"foot"', '"foot"\nname = "a\\q"', 'line 15: name = "a\\q" holds a backslash.'),
        ("[[units]]", "[units]", "line 13: This clashes"),
        ("[fuel]", "[fuel", "line 4: [fuel is not a heading."),
        ("[[sides]]", "[sides]", "line 7: sides: It must be a list. Write [[sides]]"),
        ("motorised", "motorisd", 'motorisd: There is no such setting. Did you mean "motorised"?'),
        ("motorised = true", 'dice = "own"', "move it above the first [heading]"),
        ('"foot"', '"tank"', 'line 14: units[2] "tank", id: "tank" is used already.'),
    ],
)
def test_one_mistake_is_one_line(clean, typed, message):
    said = refusal(CLEAN.replace(clean, typed))
    assert message in said
    assert "\n" not in said


@pytest.mark.parametrize(
    "title",
    ["Fuel Crisis at Stavelot", "Fuel Crisis", "Last Turn at Bastogne", "Stavelot: 1944", "= A ="],
)
def test_a_title_is_passed_over_aloud(title):
    scenario, [notice], _text = read_bytes(f"{title}\n{CLEAN}".encode(), "b.toml")
    assert scenario == parsed(CLEAN)
    assert f'line 1: "{title}" is taken as a title' in notice


@pytest.mark.parametrize(
    "line", ["turns: 8", "Turns: 8", "dce: own", "Dice own", "Name: Ford", "stop cards 2", "a! = 1"]
)
def test_a_setting_does_not_pass_for_a_title(line):
    assert f'line 1: "{line}" is not a setting' in refusal(f"{line}\n{CLEAN}")


@pytest.mark.parametrize("key", ['"\\u00e9lite"', "élite", "'Élite'"])
def test_a_key_with_an_accent(key):
    assert (
        parsed(f"experience_test = 'under'\n{CLEAN}[experience]\n{key} = 3").experience["élite"]
        == 3
    )


def test_an_old_code_page_is_named_or_given(tmp_path, caplog):
    (path := tmp_path / "b.toml").write_bytes(CLEAN.encode("cp1252"))
    assert load(path) == parsed(CLEAN)
    assert "Windows-1252" in caplog.text
    assert "Windows-1252" in CliRunner().invoke(main, ["check", str(path)]).stderr
    path.write_bytes(CLEAN.encode("mac_roman"))
    result = CliRunner().invoke(main, ["check", str(path), "--encoding", "mac-roman"])
    assert "L'été" in result.stdout
    games = ["games", "--data", str(tmp_path)]
    CliRunner().invoke(main, [*games, "start", str(path), "--encoding", "mac-roman"])
    assert "L'été" in CliRunner().invoke(main, games).stdout


def test_an_unclosed_text_does_not_hide_the_rest_of_the_file():
    assert "line 16: name =" in refusal(CLEAN + 'name = """Foot\n[[units]]\nid = "lost"\n')


def test_every_problem_is_listed_in_order():
    text = CLEAN.replace("= 8", "= 0").replace("true", '"oui"').replace('["red"]', '["rde"]')
    assert re.findall(r"line (\d+)", refusal(text + "morale = 11")) == ["3", "6", "12", "16"]


def test_entries_in_braces_have_their_own_lines():
    text = 'kind = "battle"\nsides = [{id = "a"}]\nunits = [\n{id = "b", side = "a"},\n{id = "c"}]'
    assert 'line 5: units[2] "c", side: It is missing' in refusal(text)


def test_a_flood_is_cut_short():
    said = refusal(CLEAN + "".join(f"key{n} = 1\n" for n in range(500))).splitlines()
    assert len(said) == 52
    assert said[-1].endswith("Mend these first.")


def test_messages_hold_no_terminal_codes():
    for line in ('"\\u001b[2J" = 1', 'experience = "\\u001b[2J"', "\x1b[2J"):
        assert "\x1b" not in refusal(CLEAN + line)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("Dear Sir", "is not a setting"),
        ("#" * (2 * 2**20 + 1), "the limit is 2 MB"),
        ("a = " + "[" * 10**6, "nested too deeply"),
        ("a." * 10**5 + "b = 1", "nested too deeply"),
        ("[" + "a." * 10**5 + "b]", "nested too deeply"),
        ("a = {" + "a." * 10**5 + "b = 1}", "nested too deeply"),
        ("last_turn = " + "9" * 5000, "far too large"),
        ("name = 0x" + "f" * 5000, "far too large"),
        ("[[units]]\n" * 1001, "too many: the limit is 1000"),
        ("units = [" + "{}," * 1001 + "]", "too many: the limit is 1000"),
        ("[[units]]\n" * 10**5, "the limits are 20000 settings"),
        ("a = [" + "1," * 10**6, "100000 commas"),
    ],
    ids=lambda value: value[:16],
)
def test_limits(text, message):
    assert message in refusal(text)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.integers(0, len(CLEAN)), st.integers(0, 9), st.text("\"'“”[]{}=.,#\\\n a1\x7f", max_size=5)
)
def test_any_slip_is_read_or_explained(at, cut, typed):
    try:
        assert parsed(CLEAN[:at] + typed + CLEAN[at + cut :]).units
    except UserError as error:
        assert "b.toml" in str(error)


def test_every_flaw_has_words():
    assert set(WORDING) == set(Flaw)


@pytest.mark.parametrize("name", built_in())
def test_built_in_scenarios_are_sound(name):
    assert review(load(locate(name.upper())))[1] == []


def test_a_file_comes_before_a_built_in_scenario(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bulge").write_text(CLEAN)
    assert load(locate("bulge")) == parsed(CLEAN)


def test_a_built_in_scenario_is_found_from_a_closed_folder(monkeypatch):
    def closed(path, stat=os.stat, **options):  # a folder's mode would not stop root
        if not Path(path).is_absolute():
            raise PermissionError(path)
        return stat(path, **options)

    monkeypatch.setattr(os, "stat", closed)
    assert locate("demo") == built_in()["demo"]


@needs_shared
@pytest.mark.parametrize(("name", "cards"), [("battle", 8), ("campaign", 3)])
def test_the_examples(name, cards):
    assert len(load(SHARED / "examples" / f"{name}.toml").cards) == cards


def test_the_manuals_examples():
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/scenarios.md").read_text(), re.S)
    assert [parsed(example).name for example in examples] == ["The Ford", "The Long Winter"]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (CLEAN + "[ammo]", "red can run out of ammunition and has no supply unit."),
        (
            CLEAN + '[ammo]\n[[supply_units]]\nid = "truck"\nside = "red"\nsupports = ["tank"]',
            "These can run out of ammunition, and no supply unit serves them: foot.",
        ),
        (
            CLEAN + '[[supply_units]]\nid = "truck"\nside = "red"\ncarries = "ammo"',
            "truck carries nothing that its units can run out of.",
        ),
        (
            CLEAN + '[ammo]\n[[supply_units]]\nid = "truck"\nside = "red"\ncarries = "fuel"',
            "These can run out of ammunition, and no supply unit serves them: tank, foot.",
        ),
        (CLEAN, "red can run out of fuel and has no supply unit."),
        (CLEAN, "The battle has only one side."),
        (CLEAN + '[[sides]]\nid = "blue"', "blue has no units."),
        (CLEAN + "from_turn = 9", "foot is due in turn 9, after the last turn."),
        (
            CLEAN.replace("true", "false"),
            "The fuel shortage hits no motorised unit, so nobody will roll for fuel.",
        ),
    ],
)
def test_check_warns_but_accepts(tmp_path, text, warning):
    (tmp_path / "b.toml").write_text(text)
    result = CliRunner().invoke(main, ["check", "--lang", "en", str(tmp_path / "b.toml")])
    assert result.exit_code == 0 and f"Warning: {warning}" in result.stderr.splitlines()


@pytest.mark.parametrize(
    ("name", "status", "said"),
    [
        ("bulge", 0, "It has 28 cards."),
        ("campaign", 0, "Panzerarmee: units 4, points 18, production 9, upkeep 12"),
        ("bluge", 2, f"built-in scenarios are: {', '.join(built_in())}"),
    ],
)
def test_check(name, status, said):
    result = CliRunner().invoke(main, ["check", "--lang", "en", name])
    assert result.exit_code == status
    assert said in (result.stderr if status else result.stdout)
