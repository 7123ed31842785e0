import json

import pytest
import tomlkit

from tests.device.analysis.tables import HOSTILE, TANK, TRUCK, Page, run


def odds(*arguments):
    return run("odds", "--games", 10, *arguments)


def test_json_is_one_object_and_no_progress_bar_is_piped():
    result = odds("demo", "--json", "--shots", 1.5)
    found = json.loads(result.stdout)
    assert found["units"]["panzers"] == {
        "dry_per_move": 0.5,
        "empty_per_shot": 0.1,
        "turns_to_return": 5 / 3,
        "turns_to_resupply": 8 / 3,
    }
    assert found["units"]["bedford"]["turns_to_deliver"] == 3
    assert found["simulation"]["style"]["shots"] == 1.5
    assert len(found["sides"]["axis"]["can_move"]) == 8
    assert result.stderr == ""
    assert odds("demo", "--json", "--shots", 1.5).stdout == result.stdout


def test_the_table():
    lines = [line.split() for line in odds("demo").stdout.splitlines()]
    assert ["Opel", "Blitz", "0%", "0.0%", "2.00", "2.67"] in lines


def test_names_stay_text_and_the_page_needs_no_other_file(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    scenario = {
        "kind": "battle",
        "name": HOSTILE[0],
        "ammo": {},
        "sides": [{"id": "red", "name": HOSTILE[1]}],
        "units": [TANK],
        "supply_units": [TRUCK | {"id": f"t{n}", "name": name} for n, name in enumerate(HOSTILE)],
    }
    (tmp_path / "s.toml").write_text(tomlkit.dumps(scenario), encoding="utf-8")
    result = odds(tmp_path / "s.toml", "-o", tmp_path / "odds.html")
    page = Page((tmp_path / "odds.html").read_text(encoding="utf-8"))
    assert all(name in page.text and name in result.stdout for name in HOSTILE)
    assert "svg" in page.tags
    assert not page.tags & {"script", "img", "link", "a"}
    assert not page.attributes & {"src", "href", "onerror"}


@pytest.mark.parametrize(
    "arguments",
    [
        ("--games", 0),
        ("--turns", 101),
        ("--moves", "nan"),
        ("--shots", "inf"),
        ("--arrives", 2),
        ("-o", "no/such/folder/odds.html"),
    ],
)
def test_bad_options(arguments):
    result = odds("demo", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_campaign_has_no_odds(tmp_path):
    (tmp_path / "c.toml").write_text('kind = "campaign"\nsides = [{id = "a"}, {id = "b"}]')
    result = odds(tmp_path / "c.toml", "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Only a battle has odds" in result.stderr


def test_the_scenario_is_not_overwritten(tmp_path):
    file, text = tmp_path / "s.toml", {"kind": "battle", "sides": [{"id": "red"}], "units": [TANK]}
    file.write_text(tomlkit.dumps(text))
    assert odds(file, "-o", file).exit_code == 2
    assert tomlkit.loads(file.read_text()) == text
