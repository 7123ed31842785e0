"""Plays one battle on several boxes in turn, so that all meet the same machine."""

import random
import time
from collections import defaultdict

from PIL import Image

from quartermaster.device.oled.screen.layout import BODY, HEIGHT, WIDTH, lay_out
from quartermaster.device.oled.screen.paint import paint
from quartermaster.drivers.display.frames import pack
from quartermaster.drivers.readers.pn532 import PATIENT_RETRIES
from quartermaster.drivers.settings import ButtonSettings
from quartermaster.drivers.signals import Button, Pressed, Tapped
from tests.bench.boxes import SEARCH

REPLY_SECONDS = 22 * 10 / 115_200  # a 7-byte id in its frame
LIFTED_SECONDS = 0.55  # after which a reader is back in its idle poll
POLL_SECONDS = (PATIENT_RETRIES + 1) * SEARCH  # ours; Adafruit's is a little shorter
PAUSE_SECONDS = 0.005, 0.015  # for the probe to fall quiet
RELEASE_SECONDS = 0.03  # for the last press to be over


def play(boxes, moments, taps, rolls=0, rollers=(), poll=POLL_SECONDS):
    """Times so many taps and rolls, spread over the battle. Gives each box's seconds by name."""
    times = {box: defaultdict(list) for box in boxes}
    news = [n for n in range(1, len(moments)) if moments[n].screen != moments[n - 1].screen]
    timed = _spread([n for n in news if isinstance(moments[n].signal, Tapped)], taps)
    thrown = [n for n in news if moments[n].rolled and moments[n].screen.dice]
    timed += _spread([n for n in thrown if moments[n].signal == Pressed(Button.ROLL)], rolls)
    rng, played, lifted = random.Random(1), dict.fromkeys(boxes, 0), 0
    for n in sorted(timed):
        signal, screen, rolled = moments[n]
        before, after = paint(moments[n - 1].screen), paint(screen)
        playing = rollers if rolled else boxes
        for box in playing:
            skipped = [_name(moment.signal) for moment in moments[played[box] : n]]
            box.ask("skip", skipped, skipped and before.tobytes().hex())
            played[box] = n + 1
        if not rolled:
            time.sleep(max(lifted + LIFTED_SECONDS - time.monotonic(), 0))
        time.sleep(RELEASE_SECONDS + (0 if rolled else rng.uniform(0, poll)))
        for box in playing:
            if not box.data:
                box.ask("ready", "roll" if rolled else "card", after.tobytes().hex())
            if rolled:
                found = _roll(box, screen, after)
            else:
                found = _tap(box, signal.uid, screen, after, rng)
                lifted = time.monotonic() if box is boxes[0] else lifted
            assert box.panel.glass().tobytes() == after.tobytes(), "the panel shows something else"
            for name, seconds in found.items():
                times[box][name].append(seconds)
    return times


def _spread(numbers, count):
    count = min(count, len(numbers))
    return [numbers[n * len(numbers) // count] for n in range(count)]


def _name(signal):
    return signal.uid if isinstance(signal, Tapped) else signal.button


def _tap(box, uid, screen, picture, rng):
    cpu = box.ask("report")["cpu"][0][1]
    box.send("expect")
    time.sleep(rng.uniform(*PAUSE_SECONDS))
    laid = time.monotonic()
    box.reader.lay(uid)
    log = box.answer()
    i2c = sum(box.wire.i2c_seconds(1 + len(digits) // 2) for _, digits in log["i2c"])
    disk = sum(seconds for _, seconds in log["disk"])
    return {
        "id": log["known"][0][0] - laid,
        "name": _shown(log, picture, [t for t in lay_out(screen) if t.bottom <= BODY]) - laid,
        "pixel": _shown(log, picture) - laid,
        "i2c": i2c,
        "disk": disk,
        "wire": box.wire.search_seconds / 2 + REPLY_SECONDS + disk + i2c,
        "cpu": log["cpu"][0][1] - cpu,
    }


def _roll(box, screen, picture):
    box.send("press", ButtonSettings().roll)
    log = box.answer()
    body = [text for text in lay_out(screen) if text.y >= BODY]
    dice = [text for text in body if text.text.replace("·", "").isdigit()]
    verdict = [text for text in body if text.text and text.text in screen.verdict]
    pressed = log["pressed"][0][0]
    return {
        "die": _shown(log, picture, dice) - pressed,
        "verdict": _shown(log, picture, dice + verdict) - pressed,
        "result": _shown(log, picture) - pressed,
    }


def _shown(log, picture, texts=None):
    """When the last wrong pixel was put right: of the whole picture, or of those texts' cells."""
    mask = Image.new("1", (WIDTH, HEIGHT), 0 if texts else 255)
    for text in texts or ():
        mask.paste(255, (text.x, text.y, text.right, text.bottom))
    area, wanted = int.from_bytes(pack(mask)), int.from_bytes(pack(picture))
    return next(when for when, ram in log["ram"] if not (int.from_bytes(ram) ^ wanted) & area)
