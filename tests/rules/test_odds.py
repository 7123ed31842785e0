from fractions import Fraction
from itertools import permutations, product

import pytest

from quartermaster.rules.check import check
from quartermaster.rules.odds import Odds, exact, turns_to_draw


def scenario(tank=None, truck=None, **settings):
    raw = {
        "kind": "battle",
        "fuel": {"from_turn": 2},
        "ammo": {},
        "sides": [{"id": "red"}, {"id": "blue"}],
        "units": [
            {
                "id": "tank",
                "side": "red",
                "motorised": True,
                "experience": "veteran",
                **(tank or {}),
            },
            {"id": "foot", "side": "red", "experience": "green"},
            {"id": "jeep", "side": "blue", "motorised": True},
        ],
        "supply_units": [{"id": "truck", "side": "red", **(truck or {})}],
    } | settings
    return check({key: value for key, value in raw.items() if value is not None})


def odds(**settings):
    return exact(scenario(**settings))


def test_the_rulebooks_own_figures():
    assert odds() == {
        "tank": Odds(0.5, 0.1, 5 / 3, turns_to_resupply=8 / 3),
        "foot": Odds(0, 0.1, 2.5, turns_to_resupply=3.5),
        "jeep": Odds(0.5, 0.1, 2),
        "truck": Odds(0, 0, 2, 8 / 3),
    }


def test_with_every_test_passed_dry_in_3_is_delivered_in_5_and_gone_in_6_is_back_in_8():
    truck = odds(experience_test="over", experience={"veteran": 1})["truck"]
    assert (truck.turns_to_deliver, truck.turns_to_return) == (5 - 3, 8 - 6)


@pytest.mark.parametrize(("runs_out_on", "dry"), [(1, 1.0), (8, 0.3), (10, 0.1)])
def test_runs_out_on(runs_out_on, dry):
    assert odds(fuel={"from_turn": 1, "runs_out_on": runs_out_on})["tank"].dry_per_move == dry


@pytest.mark.parametrize("dice", [2, 3, 4])
def test_any_two_equal_dice_are_a_double(dice):
    doubles = sum(len(set(faces)) < dice for faces in product(range(10), repeat=dice))
    assert odds(tank={"fire_dice": dice})["tank"].empty_per_shot == doubles / 10**dice


def test_eleven_dice_always_hold_a_double():
    chances = [odds(tank={"fire_dice": n})["tank"].empty_per_shot for n in (10, 11, 20)]
    assert chances == [0.99963712, 1, 1]


def test_a_shortage_hits_only_its_sides():
    found = odds(fuel={"from_turn": 1, "sides": ["red"]}, ammo={"sides": ["blue"]})
    assert (found["tank"], found["jeep"]) == (Odds(0.5, 0, 5 / 3, None, 8 / 3), Odds(0, 0.1, 2))


def test_a_shortage_that_the_scenario_lacks_hits_nobody():
    assert odds(fuel=None)["tank"] == Odds(0, 0.1, 5 / 3, None, 8 / 3)
    assert odds(ammo=None)["tank"] == Odds(0.5, 0, 5 / 3, None, 8 / 3)


def test_a_level_of_the_scenarios_own():
    found = odds(tank={"experience": "raw"}, experience_test="over", experience={"raw": 10})
    assert (found["tank"].turns_to_return, found["truck"].turns_to_deliver) == (10, 11)


def test_tests_that_pass_under_the_score():
    found = odds(experience_test="under", experience={"veteran": 8, "green": 2, "regular": 10})
    assert [found[unit].turns_to_return for unit in ("tank", "foot", "jeep")] == [1.25, 5, 10 / 9]


def test_a_truck_tests_as_the_first_unit_that_it_supports():
    found = odds(truck={"supports": ["foot", "tank"]})
    assert found["truck"].turns_to_deliver == found["tank"].turns_to_resupply == 3.5


def test_a_unit_waits_for_the_quickest_truck_that_carries_what_it_can_lack():
    bowser = {"id": "bowser", "side": "red", "carries": "fuel", "experience": "elite"}
    found = odds(supply_units=[{"id": "truck", "side": "red"}, bowser])
    assert (found["tank"].turns_to_resupply, found["foot"].turns_to_resupply) == (17 / 7, 3.5)
    assert odds(supply_units=[bowser])["foot"].turns_to_resupply is None


@pytest.mark.parametrize(("restock_turns", "back"), [(0, 1), (3, 4)])
def test_a_truck_is_away_while_it_restocks(restock_turns, back):
    assert odds(supply={"restock_turns": restock_turns})["truck"].turns_to_return == back


@pytest.mark.parametrize("stops", [1, 2, 3])
def test_a_card_is_drawn_unless_it_lies_under_every_stop_card(stops):
    decks = list(permutations(["card", *range(stops)]))
    drawn = sum(deck[-1] != "card" for deck in decks)
    assert turns_to_draw(scenario(stop_cards=stops)) == Fraction(len(decks), drawn)


def test_an_end_turn_card_doubles_the_waits():
    found = odds(end_turn_card=True)
    assert (found["jeep"].turns_to_return, found["truck"].turns_to_deliver) == (4, 16 / 3)
