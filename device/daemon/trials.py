"""The self-test's work with the hardware: a beep, and how long a tap, a roll and an fsync take."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.session import Session
from quartermaster.device.daemon.stick_runner import StickRunner
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.game.orders import EnrolCards, TryOut, Undo
from quartermaster.device.game.stick_jobs import Times
from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import Choice, Go
from quartermaster.drivers.hardware import Hardware
from quartermaster.drivers.signals import Button, Pressed, Sound, Tapped
from quartermaster.rules.commands import Draw, EndTurn
from quartermaster.rules.scenario import GM

FOLDER = ".self-test"  # in the data folder, so that it meets the same disk
SAMPLES = 5
PATIENCE = 1  # seconds for a frame; all of them together must not starve the watchdog
PAGE = bytes(4096)
MOTORISED = "panzers"  # which rolls for fuel once the shortage's card has been drawn


class Trials:
    def __init__(self, data: Path, hardware: Hardware, stick: StickRunner) -> None:
        self.times: Times | None = None
        self._folder = data / FOLDER
        self._hardware = hardware
        self._stick = stick

    def run(self, trial: TryOut) -> None:
        if trial.what == "buzzer":
            self._hardware.beep(Sound.GOOD)
            return
        self.times = None
        shutil.rmtree(self._folder, ignore_errors=True)  # a power cut may have left it
        try:
            with closing(Box(self._folder)) as box:
                taps, rolls = self._play(box)
            self.times = Times(taps, rolls, [_timed(self._write) for _sample in range(SAMPLES)])
        except OSError as error:
            raise UserError(_("Not measured: {cause}").format(cause=error.strerror)) from None
        finally:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _play(self, box: Box) -> tuple[list[float], list[float]]:
        """The demo, in a game of its own, from the signal until the panel has its last pixel."""
        box.start(scenarios.load(scenarios.locate("demo")))
        tags = {card: f"{n:08X}" for n, card in enumerate(box.game.scenario.cards)}
        for order in (EnrolCards(tags), EndTurn(), Draw("no-fuel")):
            box.perform(box.game, order)
        session = Session(box, self._hardware, time.monotonic, box.tags.cards, self._stick, self)
        taps, rolls = [], []
        for _sample in range(SAMPLES):
            session.dialog.follow(Choice(then=Go.HOME))
            self._show(session)
            taps.append(_timed(partial(self._show, session, Tapped(tags[MOTORISED]))))
            rolls.append(_timed(partial(self._show, session, Pressed(Button.ROLL))))
            for _action in range(2):
                session.perform(box.game, Undo(), GM)
        return taps, rolls

    def _show(self, session: Session, signal: Tapped | Pressed | None = None) -> None:
        if signal:
            session.sense(signal)
        session.show()
        display = self._hardware.display
        with suppress(TimeoutError):
            display.wait_until(lambda: display.up_to_date or display.trouble, PATIENCE)

    def _write(self) -> None:
        with (self._folder / "page").open("ab", buffering=0) as file:
            file.write(PAGE)
            os.fsync(file.fileno())


def _timed(work: Callable[[], None]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began
