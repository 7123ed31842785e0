"""Turns one button's bouncing level into presses and holds. No I/O and no clock of its own."""

from math import inf

from quartermaster.drivers.signals import Button, Pressed

HOLD_SECONDS = {Button.UP: 0.5, Button.DOWN: 0.5, Button.BACK: 0.7}
REPEAT_SECONDS = {Button.UP: 0.125, Button.DOWN: 0.125}
LOST_EDGE_SECONDS = 0.25


class Gesture:
    """A press counts on its first edge; a release only once the contact has stayed open."""

    def __init__(self, button: Button, debounce_seconds: float, down: bool = False) -> None:
        self._button = button
        self._debounce_seconds = debounce_seconds
        self._down = down  # a button that is stuck from the start says nothing
        self._closed = down  # as last told
        self._release_at = inf
        self._released_at = -inf
        self._hold_at = inf
        self._edge_lost_at = inf
        self._undecided = False  # BACK is down, and may yet be a press or a hold

    @property
    def deadline(self) -> float:
        """When to look at the pin next, even if its level stays as it is."""
        return self._edge_lost_at if self._edge_lost_at < inf else self._due

    @property
    def _due(self) -> float:
        return self._release_at if self._release_at < inf else self._hold_at

    def between_edges(self, closed: bool, now: float) -> list[Pressed]:
        """A look at a pin whose edges are told. If it has changed, its edge is on the way."""
        if closed != self._closed and now < self._edge_lost_at:
            self._edge_lost_at = min(self._edge_lost_at, now + LOST_EDGE_SECONDS)
            return []
        return self.update(closed, now)

    def update(self, closed: bool, now: float) -> list[Pressed]:
        """The level at that time, which for an edge may be before the last look."""
        self._closed, self._edge_lost_at = closed, inf
        presses = self._meet_deadline(now) if now >= self._due else []
        if closed:
            self._release_at = inf
            if now < self._released_at:  # a bounce, told after the release had been believed
                self._down, self._released_at = True, -inf
            elif not self._down:
                presses += self._press(now)
        elif self._down:
            self._release_at = min(self._release_at, now + self._debounce_seconds)
        return presses

    def _press(self, now: float) -> list[Pressed]:
        self._down = True
        self._hold_at = now + HOLD_SECONDS.get(self._button, inf)
        self._undecided = self._button is Button.BACK
        return [] if self._undecided else [Pressed(self._button)]

    def _meet_deadline(self, now: float) -> list[Pressed]:
        undecided, self._undecided = self._undecided, False
        if self._release_at < inf:
            self._down, self._released_at = False, self._release_at
            self._release_at = self._hold_at = inf
            return [Pressed(self._button)] if undecided else []
        self._hold_at = now + REPEAT_SECONDS.get(self._button, inf)
        return [Pressed(self._button, held=True)]
