"""Threads share one interpreter and have no priorities, so the pages stand aside for the OLED."""

import time

SECONDS = 0.06  # from a tap or a press until a Pi has sent its screen

_claimed_until = 0.0


def claim() -> None:
    global _claimed_until
    _claimed_until = time.monotonic() + SECONDS


def give_way() -> None:
    """For whoever is in the middle of drawing a page."""
    if (left := _claimed_until - time.monotonic()) > 0:
        time.sleep(left)
