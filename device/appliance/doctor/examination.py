"""The order of the self-test, and the checks that need no hardware."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from quartermaster.device.appliance.doctor import causes
from quartermaster.device.appliance.doctor.findings import Advice, Finding, Verdict
from quartermaster.device.appliance.doctor.parts import PartTester, Person
from quartermaster.device.appliance.doctor.system import System
from quartermaster.device.appliance.plan import START_AT_BOOT, UNIT
from quartermaster.device.files.config import SYSTEM_DATA, Config, data_folder
from quartermaster.device.i18n import _
from quartermaster.drivers.hardware import Wiring
from quartermaster.drivers.settings import HardwareSettings
from quartermaster.drivers.signals import Part

LEAST_MEGABYTES = 20


def examine(
    config: Config,
    system: System,
    wire: Callable[[HardwareSettings], Wiring],
    person: Person | None,
) -> Iterator[tuple[str, Finding]]:
    installed = system.root.has(UNIT)
    games = system.root.locate(str(SYSTEM_DATA)) if installed and not config.data else None
    yield _("Games"), _storage(games or data_folder(config=config), system)
    if installed or system.service_running:
        yield _("Service"), _service(system)
    if system.service_running:
        return  # the test would draw over its screen, and find everything else busy
    tester = PartTester(config, wire, system, person)
    yield _("Display"), tester.test(Part.DISPLAY)
    yield _("Reader"), tester.test(Part.READER)
    yield _("Buttons"), tester.test(Part.BUTTONS)
    yield _("Buzzer"), tester.test(Part.BUZZER)


def _service(system: System) -> Finding:
    if system.service_running:
        fix = f"{causes.STOP_SERVICE}; quartermaster doctor; sudo systemctl start quartermaster"
        advice = Advice(_("The service holds the hardware while it runs."), fix)
        return Finding(Verdict.FAILS, _("It is running, so the parts cannot be tested."), advice)
    if not system.root.has(START_AT_BOOT):
        advice = Advice(_("It has been disabled."), "sudo systemctl enable quartermaster")
        return Finding(Verdict.FAILS, _("It will not start at boot."), advice)
    seen = _("It starts at boot. To start it now: sudo systemctl start quartermaster")
    return Finding(Verdict.WORKS, seen)


def _storage(folder: Path, system: System) -> Finding:
    place = next(each for each in (folder, *folder.parents) if os.path.exists(each))  # noqa: PTH110
    megabytes = shutil.disk_usage(place).free // 1_000_000
    seen = _("{folder} has {megabytes} MB free.").format(folder=folder, megabytes=megabytes)
    if os.statvfs(place).f_flag & os.ST_RDONLY:
        advice = Advice(
            _("The disk is read-only, which a worn-out card can cause."),
            _("Restart the Pi. If it comes back, copy the games to a new card."),
        )
    elif not os.access(place, os.W_OK | os.X_OK):
        ours = place == system.root.locate(str(SYSTEM_DATA))
        other = Advice(
            _("The folder is somebody else's."), _("Set data in the config to your own.")
        )
        advice = causes.not_in_group(system, "quartermaster") if ours else other
    elif megabytes < LEAST_MEGABYTES:
        fix = "sudo apt-get clean; sudo journalctl --vacuum-size=20M"
        return Finding(Verdict.FAILS, seen, Advice(_("The disk is full."), fix))
    else:
        return Finding(Verdict.WORKS, seen)
    return Finding(Verdict.FAILS, _("{folder} cannot be written.").format(folder=folder), advice)
