from pathlib import Path

import pytest

from quartermaster.device.errors import UserError
from quartermaster.device.files import config
from quartermaster.device.files.config import Config, data_folder, load_config, read_config
from quartermaster.drivers.settings import DisplaySettings
from tests.device.files.saving import WAYS

TYPED = """\
My box
Lang = "FR"
data = "été"
web = "0.0.0.0:8080"
[Reader]
confirm = False
[display]
rotate = 180
address = 0x3D
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "config.toml"


NOT_UTF8 = [way for way in WAYS if way.startswith(("utf-", "windows"))]


@pytest.mark.parametrize("way", NOT_UTF8)
def test_another_encoding_is_named_as_the_mistake(path, way):
    path.write_bytes(WAYS[way](TYPED))
    usable, mistakes = read_config(path)
    assert usable == Config() and "Save it as UTF-8" in str(mistakes)


@pytest.mark.parametrize("way", [way for way in WAYS if way not in NOT_UTF8])
def test_however_it_was_saved(path, way):
    path.write_bytes(WAYS[way](TYPED))
    read = load_config(path)
    assert (read.lang, read.web, read.reader.confirm) == ("fr", "0.0.0.0:8080", False)
    assert (read.display.rotate, read.display.address) == (180, 0x3D)
    assert data_folder(None, read) == path.parent / "été"


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://War.Example:443/", "https://war.example"),
        ("https://war.example:80", "https://war.example:80"),
        ("http://[::1]:8443/", "http://[::1]:8443"),
    ],
)
def test_a_public_url_is_read_as_a_browser_writes_it(path, typed, origin):
    path.write_text(f'public_url = "{typed}"')
    assert load_config(path).public_url == origin


def test_the_systems_file_is_used_if_there_is_one(path, monkeypatch):
    monkeypatch.setattr(config, "SYSTEM_CONFIG", path)
    assert load_config(None) == Config()
    path.write_text('data = "/srv/games"')
    assert data_folder() == Path("/srv/games")
    assert data_folder(Path("given")) == Path("given")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('web = "8080"', 'line 1: web: "8080" is not HOST:PORT'),
        ('web = "pi:80800"', "is not HOST:PORT"),
        ('lang "fr"\ndata = "x"', "line 1: .* is not a setting"),
        ("[butons]\nroll = 4", 'Did you mean "buttons"'),
        ("[buttons]\nroll = 40", "line 2: buttons, roll: 40 is out of range. Use 2 to 27"),
        ("[buttons]\nroll = 6", "GPIO 6 is used by both buttons.roll and buttons.up"),
        ('lang = "fr"\ncountry = "France"', "line 2: country: Write its two letters"),
        ('public_url = "https://club.example/war"', "line 1: public_url: .* no path"),
        ('public_url = "club.example"', 'like "https://war.example.org"'),
        ('public_url = "https://gm:secret@club.example"', "public_url"),
        ('proxy = "caddy"', "proxy: Write an IP address"),
        ('[reader]\nkind = "pn523"', 'Did you mean "pn532"'),
    ],
)
def test_mistakes(path, text, message):
    path.write_text(text)
    with pytest.raises(UserError, match=message):
        load_config(path)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (
            'web = "80"\ncountry = "F"\nlang = "fr"\n[display]\nkind = "sh1106"\nrotate = 9',
            "sh1106",
        ),
        ('lang = "fr"\n[display]\nkind = "sh1106"\n[buttons]\nroll = 6', "ssd1306"),
        ('web = 0.0.0.0:80\ncountry = "FR\nlang = "fr"\n[display]\nkind = "sh1106"', "sh1106"),
        ('lang = "fr"\n[display]\nkind = "sh1106"\n[reader\nrotate = 180', "sh1106"),
    ],
)
def test_what_is_right_in_a_bad_one_can_be_used(path, text, left):
    path.write_text(text)
    usable, mistakes = read_config(path)
    assert mistakes and usable == Config(lang="fr", display=DisplaySettings(kind=left))


def test_a_restored_one_stands_in_while_the_systems_is_blank(path, monkeypatch):
    monkeypatch.setattr(config, "SYSTEM_CONFIG", path)
    monkeypatch.setattr(config, "SYSTEM_DATA", path.parent)
    path.with_name(config.RESTORED).write_text('lang = "es"')
    path.write_text('#lang = "fr"\n[buttons]')
    assert load_config(None).lang == "es"
    path.write_text('lang = "fr"')
    assert load_config(None).lang == "fr"
