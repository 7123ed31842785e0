"""The guided self-test, by presses, down to its report on the stick."""

import re

import pytest

from quartermaster.device.appliance import hotspot
from quartermaster.device.appliance.hotspot import Hotspot
from quartermaster.device.daemon import trials
from quartermaster.device.files import scenarios
from tests.device.stick.test_stick import Player

BUTTONS = "roll", "up", "down", "back"


@pytest.fixture
def box(tmp_path, monkeypatch, stand_in):
    stand_in("systemctl")
    monkeypatch.setattr(hotspot, "FOLDER", tmp_path)
    monkeypatch.setattr(hotspot, "RADIO", tmp_path)
    (tmp_path / "stick").mkdir()
    demo = scenarios.locate("demo")
    with Player(tmp_path / "data", tmp_path / "stick", demo, hotspot=Hotspot(None)) as box:
        yield box.tap("gurkhas").press("back").choose("The box", "Self-test")


def report(box, tmp_path):
    assert box.choose("Write the report").screen.title == "Written"
    text = (tmp_path / "stick/quartermaster-self-test.txt").read_text()
    return dict(line.split(": ", 1) for line in text.splitlines()[2:])


def test_a_sound_box_passes_and_its_game_is_as_it_was(box, tmp_path, monkeypatch):
    before, radio = box.state, box.box.equipment.hotspot
    assert box.press(*BUTTONS).screen.title == "Panel"
    pixels = box.rig.pixels().convert("1")
    assert all(pixels.getpixel(at) for at in ((0, 32), (127, 32), (64, 0), (64, 63)))
    box.press("up", "roll", "up").tap("panzers").press("roll")
    assert radio.on and box.screen.title == radio.network()[0]
    box.press("up")
    assert not radio.on

    shown, show = [], trials.Session.show
    monkeypatch.setattr(trials.Session, "show", lambda it: (show(it), shown.append(it.screen)))
    assert "Nothing failed. A tap:" in box.press("roll").text
    assert sum(bool(screen.dice) for screen in shown) == trials.SAMPLES
    assert not (tmp_path / "data" / trials.FOLDER).exists()

    found = report(box, tmp_path)
    assert {found[part] for part in ("ROLL", "UP", "DOWN", "BACK", "panel", "buzzer", "radio")} == {
        "ok"
    }
    assert re.fullmatch(r"ok, an id of \d bytes", found["card"])
    for figure in ("card's id to last pixel", "ROLL to last pixel", "fsync of 4 kB"):
        assert re.fullmatch(r"[\d.]+ ms, the median of( [\d.]+){5}", found[figure])
    game = box.box.game
    secrets = [*radio.network(), box.sim.daemon.context("gm").cards.tags["panzers"]]
    secrets += [game.scenario.name, *map(game.token, game.seats)]
    assert not [secret for secret in secrets if secret in str(found)]
    assert box.state == before and box.box.saved.numbers() == [1]


def test_crossed_wires_and_dead_parts_are_named(box, tmp_path, monkeypatch):
    monkeypatch.setattr(hotspot, "RADIO", tmp_path / "wlan0")
    box.press("roll", "down", "up", "back", "down", "down", "down")
    assert "Wi-Fi was not found" in box.text
    box.choose("OK").press("down")
    assert "Failed: UP, DOWN, Panel, Buzzer, Reader, Wi-Fi" in box.read()
    found = report(box, tmp_path)
    assert (found["UP"], found["card"]) == ("FAILED, the box got DOWN", "FAILED")
    assert found["speed"] == "not measured" and "ROLL to last pixel" not in found


def test_back_leaves_it_and_puts_the_radio_as_it_was(box):
    box.press(*BUTTONS, "up", "up", "down", "roll")
    assert box.box.equipment.hotspot.on
    assert box.press("back").screen.title == "The box"
    assert not box.box.equipment.hotspot.on


def test_the_findings_wait_for_a_stick(box, tmp_path):
    (tmp_path / "stick").rmdir()
    box.press(*BUTTONS, "up", "up", "down", "down", "down").choose("Write the report")
    assert "FAT32 or exFAT" in box.read()
    (tmp_path / "stick").mkdir()
    assert report(box.choose("OK"), tmp_path)["radio"] == "not tested"
