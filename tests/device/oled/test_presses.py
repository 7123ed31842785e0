"""What each moment of `bulge` may cost, by search over the real dialog."""

import random
from statistics import mean

import pytest
from msgspec.structs import replace

from quartermaster.device.game.orders import PowerOff
from quartermaster.device.oled.battle.board import board
from quartermaster.device.oled.pages import Choice, Go
from quartermaster.device.oled.picker import picker
from quartermaster.device.sim.simulator import paper_tag
from quartermaster.drivers.signals import Button, Pressed, Tapped
from quartermaster.rules import commands as cmd
from tests import moves
from tests.bench import evening, games
from tests.bench.presses import cheapest, explore
from tests.scenarios import battle

SHORT = [cmd.EndTurn(), cmd.EndTurn(), cmd.Draw("no-ammo"), cmd.Draw("no-fuel")]
ACTIVE = ["able", "king-tiger"]  # the second owes a fuel roll


@pytest.fixture(params=["box", "own"])
def box(request, tmp_path):
    with games.unwired(games.save(tmp_path, replace(games.bulge(), dice=request.param))) as daemon:
        for command in SHORT:
            daemon.act(command)
        yield daemon


def own(box):
    return box.game.scenario.dice == "own"


def tap(box, *cards):
    for card in cards:
        box.emit(Tapped(paper_tag(card)))
        box.step(0)


def costs(box, most):
    return {order: len(presses) for order, presses in reversed([*explore(box, most)])}


def shot(box, unit):
    return cmd.Fire(unit, told=False if own(box) else None)


@pytest.mark.parametrize("dice", evening.BUDGETS)
def test_an_evening(tmp_path, dice):
    played = evening.play(tmp_path, dice)
    assert played.moments == evening.MOMENTS
    assert played.presses.total() <= evening.BUDGETS[dice]


def test_a_roll_or_a_shot_is_one_press_and_the_turns_end_two(box):
    def rolls(command):
        return [command(True), command(False)] if own(box) else [command()]

    tap(box, "able")
    assert costs(box, 2).items() >= {(shot(box, "able"), 1), (cmd.EndTurn(), 2)}
    tap(box, "king-tiger")
    ones = rolls(cmd.Move) + ([] if own(box) else [shot(box, "king-tiger")])
    assert costs(box, 1) == dict.fromkeys(ones, 1)
    for command in (cmd.Move(False), cmd.Leave(), cmd.EndTurn(), cmd.Draw("king-tiger")):
        box.act(command)
    assert costs(box, 1) == dict.fromkeys(rolls(cmd.TakeTest), 1)


@pytest.mark.parametrize("active", ACTIVE)
def test_a_loss_or_a_double_without_the_card(box, active):
    tap(box, active)
    scenario, found, in_play = box.game.scenario, costs(box, 6), costs(box, 1)
    spent = [found[cmd.Destroy(unit)] for unit in scenario.all_units]
    if own(box):
        spent += [found[shot(box, unit)] for unit in scenario.fighters]
    else:
        assert found[cmd.React()] == 2
        for dice in (2, 3):
            rolled = evening.Evening(box).give(cmd.React(dice), (1, 1, 2))
            named = costs(box, 4)
            spent += [
                rolled + named[cmd.NameShot(u.id)] for u in scenario.units if u.fire_dice == dice
            ]
            box.act(cmd.NameShot())
    assert len(spent) == 26 + 22 and mean(spent) <= 6 and max(spent) <= 8
    evening.Evening(box).give(cmd.Destroy("half-tracks"))
    assert costs(box, 1) == in_play


@pytest.mark.parametrize("active", ACTIVE)
@pytest.mark.parametrize("again", ["pioneers", "the active unit"])
def test_a_loss_or_a_double_with_the_drawn_card_in_hand(box, active, again):
    unit = again if again == "pioneers" else active
    tap(box, "pioneers", active, unit)
    assert {cmd.Destroy(unit), shot(box, unit)} <= set(costs(box, 3))
    assert len(cheapest(box, cmd.EndTurn())) <= 3


@pytest.mark.parametrize("active", ACTIVE)
def test_the_board_is_one_press_away(box, active):
    tap(box, active)
    context = box.context("gm")
    opened = (box.dialog.press(Pressed(button), context) for button in (Button.UP, Button.ROLL))
    assert board in [choice.open for choice in opened if choice]


def harms(order):
    match order:
        case cmd.Correct(on_table=False) | cmd.Correct(supply="restocking") | cmd.Deploy(_, False):
            return True
    return isinstance(order, cmd.Destroy | cmd.EndTurn | cmd.EndGame | cmd.Leave | PowerOff)


@pytest.mark.parametrize("settings", [{}, {"dice": "own"}, {"deck": "box"}])
def test_roll_twice_in_haste_destroys_nothing_ends_nothing_and_leaves_no_table(tmp_path, settings):
    rng, found = random.Random(1), set()
    with games.unwired(games.save(tmp_path, battle(**settings))) as box:
        for step in range(90):
            state = box.game.view("gm").battle
            box.act(moves.in_battle(rng, state) if state.cards_left else cmd.EndTurn())
            assert not any(harms(order) for order, (button,) in explore(box, 1) if button == "roll")
            if step % 3 == 0 and state.drawn:
                tap(box, rng.choice(sorted(state.drawn)))
            for order, presses in explore(box, 12 if step % 30 == 0 else 4):
                assert not (harms(order) and presses[-2:] == (Button.ROLL,) * 2), (order, presses)
                found |= {type(order)} if harms(order) else set()
            box.dialog.follow(Choice(then=Go.HOME))
    assert found >= {cmd.Destroy, cmd.EndTurn, cmd.EndGame, cmd.Correct}


def test_a_third_whose_names_all_begin_alike_shows_its_ends_whole():
    names = [f"{start} {end} of the river" for start in ("A", "My", "The") for end in "XYZ"]
    fork = picker("", lambda context: [*map(Choice, names)], None)
    assert fork.keys[Button.DOWN].label == "The X of the river –\nThe Z of the river"


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (" ".join(map(str, range(1, 25))), ["1 – 8", "9 – 16", "17 – 24"]),
        ("Able Baker Bravo Écho Easy Fox Golf Hotel Zulu", ["A – B", "E – F", "G – Z"]),
        ("Able Baker Bravo Brest Easy Fox Golf Hotel Zulu", ["A – Bra", "Bre – F", "G – Z"]),
    ],
)
def test_a_third_says_from_where_to_where_it_runs(names, labels):
    choices = [Choice(f"{name} rifle company") for name in names.split()]
    fork = picker("", lambda context: choices, None)
    assert [key.label.splitlines()[0] for key in fork.keys.values()] == labels
