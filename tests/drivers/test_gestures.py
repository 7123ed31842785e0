import random

import pytest

from quartermaster.drivers.gestures import Gesture
from quartermaster.drivers.signals import Button, Pressed


def presses(button, *closed_spans, stuck=False):
    """When presses come, and whether they are holds, for a contact sampled each millisecond."""
    gesture = Gesture(button, debounce_seconds=0.0195, down=stuck)
    return [
        (ms, press.held)
        for ms in range(3000)
        for press in gesture.update(any(a <= ms < b for a, b in closed_spans), ms / 1000)
    ]


@pytest.mark.parametrize("button", [Button.ROLL, Button.UP, Button.DOWN])
def test_five_bounces_count_once_and_on_the_first_edge(button):
    assert presses(button, (0, 1), (2, 3), (4, 5), (6, 7), (8, 90), (92, 93)) == [(0, False)]


def test_a_release_inside_the_debounce_window_does_not_swallow_the_next_press():
    assert presses(Button.ROLL, (0, 5), (500, 560)) == [(0, False), (500, False)]


def test_roll_never_repeats():
    assert presses(Button.ROLL, (0, 2900)) == [(0, False)]


def test_up_and_down_repeat_while_held():
    assert presses(Button.UP, (0, 800)) == [(0, False), (500, True), (625, True), (750, True)]


def test_back_is_a_press_on_release_or_else_one_hold():
    assert presses(Button.BACK, (0, 690)) == [(710, False)]
    assert presses(Button.BACK, (0, 2500)) == [(700, True)]


def test_a_crackle_does_not_end_a_hold():
    assert presses(Button.BACK, (0, 300), (310, 900)) == [(700, True)]


def test_a_button_stuck_from_the_start_is_silent_until_it_is_pressed_anew():
    assert presses(Button.DOWN, (0, 1500), (2000, 2100), stuck=True) == [(2000, False)]


def test_edges_alone_are_enough_however_the_contact_bounces():
    rng, gesture, now = random.Random(5), Gesture(Button.ROLL, 0.02), 0.0
    for _ in range(500):
        seen = []
        for closed in (True, False):
            for level in [closed, not closed] * rng.randrange(6) + [closed]:
                now += rng.uniform(0, 0.005)
                seen += gesture.update(level, now)
            now += rng.uniform(0.025, 1)
        assert len(seen) == 1


@pytest.mark.parametrize("button", Button)
def test_edges_that_are_told_late_count_by_their_own_times(button):
    """Each edge is handed over up to 60 ms late, and the pin is looked at every millisecond."""
    rng, edges, ms = random.Random(22), [], 0
    for _ in range(100):
        for closed in (True, False):
            for level in [closed, not closed] * rng.randrange(4) + [closed]:
                ms += rng.randrange(1, 5)
                edges.append((ms, level))
            ms += rng.randrange(30, 200)
    gesture, levels, level, seen, told_at = Gesture(button, 0.0195), dict(edges), False, [], 0
    for now in range(ms + 200):
        level = levels.get(now, level)
        while edges and max(edges[0][0], told_at) <= now:
            at, closed = edges.pop(0)
            seen += gesture.update(closed, at / 1000)
            told_at = edges[0][0] + rng.choice([0, 0, 22, 60]) if edges else 0
        seen += gesture.between_edges(level, now / 1000)
    assert seen == [Pressed(button)] * 100


def test_an_edge_that_never_comes_leaves_no_button_down():
    gesture = Gesture(Button.ROLL, 0.02)
    gesture.update(True, 0)
    gesture.between_edges(False, 1)
    for _ in range(2):
        gesture.between_edges(False, gesture.deadline)
    assert gesture.update(True, 2) == [Pressed(Button.ROLL)]
