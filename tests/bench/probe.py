"""Inside a measured process: the I2C bus, a finger, and a log of when things happened."""

import json
import sys
import threading
import time
from collections import deque

import smbus2

from quartermaster.drivers.emulators.timing import WireTime, spend

PATIENCE = 30

options = json.loads(sys.argv[1])
log = deque()  # (what, when, detail). Linux has one monotonic clock for all processes.
drawn = threading.Event()


def note(what, detail=None):
    log.append((what, time.monotonic(), detail))


class Bus:
    """Stands under luma's own i2c class, and blocks for as long as the kernel's would."""

    wire = WireTime(i2c_khz=options["khz"])

    def __init__(self, _port):
        pass

    def write_i2c_block_data(self, _address, control, data):
        self._transfer(bytes([control, *data]))

    def i2c_rdwr(self, message):
        self._transfer(bytes(message))

    def close(self):
        pass

    def _transfer(self, data):
        if self.wire.i2c_khz:
            note("i2c", data.hex())
            spend(self.wire.i2c_seconds(1 + len(data)))


def serve(pins, settle, **requests):
    """Answers each line of standard input, once all is quiet, with the log since the last."""

    def expect():
        assert drawn.wait(PATIENCE), "nothing was drawn"

    def press(number):
        pin = pins().pin(number)
        drawn.clear()
        note("pressed")
        pin.drive_low()
        expect()
        pin.drive_high()

    requests |= {"expect": expect, "press": press, "report": lambda: None}
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        requests[name](*arguments)
        settle()
        drawn.clear()
        note("cpu", time.process_time())
        print(json.dumps([log.popleft() for _ in range(len(log))]), flush=True)


smbus2.SMBus = Bus
