"""T5 needs equal clicks. These come from the real lgpio, on a stand-in for the kernel's chip."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(
    not (importlib.util.find_spec("lgpio") and shutil.which("gcc")), reason="needs lgpio and gcc"
)

CLICKS = """
import os, sys, time
import gpiozero.pins.local
from quartermaster.drivers.buzzer import open_buzzer
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.settings import ButtonSettings, BuzzerSettings
from quartermaster.drivers.signals import Sound

gpiozero.pins.local.get_pi_revision = lambda: 0xA02082
with open_buzzer(BuzzerSettings(kind=sys.argv[1]), Gpio(ButtonSettings(chip=0)), time.sleep) as b:
    for click in range(7):
        b.play(Sound.CLICK)
        time.sleep(click * 0.003)  # to meet every part of lgpio's nap
    time.sleep(0.3)
"""


@pytest.mark.parametrize(("kind", "click"), [("passive", "10" * 40), ("active", "1" * 20)])
def test_every_click_has_all_its_cycles(kind, click, tmp_path):
    chip, source = tmp_path / "gpiochip.so", Path(__file__).with_name("gpiochip.c")
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", chip, source], check=True)
    levels = subprocess.check_output(
        [sys.executable, "-c", CLICKS, kind], env=os.environ | {"LD_PRELOAD": str(chip)}, text=True
    )
    assert levels.count(click) == 7
    assert set(levels.replace(click, "")) == {"0"}
