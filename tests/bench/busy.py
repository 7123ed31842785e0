"""A tap while the box works on something long for the GM's phone."""

import json
import random
import time
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from tests.bench import games, phones, stopwatch
from tests.bench.boxes import Box
from tests.bench.table import Row, within
from tests.device.web.site import fetch

UNITS = 900
HANDING_OVER = 0.05  # seconds. The daemon's own share of a job comes first, so half the taps do.


class BusyBox(Box):
    """Each timed tap comes during a job, which is over before the other box has its tap."""

    def take_on(self, phone):
        gm, self._phone, self._rng = phones.gm_link(self.data), phone, random.Random(1)
        jobs = []
        for request in ([f"{gm}/report"], [f"{gm}/odds"], [f"{gm}/setup/upload", _army_list()]):
            for _ in range(2):  # the first fills the caches
                began = time.monotonic()
                _work(request)
            jobs.append((request, time.monotonic() - began))
        self._jobs = cycle(jobs)

    def send(self, *request):
        self._job = None
        if request == ("expect",):
            job, seconds = next(self._jobs)
            head_start = self._rng.uniform(0, self._rng.choice([HANDING_OVER, seconds]))
            head_start -= stopwatch.PAUSE_SECONDS[1]  # which the tap waits anyway
            self._job = self._phone.submit(_work, job, max(0, -head_start))
            time.sleep(max(0, head_start))
        super().send(*request)

    def answer(self):
        log = super().answer()
        if self._job:
            self._job.result()
        return log


def measure(run):
    def serving(kind):
        return kind(run.scratch, games.save(run.folder(), games.bulge()), "--web", "127.0.0.1:0")

    moments = games.script(run.folder())
    with serving(Box) as idle, serving(BusyBox) as busy, ThreadPoolExecutor(1) as phone:
        busy.take_on(phone)
        times = stopwatch.play([idle, busy], moments, run.samples, poll=0)
    ours, theirs = times[busy]["pixel"], times[idle]["pixel"]
    yield within("card to last pixel during a report, the odds or an import", ours, theirs)
    ratio = max(ours) / max(theirs)
    slowest = (f"{max(seconds) * 1e3:.1f} ms" for seconds in (ours, theirs))
    figure = "the slowest tap during a report, the odds or an import"
    yield Row(figure, *slowest, f"{ratio:.2f}x", "within 2x", ratio <= 2)


def _work(request, delay=0):
    time.sleep(delay)
    reply = fetch(*request)
    assert reply.status == 200, reply.text


def _army_list():
    rows = (f"Unit {n},{'Red' if n % 2 else 'Blue'},{'a note ' * 150}" for n in range(UNITS))
    content = b64encode("\n".join(["Name,Side,Notes", *rows]).encode()).decode()
    return json.dumps({"files": [{"name": "army.csv", "content": content}]}).encode()
