"""Plays the demos on the emulators and photographs the display controller's RAM."""

import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageOps

from quartermaster.device.daemon.box import Box
from quartermaster.device.files.scenarios import locate
from quartermaster.device.sim.script import Script, ScriptClock
from quartermaster.device.sim.simulator import Simulator
from quartermaster.drivers.emulators.rig import Rig

SCALE, BEZEL = 2, 10
SHORTAGE = "draw no-ammo; end-turn; tap no-fuel; tap panzers"
PICTURES = {
    "oled": ("demo", [SHORTAGE, "dice 7; press roll", "end-turn"]),
    "battle": (
        "demo",
        [
            SHORTAGE + "; dice 7; press roll; tap bersaglieri; dice 4 4; press roll",
            "press up",
            "press up",
        ],
    ),
    "card-game": (
        "platoon",
        [
            "tap hidden-german",
            "tap vickers; dice 8 9; hits section-1 2",
            "tap section-1",
        ],
    ),
    "campaign": (
        "campaign",
        ["tap {side}", "press up", "press up; press up; press up; press roll"],
    ),
}


def frames(scenario: str, scripts: list[str]) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as data, closing(Box(Path(data))) as box:
        box.open_scenario(locate(scenario))
        with Simulator(box, Rig()) as simulator:
            script, taken = Script(simulator, ScriptClock()), []
            for lines in scripts:
                for line in lines.format(side=box.game.seats[0]).split(";"):
                    answer = script.answer(line)
                    assert answer and answer.outcome.ok, line
                simulator.rig.settle()
                taken.append(simulator.rig.pixels())
    return taken


def strip(pixels: list[Image.Image]) -> Image.Image:
    panels = [
        ImageOps.expand(ImageOps.scale(p.convert("L"), SCALE, Image.Resampling.NEAREST), BEZEL)
        for p in pixels
    ]
    step = panels[0].width + BEZEL
    sheet = Image.new("RGBA", (step * len(panels) - BEZEL, panels[0].height))
    for n, panel in enumerate(panels):
        sheet.paste(ImageOps.colorize(panel, "#05070a", "#bfeaff"), (n * step, 0))
    return sheet


if __name__ == "__main__":
    for name, (scenario, scripts) in PICTURES.items():
        strip(frames(scenario, scripts)).save(Path(__file__).parent / f"pictures/{name}.png")
