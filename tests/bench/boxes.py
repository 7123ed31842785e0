"""A box in a process of its own. The reader and the panel are emulated here, outside it."""

import json
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from quartermaster.drivers.emulators.oled import OledEmulator
from quartermaster.drivers.emulators.pn532 import Pn532Emulator
from quartermaster.drivers.emulators.timing import WireTime
from quartermaster.drivers.settings import DisplaySettings
from tests.bench import arm

ROOT = Path(__file__).parents[2]
SEARCH = 0.005  # seconds a try. The slow end of "a few ms", which nobody has confirmed.
GRAIN = 4  # bytes between two looks at the panel's RAM


def python(scratch, *arguments, slowed=False):
    """With cached bytecode, as an installed package has, whatever the developer's settings."""
    command, more = arm.interpreter() if slowed else ([sys.executable], {})
    env = os.environ | more | {"PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([*command, *arguments], cwd=ROOT, env=env, text=True, **pipes)


class Box:
    """Ours if it has `data`, else the stock parts."""

    def __init__(
        self, scratch, data=None, *flags, khz=400, search=SEARCH, slower_disk=0, slowed=False
    ):
        self.data = data
        self.wire = WireTime(serial=True, search_seconds=search, i2c_khz=khz)
        self.reader = Pn532Emulator(wire=self.wire)
        self.panel = OledEmulator(DisplaySettings())
        self.reader.plug()
        options = json.dumps({"port": self.reader.port, "khz": khz, "slower_disk": slower_disk})
        program = ["tests.bench.stock", options]
        if data:
            config = scratch / "config.toml"  # empty, so that an installed box's is not used
            config.touch()
            program = ["tests.bench.ours", options, "--config", config, "--data", data, *flags]
        self.started = time.monotonic()
        self.process = python(scratch, "-m", *program, slowed=slowed)

    def __enter__(self):
        try:
            self.first = self.ask("report")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        try:
            self.process.communicate(timeout=20)
        finally:
            self.process.kill()
            self.reader.unplug()

    def ask(self, *request):
        self.send(*request)
        return self.answer()

    def send(self, *request):
        print(json.dumps(request), file=self.process.stdin, flush=True)

    def answer(self):
        """The log by kind, as (when, detail). "ram" has each state of the panel."""
        line = self.process.stdout.readline()
        self.reader.lay()
        assert line, "the box has stopped"
        log = defaultdict(list)
        for what, when, detail in json.loads(line):
            log[what].append((when, detail))
        assert not log["fault"], log["fault"]
        for began, digits in log["i2c"]:
            control, *data = bytes.fromhex(digits)
            grain = GRAIN if control else len(data)
            for start in range(0, len(data), grain):
                part = data[start : start + grain]
                self.panel.data(part) if control else self.panel.command(*part)
                sent = began + self.wire.i2c_seconds(2 + start + len(part))
                log["ram"].append((sent, self.panel.ram))
        return log

    def mebibytes(self, field):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024
