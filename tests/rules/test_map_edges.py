"""The finer points of M3, M6, M7, C6 and C9."""

from quartermaster.rules.events import FellBack, Marched, Sighted, Sighting
from tests.rules.test_map import GREEN, MOVE, Front
from tests.scenarios import FRONT


def last(game, kind):
    return [event for event in game.steps[-1].action.events if isinstance(event, kind)]


def test_m3_of_three_sides_the_second_leads_in_turn_2():
    script = f"end-turn; march guards town; march hussars ford; {MOVE}"
    assert Front(script, guards="ford", **GREEN).places("guards hussars") == "ford ford"


def test_m3_only_a_unit_that_fell_short_has_halted():
    game = Front(
        f"march guards ford farm; march militia wood; {MOVE}", guards="mill", hussars="ford"
    )
    paths = {"guards": ("ford",), "militia": ("wood",)}
    assert last(game, Marched) == [Marched("red", paths, ("guards",))]


def test_m3_a_short_route_stops_no_other():
    units = [unit | {"speed": 2} for unit in FRONT["units"]]
    game = Front(f"march guards mill; march militia wood hill; {MOVE}", units=units)
    assert game.places("guards militia") == "mill hill"


def test_m3_an_engaged_unit_is_judged_by_its_first_step_and_stops_no_other():
    script = f"march guards mill west; march militia wood; {MOVE}"
    assert Front(script, guards="ford", lancers="ford").places("guards militia") == "ford wood"


def test_m6_after_movement_a_side_sights_only_where_it_stands_and_only_enemies():
    red, _blue = last(Front(f"march guards mill ford; {MOVE}"), Sighted)
    assert red == Sighted("red", {area: Sighting(1, "red", {}) for area in ("west", "ford")})


def test_m7_a_loser_does_not_fall_back_the_way_it_came_if_that_is_closed():
    game = Front(f"march guards ford; {MOVE} place lancers mill", guards="mill", hussars="ford")
    game("winner ford blue; settle ford")
    assert last(game, FellBack) == [FellBack("red", {"guards": "hill"})]


def test_c6_a_side_that_concedes_asks_for_no_truce():
    assert Front("request green 5; concede green", **GREEN)["green"].request is None


def test_c9_a_troop_can_be_bought_with_the_very_last_points():
    game = Front(f"march guards ford; {MOVE}", guards="mill", hussars="ford")
    game("losses ford tank; winner ford blue; settle ford; end-turn")
    game(f"points red {5 - game['red'].points}; rebuild tank")
    assert (game["red"].points, len(game["guards"].fit)) == (0, 2)
