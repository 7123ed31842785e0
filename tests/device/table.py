"""A player at the box, with nothing but cards, buttons and the OLED."""

import re
from contextlib import ExitStack, closing

import tomlkit

from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.equipment import Equipment
from quartermaster.device.oled.pages import SIGNS
from quartermaster.device.oled.picker import in_order
from quartermaster.device.oled.screen.paint import paint
from quartermaster.device.present.kinds import summary
from quartermaster.device.sim.script import ScriptClock
from quartermaster.device.sim.simulator import Simulator
from quartermaster.drivers.emulators.rig import Rig
from quartermaster.drivers.settings import DisplaySettings, HardwareSettings
from quartermaster.drivers.signals import Button

SEVERAL = re.compile(", | –[ \n]")  # between the names on a row of a picker


def scenario_file(folder, table, name="scenario"):
    path = folder / f"{name}.toml"
    path.write_text(tomlkit.dumps({k: v for k, v in table.items() if v is not None}))
    return path


class Table:
    """Every gesture goes through the pins or the pty, and every screen is read back from RAM."""

    def __init__(self, data, scenario=None, enrolled=True, panel="ssd1306", gm=None, **equipment):
        self._settings = data, scenario, enrolled, panel, gm
        self._equipment = Equipment(**equipment)
        self.presses = 0

    def __enter__(self):
        data, scenario, enrolled, panel, gm = self._settings
        self._stack = ExitStack()
        self.box = self._stack.enter_context(closing(Box(data, self._equipment)))
        self.box.open_scenario(scenario, gm=gm) if scenario else self.box.open_last()
        self.clock = ScriptClock()
        self.rig = Rig(HardwareSettings(display=DisplaySettings(kind=panel)))
        self.sim = self._stack.enter_context(Simulator(self.box, self.rig, enrolled, self.clock))
        if enrolled and self.box.is_new:  # past the welcome
            self.sim.call(lambda: self.sim.daemon.ask(self.box.game, lambda context: None))
        return self

    def __exit__(self, *error):
        self._stack.close()

    def restart(self):
        self.__exit__()
        return self.__enter__()

    @property
    def screen(self):
        screen = self.sim.call(lambda: self.sim.daemon.screen)
        self.rig.settle()
        assert self.rig.pixels().convert("1").tobytes() == paint(screen).tobytes()
        return screen

    @property
    def text(self):
        return " ".join(" ".join(self.screen.text()).replace("> ", "").split())

    @property
    def state(self):
        return self.sim.call(lambda: summary(self.box.game.view("gm")))

    def tap(self, *cards):
        for card in cards:
            self.sim.tap(card)
        return self

    def tap_tag(self, tag):
        self.rig.tap(tag)
        return self

    def press(self, *buttons):
        for button in buttons:
            self.presses += 1
            self.rig.press(Button(button))
        return self

    def hold(self, button):
        self.rig.hold(Button(button))
        return self

    def roll(self, *faces):
        self.sim.call(lambda: setattr(self.box.game.dice, "forced", faces))
        return self.press("roll")

    def choose(self, *labels):
        """Goes down the page until it offers that, and presses ROLL, or the button beside it."""
        for label in labels:
            button = "roll"
            if any(row.key for row in self.screen.rows):
                self.pick(label)
                continue
            for _ in range(40):
                screen = self.screen
                if screen.footer.startswith(f"▼ {label}"):
                    button = "down"
                    break
                selected = " ".join(row.text.strip() for row in screen.rows if row.selected)
                if (screen.footer if screen.on_roll else selected).startswith(label):
                    break
                self.press("down")
            else:
                raise AssertionError(f"no {label!r} on {self.text!r}")
            self.press(button)
        return self

    def pick(self, label):
        """Presses the button beside that name, or beside the names that it lies among."""
        for _ in range(8):
            rows = self.screen.rows
            named = [row for row in rows if label in row.text and "–\n" not in row.text]
            among = [row for row in rows if SEVERAL.search(row.text)]
            begun = [r for r in among if in_order(SEVERAL.split(r.text)[0]) <= in_order(label)]
            assert named or begun, f"no {label!r} on {self.text!r}"
            row = named[0] if named else begun[-1]
            self.press(next(button for button, sign in SIGNS.items() if sign == row.key))
            if row.key == "▼" and self.screen.footer == row.text.split("\n")[0]:
                return self.press("roll")  # DOWN may have meant to scroll, so it is asked again
            alone = not SEVERAL.search(row.text.replace(label, ""))
            if named and (alone or not any(label in row.text for row in self.screen.rows)):
                return self
        raise AssertionError(f"no {label!r} on {self.text!r}")

    def end_turn(self):
        return self.press("back", "roll")

    def wait(self, seconds):
        self.sim.call(lambda: setattr(self.clock, "seconds", self.clock.seconds + seconds))
        self.sim.call(self.sim.daemon.tick)
        return self
