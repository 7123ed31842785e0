import errno
import sys
from types import SimpleNamespace

import pytest

from quartermaster.drivers.emulators.rig import Rig
from quartermaster.drivers.emulators.usb import UsbReaderEmulator
from quartermaster.drivers.readers import usb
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


@pytest.fixture
def plug_in(stand_in, tmp_path, monkeypatch):
    devices = {}

    def open_device(path):
        if path not in devices:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory", path)
        return devices[path]

    def plug_in(node, name, **options):
        path = tmp_path / node
        devices[str(path)] = UsbReaderEmulator(str(path), name, **options)
        path.touch()
        return devices[str(path)]

    stand_in("evdev", SimpleNamespace(InputDevice=open_device, list_devices=lambda: list(devices)))
    monkeypatch.setattr(usb, "STABLE_PATHS", tmp_path)
    return plug_in
