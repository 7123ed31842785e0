"""The fewest presses for an order, found by trying every button on the real dialog."""

from collections import deque
from copy import copy

from quartermaster.drivers.signals import Button, Pressed

MOST = 12


def explore(daemon, most=MOST):
    """Each order that the buttons can give, the cheapest first, with its presses. None is given."""
    context = daemon.context(daemon.dialog.viewer)
    queue, seen = deque([(daemon.dialog, ())]), set()
    while queue:
        dialog, path = queue.popleft()
        for button in (Button.ROLL, Button.UP, Button.DOWN, Button.BACK):
            tried, presses = copy(dialog), (*path, button)
            tried._visits = [copy(visit) for visit in dialog._visits]
            choice = tried.press(Pressed(button), context)
            if choice and choice.do:
                yield choice.do, presses
                continue
            if choice:
                tried.follow(choice)
            # Whether the last press was ROLL is kept apart, for the search for hasty ones.
            place = tried.screen(context), tried._visits[-1].stop or 0, button is Button.ROLL
            if place not in seen and len(presses) < most:
                seen.add(place)
                queue.append((tried, presses))


def cheapest(daemon, order, most=MOST):
    for found, presses in explore(daemon, most):
        if found == order:
            return presses
    raise AssertionError(f"{most} presses do not give {order}")
