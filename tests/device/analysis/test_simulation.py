"""Games played by the rules must come to the exact figures."""

from random import Random
from statistics import fmean, stdev

import pytest

from quartermaster.device.analysis.odds.cores import all_cores
from quartermaster.device.analysis.odds.figures import figures
from quartermaster.device.analysis.odds.luck import Luck
from quartermaster.device.analysis.odds.plan import Plan, games_for, turns_for
from quartermaster.device.analysis.odds.players import Players, Style
from quartermaster.device.analysis.odds.simulation import simulate
from quartermaster.device.analysis.odds.tally import Estimate, Tally
from quartermaster.rules import events as ev
from quartermaster.rules.odds import exact
from tests.device.analysis.tables import FOOT, TANK, TRUCK, battle

BUSY = Style(moves=1, shots=1)
SETTINGS = {
    "the book": {},
    "under": {"experience_test": "under", "experience": {"veteran": 3}},
    "end-turn card": {"end_turn_card": True},
    "stop cards": {"stop_cards": 3, "supply": {"restock_turns": 0}},
    "thrifty": {"fuel": {"from_turn": 1, "runs_out_on": 8, "roll": "move"}},
}


def long_game(scenario, style, turns=2000):
    """Each event with its turn."""
    players = Players(scenario, style, Luck(1, 0))
    return [(n, event) for n in range(1, turns + 1) for event in players.play_turn().events]


def waits(events, begins, ends):
    since = None
    for turn, event in events:
        if since is None and event == begins:
            since = turn
        elif since is not None and event == ends:
            yield turn - since
            since = None


def assert_mean(samples, expected):
    samples = list(samples)
    error = stdev(samples) / len(samples) ** 0.5
    assert error < expected / 15, "too few samples to tell"
    assert fmean(samples) == pytest.approx(expected, abs=3.5 * error)


def simulated(scenario, games=100, turns=8, spread=map, **plan):
    plan = Plan(games, turns, **plan)
    return figures(scenario, plan, simulate(scenario, plan, spread))


@pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
def test_running_dry_and_coming_back(settings):
    scenario = battle(units=[TANK], **settings)
    events = long_game(scenario, Style(moves=2, shots=0, when_dry="leave"))
    odds = exact(scenario)["tank"]
    rolls = [e for _, e in events if isinstance(e, ev.Rolled) and e.purpose == "fuel"]
    assert_mean((not roll.good for roll in rolls), odds.dry_per_move)
    away = waits(events, ev.Left("tank"), ev.Returned("tank", ("fuel",)))
    assert_mean(away, odds.turns_to_return)


def first_deliveries(scenario):
    found = []
    for game in range(200):  # only a game's first call finds the truck free
        players, events = Players(scenario, Style(moves=1, shots=0), Luck(1, game)), []
        while not any(isinstance(event, ev.Resupplied) for _, event in events):
            turn = players.play_turn()
            events += [(turn.end.turn, event) for event in turn.events]
        found += waits(events, ev.RanDry("tank"), ev.Resupplied("tank", "truck", ("fuel",)))
    return found


@pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
def test_a_free_truck_delivers(settings):
    scenario = battle(units=[TANK], **settings)
    found = first_deliveries(scenario)
    assert_mean(found, exact(scenario)["truck"].turns_to_deliver)


def test_a_card_that_is_always_in_brings_no_sooner_help_than_the_units_own_figure():
    first = {**FOOT, "experience": "elite"}
    trucks = [{"id": "truck", "side": "red", "carries": "fuel", "on_table": True}]
    units = [first, {**TANK, "experience": "green"}]
    scenario = battle(units=units, supply_units=trucks, supply={"card": "always"})
    found = first_deliveries(scenario)
    assert min(found) == 2
    assert_mean(found, exact(scenario)["tank"].turns_to_resupply)


def test_a_truck_that_is_called_for_comes_back_from_restocking():
    units = [{**FOOT, "id": f"gun{n}", "fire_dice": 11} for n in range(2)]
    scenario = battle(units=units, end_turn_card=True, supply={"restock_turns": 2})
    events = long_game(scenario, BUSY)
    away = waits(events, ev.Placed("truck", False), ev.Placed("truck", True))
    assert_mean(away, exact(scenario)["truck"].turns_to_return)


@pytest.mark.parametrize("dice", [2, 3, 6])
def test_running_out_of_ammunition(dice):
    scenario = battle(units=[{**FOOT, "fire_dice": dice}])
    events = [event for _, event in long_game(scenario, Style(shots=5))]
    shots = [n for n, e in enumerate(events) if isinstance(e, ev.Rolled) and e.purpose == "shot"]
    emptied = (events[n + 1] == ev.RanOutOfAmmo("foot") for n in shots)
    assert_mean(emptied, exact(scenario)["foot"].empty_per_shot)


def test_the_share_that_can_fire_falls_as_it_must_without_a_truck():
    scenario = battle(units=[FOOT], supply_units=None, fuel=None)
    red = simulated(scenario, games=1000, style=BUSY).sides["red"]
    for turn, share in enumerate(red.can_fire, 1):
        # In turn 1 the unit's card comes before the shortage's half of the time.
        expected = 0.95 * 0.9 ** (turn - 1)
        assert share.mean == pytest.approx(expected, abs=share.high - share.low)
    assert red.can_move == [Estimate(1, 1, 1)] * 8


def test_the_rulebooks_timetable():
    scenario = battle(
        units=[TANK | {"from_turn": 3}],
        fuel={"from_turn": 1, "runs_out_on": 1},
        experience_test="over",
        experience={"veteran": 1},
        ammo=None,
    )
    found = simulated(scenario, games=10, turns=4, style=BUSY)
    assert [queue.mean for queue in found.supply_units["truck"].queue] == [0, 0, 1, 1]
    assert found.sides["red"].can_move == [None, None, Estimate(0, 0, 0), Estimate(0, 0, 0)]
    assert found.sides["red"].deliveries.mean == 0
    assert simulated(scenario, games=10, turns=5, style=BUSY).sides["red"].deliveries.mean == 1


def test_trucks_serve_the_longest_wait_and_not_the_same_unit():
    guns = [{**FOOT, "id": f"gun{n}", "fire_dice": 11, "from_turn": 4 - n} for n in range(3)]
    trucks = [TRUCK | {"id": id_, "from_turn": 5} for id_ in "ab"]
    players = Players(battle(units=guns, supply_units=trucks), BUSY, Luck(1, 0))
    end = [players.play_turn() for _ in range(5)][-1].end
    assert {end.units[truck].target for truck in "ab"} == {"gun2", "gun1"}


def test_a_truck_that_never_arrives_delivers_nothing():
    assert simulated(battle(), games=20, style=Style(arrives=0)).sides["red"].deliveries.high == 0


def test_what_if():
    sides = [{"id": "red"}, {"id": "blue"}, {"id": "nobody"}]
    units = [TANK | {"id": f"tank{n}"} for n in range(4)] + [TANK | {"side": "blue"}]
    scenario = battle(sides=sides, units=units, fuel={"from_turn": 1, "sides": ["red"]}, ammo=None)
    red, blue = simulated(scenario).sides.values()
    assert list(red.what_if) == ["leave", "one_more_truck", "later_shortages"]
    assert all(change.low > 0 for change in red.what_if.values())
    assert set(blue.what_if.values()) == {Estimate(0, 0, 0)}
    assert simulated(scenario, style=Style(when_dry="leave")).sides["red"].what_if["wait"].high < 0


def test_no_shortage_leaves_nothing_to_compare():
    red = simulated(battle(fuel=None, ammo=None), games=10).sides["red"]
    assert (red.ready, red.what_if) == (Estimate(1, 1, 1), {})


def test_the_seed_decides_and_the_cores_do_not():
    with all_cores() as spread:
        assert simulated(battle(), 60, spread=spread) == simulated(battle(), 60)
    assert simulated(battle(), 60, seed=2).sides != simulated(battle(), 60).sides


def test_95_in_100_intervals_hold_the_true_mean():
    random, held = Random(1), 0
    for _ in range(2000):
        tally = Tally()
        for _ in range(10):
            tally.add({"pips": random.randint(1, 10) + random.randint(1, 10)})
        estimate = tally.mean("pips", games=10)
        held += estimate.low <= 11 <= estimate.high
    assert held / 2000 == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize(
    ("settings", "wanted", "turns"),
    [
        ({}, None, 8),
        ({"last_turn": 5}, None, 5),
        ({"last_turn": 5}, 20, 5),
        ({"last_turn": 9999}, None, 30),
        ({"last_turn": 9999}, 60, 60),
        ({"fuel": {"from_turn": 12}}, None, 18),
    ],
)
def test_turns_played(settings, wanted, turns):
    assert turns_for(battle(**settings), wanted) == turns


def test_a_huge_battle_gets_fewer_games_and_turns():
    def army(size):
        return battle(units=[TANK | {"id": f"tank{n}"} for n in range(size)], last_turn=9999)

    assert (turns_for(army(25)), games_for(army(25), 8)) == (30, 1000)
    assert (turns_for(army(999)), games_for(army(999), 8)) == (8, 10)
