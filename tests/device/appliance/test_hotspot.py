import re

import pytest

from quartermaster.device.appliance import hotspot
from quartermaster.device.appliance.hotspot import UNIT, Hotspot
from quartermaster.device.errors import UserError
from quartermaster.drivers import board
from tests.device.table import Table


@pytest.fixture
def radio(tmp_path, monkeypatch):
    """The file that the radio is set up from."""
    monkeypatch.setattr(hotspot, "FOLDER", tmp_path)
    monkeypatch.setattr(hotspot, "RADIO", tmp_path)
    return tmp_path / "radio.conf"


def verbs(calls):
    assert all(call.endswith(UNIT) for call in calls())
    return [call.split()[-2] for call in calls()]


def test_the_menu_switches_it_and_shows_the_code_to_join(radio, stand_in, tmp_path):
    calls = stand_in("systemctl")
    with Table(tmp_path / "data", hotspot=Hotspot("fr")) as table:
        table.sim.daemon.session.announce("http://box")
        table.press("back").choose("The box", "Phones", "Switch Wi-Fi on")
        name, passphrase = re.fullmatch("WIFI:T:WPA;S:(.+);P:(.{8,63});;", table.screen.qr).groups()
        assert name in table.text and passphrase in table.text
        assert {"country=FR", f'ssid="{name}"', f'psk="{passphrase}"'} < {
            *radio.read_text().split()
        }
        assert "three-dot menu" in table.press("roll").text
        table.press("back").choose("Switch Wi-Fi off")
    assert not radio.exists()
    assert verbs(calls) == ["restart", "stop"]


def test_each_box_makes_its_own_passphrase_and_keeps_it(radio):
    first = Hotspot(None).network()
    assert Hotspot("GB").network() == first
    radio.with_name("secret").unlink()
    assert Hotspot(None).network()[1] != first[1]


def test_one_that_was_left_on_follows_a_new_country(radio, stand_in):
    calls = stand_in("systemctl")
    Hotspot("ES").follow_country()
    assert not radio.exists()
    Hotspot(None).switch(True)
    assert "country" not in radio.read_text()
    for _start in range(2):
        Hotspot("ES").follow_country()
    assert "country=ES" in radio.read_text()
    assert verbs(calls) == ["restart", "try-restart"]


def test_a_refusal_leaves_it_off(radio, stand_in, monkeypatch):
    stand_in("systemctl", then="echo Access denied >&2; exit 1")
    with pytest.raises(UserError, match="Access denied"):
        Hotspot(None).switch(True)
    monkeypatch.setattr(hotspot, "RADIO", radio.with_name("wlan0"))
    with pytest.raises(UserError, match="Wi-Fi was not found"):
        Hotspot(None).switch(True)
    assert not Hotspot(None).on


def test_a_zero_with_no_radio_says_why_and_shows_no_code(radio, tmp_path, monkeypatch):
    monkeypatch.setattr(hotspot, "RADIO", radio.with_name("wlan0"))
    monkeypatch.setattr(board, "model", lambda: "Raspberry Pi Zero 2 W Rev 1.0")
    with Table(tmp_path / "data", hotspot=Hotspot(None)) as table:
        table.sim.daemon.session.announce("")
        table.press("back").choose("The box", "Phones", "No Wi-Fi")
        assert "Some Zero 2 W boards" in table.text
        table.press("back").choose("Afrika Korps")
        assert "Some Zero 2 W boards" in table.text and not table.screen.qr
