import sys
from types import SimpleNamespace

import pytest

from quartermaster.drivers.emulators.rig import Rig
from tests.drivers.support import Inbox


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
def rig():
    with Rig() as rig:
        yield rig


@pytest.fixture
def hardware(rig, inbox):
    hardware = rig.hardware(inbox)
    hardware.start()
    return hardware


@pytest.fixture
def stand_in(monkeypatch):
    """Puts an object in a library's place, for one test."""
    users = ("gpiozero.pins.lgpio", "gpiozero.pins.rpigpio", "pirc522")

    def forget_users():
        for name in [name for name in sys.modules if name.startswith(users)]:
            del sys.modules[name]

    def replace(name, module):
        monkeypatch.setitem(sys.modules, name, module)
        if name == "RPi.GPIO":
            monkeypatch.setitem(sys.modules, "RPi", SimpleNamespace(GPIO=module))
        return module

    forget_users()
    yield replace
    forget_users()
