import re
import runpy
from types import SimpleNamespace

from quartermaster.drivers.settings import HardwareSettings
from tests.shared import ROOT

wiring = SimpleNamespace(**runpy.run_path(str(ROOT / "docs/make_wiring.py")))


def test_the_picture_is_that_of_the_default_pin_map():
    assert wiring.PICTURE.read_text(encoding="utf-8") == wiring.picture(), "run make_wiring.py"


def test_power_goes_to_power_pins():
    given = {wire.label: wiring.header()[place] for place, wire in wiring.POWER_WIRES.items()}
    for label, name in given.items():
        assert name == ("3V3" if "VCC" in label else "5V" if "+" in label else "GND")


def test_the_manuals_table_agrees_with_the_picture():
    manual = (ROOT / "docs/building.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\|.*\| (\d+) \| (GPIO\d+|3V3|5V|GND) \|$", manual)
    assert {int(place): name for place, name in rows} == {
        place: wiring.header()[place] for place in wiring.wires()
    }


def test_the_manual_names_every_hardware_key():
    manual, defaults = (ROOT / "docs/building.md").read_text(encoding="utf-8"), HardwareSettings()
    for table in defaults.__struct_fields__:
        for key in getattr(defaults, table).__struct_fields__:
            assert f"`{table}.{key}`" in manual
