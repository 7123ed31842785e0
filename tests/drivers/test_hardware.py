import itertools
import subprocess
import sys

import pytest

from quartermaster.drivers.emulators.timing import SkippingClock
from quartermaster.drivers.hardware import Hardware
from quartermaster.drivers.settings import DisplaySettings, HardwareSettings, ReaderSettings
from quartermaster.drivers.signals import Part, Sound, Tapped, Trouble
from quartermaster.drivers.worker import Worker
from tests.drivers.support import NTAG, running


@pytest.fixture
def bare_computer(stand_in, tmp_path):
    stand_in("lgpio", None)
    stand_in("spidev", None)
    return HardwareSettings(
        reader=ReaderSettings(port=str(tmp_path / "absent")), display=DisplaySettings(bus="spi")
    )


def test_with_nothing_attached_each_part_says_so_once(bare_computer, inbox):
    hardware = Hardware(bare_computer, inbox)
    hardware.start()
    troubles = dict(inbox.next_trouble() for _ in Part)
    hardware.beep(Sound.CLICK)
    hardware.stop()
    assert troubles == dict.fromkeys(Part, Trouble.NO_LIBRARY) | {Part.READER: Trouble.MISSING}
    assert inbox.empty()
    assert not any(worker.alive for worker in hardware.workers)


def test_retries_back_off_and_only_changes_are_reported(inbox):
    clock, tries = SkippingClock(hurried=True), []

    class Flaky(Worker):
        def _serve(self):
            tries.append(clock.now())
            if len(tries) < 8:
                raise PermissionError(13, "no") if len(tries) < 5 else ZeroDivisionError
            self._working()
            while True:
                self._waiter.wait()

    with clock.frozen(), running(Flaky(Part.READER, inbox, clock)):
        assert [inbox.next().trouble for _ in "123"] == [
            Trouble.NO_PERMISSION,
            Trouble.FAILED,
            None,
        ]
    gaps = [round(later - earlier, 3) for earlier, later in itertools.pairwise(tries)]
    assert gaps == [0.05, 0.1, 0.2, 0.4, 0.8, 1, 1]


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_dead_worker_is_revived_but_a_stopped_one_is_not(rig, inbox):
    fatal = [SystemExit()]

    def emit(signal):
        if fatal:
            raise fatal.pop()
        inbox(signal)

    hardware = rig.hardware(emit)
    hardware.start()
    rig.reader.lay(NTAG)
    hardware.reader._thread.join()
    hardware.revive()
    rig.tap(NTAG)
    assert inbox.drain() == [Tapped(NTAG)]
    hardware.stop()
    hardware.revive()
    assert not hardware.reader.alive


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("signals", "msgspec PIL"),
        ("readers", "PIL serial gpiozero"),
        ("hardware", "serial gpiozero luma evdev spidev quartermaster.drivers.emulators"),
    ],
)
def test_libraries_load_only_when_their_part_is_opened(module, unwanted):
    script = f"import sys, quartermaster.drivers.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not set(unwanted.split()) & set(loaded)
