"""The display thread, which draws only the latest frame."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple, NoReturn

from quartermaster.drivers.display.bus import Bus
from quartermaster.drivers.display.frames import BLANK, Box, Frame, Window, turned, window_over
from quartermaster.drivers.display.panel import Panel
from quartermaster.drivers.settings import DisplaySettings
from quartermaster.drivers.signals import Brightness, Emit, Part
from quartermaster.drivers.timing import Clock, Stopped
from quartermaster.drivers.worker import Worker

HAND_OVER_SECONDS = 0.03


class Picture(NamedTuple):
    frame: Frame = BLANK
    first: tuple[Window, ...] = ()
    brightness: Brightness = Brightness.FULL


class DisplayWorker(Worker):
    def __init__(
        self,
        settings: DisplaySettings,
        open_bus: Callable[[], AbstractContextManager[Bus]],
        emit: Emit,
        clock: Clock,
        on_drawn: Callable[[], None],
    ) -> None:
        super().__init__(Part.DISPLAY, emit, clock)
        self._settings = settings
        self._open_bus = open_bus
        self._on_drawn = on_drawn
        self._wanted = Picture()
        self._drawn: Picture | None = None  # None: nobody knows what the panel holds
        self._begun: Picture | None = None  # its first box has gone out
        self._outgoing: Picture | None = None

    @property
    def up_to_date(self) -> bool:
        return self._drawn == self._wanted

    def hand_over(self) -> None:
        """Another frame is about to come, so of the last one only the first box need go out.

        It waits a moment for that box, which any other Python would hold up.
        """
        with self._progress:
            self._outgoing = last = self._wanted
            self._progress.wait_for(
                lambda: self._begun is last or self.up_to_date or self.trouble, HAND_OVER_SECONDS
            )

    def show(self, frame: Frame, *first: Box) -> None:
        upside_down = self._settings.rotate == 180
        frame = turned(frame) if upside_down else frame
        windows = tuple(window_over(box, upside_down) for box in first)
        with self._progress:
            self._want(self._wanted._replace(frame=frame, first=windows))

    def set_brightness(self, brightness: Brightness) -> None:
        with self._progress:
            self._want(self._wanted._replace(brightness=brightness))

    def _want(self, picture: Picture) -> None:
        if picture != self._wanted:
            self._wanted = picture
            self._progress.notify_all()
            self._waiter.wake()

    def _awaits_no_frame(self) -> bool:
        return self._wanted is not self._outgoing

    def _serve(self) -> NoReturn:
        with self._open_bus() as bus:
            panel = Panel(self._settings, bus)
            try:
                while True:
                    self._draw(panel)
                    self._waiter.wait()
            except Stopped:
                with suppress(Exception):  # a panel that cannot be reached cannot be blanked
                    panel.blank()
                self._on_drawn()
                raise
            finally:
                self._drawn = None

    def _draw(self, panel: Panel) -> None:
        with self._progress:
            if self.up_to_date:
                return
            picture, before = self._wanted, self._drawn
            self._drawn = None
        # A panel that lost power while idle still takes writes, so waking sets it up again too.
        waking = panel.brightness is Brightness.OFF and picture.brightness is not Brightness.OFF
        if before is None or waking:
            panel.set_up(picture.frame)
        else:
            for window in picture.first:
                panel.draw(picture.frame, only=window)
                with self._progress:
                    self._begun = picture
                    self._progress.notify_all()
                    self._progress.wait_for(self._awaits_no_frame, HAND_OVER_SECONDS)
                if self._wanted.frame != picture.frame:  # the rest is stale already
                    picture = picture._replace(frame=b"")
                    break
            else:
                panel.draw(picture.frame)
        panel.set_brightness(picture.brightness)
        self._working()
        with self._progress:
            self._drawn = picture
            self._progress.notify_all()
        self._on_drawn()
