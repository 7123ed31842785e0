"""M1 to M9: a campaign with a map. `tests/scenarios.py` has a drawing of it."""

import pytest

from quartermaster.rules import commands as cmd
from quartermaster.rules import views
from quartermaster.rules.check import BadScenario
from quartermaster.rules.events import Sighting
from tests.rules.play import Play
from tests.rules.test_campaign_battles import War
from tests.scenarios import FRONT, front

MOVE = "next-phase; next-phase; next-phase;"  # from production to combat
GREEN = {
    "sides": [*FRONT["sides"], {"id": "green", "points": 20}],
    "areas": [*FRONT["areas"], {"id": "isle", "base": "green", "next_to": ["ford"]}],
    "units": [*FRONT["units"], {"id": "rangers", "side": "green"}],
}


class Front(War):
    """Keywords that are a unit's id say where it starts."""

    def __init__(self, script="", **settings):
        units = [
            unit | {"place": settings.pop(unit["id"], unit.get("place", ""))}
            for unit in settings.pop("units", FRONT["units"])
        ]
        Play.__init__(self, front(units=units, **settings), script)

    def places(self, units):
        return " ".join(self[unit].place for unit in units.split())

    def holds(self, side):
        return {area for area, holder in self.state.held.items() if holder == side}

    @property
    def isolated(self):
        return [id_ for id_, unit in self.state.units.items() if unit.isolated]


def area(**keys):
    return {"areas": [*FRONT["areas"], {"id": "new"} | keys]}


@pytest.mark.parametrize(
    ("settings", "place", "flaw"),
    [
        (area(id="Ford"), ("areas", 9, "id"), "REPEATED"),
        (area(id="new town"), ("areas", 9, "id"), "BAD_ID"),
        (area(next_to=["frod"]), ("areas", 9, "next_to", 0), "UNKNOWN_AREA"),
        (area(next_to=["NEW"]), ("areas", 9, "next_to"), "ROAD_TO_ITSELF"),
        (area(base="green"), ("areas", 9, "base"), "UNKNOWN_SIDE"),
        (area(held_by="green"), ("areas", 9, "held_by"), "UNKNOWN_SIDE"),
        (area(x=5), ("areas", 9, "y"), "MISSING"),
        ({"sides": GREEN["sides"]}, ("sides", 2, "id"), "NO_BASE"),
        (
            {"units": [{"id": "u", "side": "red", "place": "x"}]},
            ("units", 0, "place"),
            "UNKNOWN_AREA",
        ),
        ({"phases": ["production", "movement", "combat"]}, ("phases",), "MAP_PHASES"),
        ({"areas": [], "map": {"wins_with": 3}}, ("map", "wins_with"), "NEEDS_MAP"),
        ({"areas": [{"id": f"a{n}"} for n in range(201)]}, ("areas",), "TOO_MANY"),
        (
            {"sides": [{"id": "red", "depots": {"Barn": 1, "barn ": 2}}, {"id": "blue"}]},
            ("sides", 0, "depots", "barn "),
            "REPEATED",
        ),
    ],
)
def test_m1_a_map_is_checked(settings, place, flaw):
    with pytest.raises(BadScenario) as bad:
        front(**settings)
    assert [(problem.place, problem.flaw.name) for problem in bad.value.problems] == [(place, flaw)]


def test_m1_roads_go_both_ways_and_units_start_at_their_base():
    game = Front(hussars="TOWN")
    assert game.state.scenario.roads["ford"] == ("mill", "hill", "farm", "town")
    assert game.places("guards lancers hussars") == "west east town"
    assert (game.holds("red"), game.holds("blue")) == ({"west"}, {"town", "east"})


def test_m1_other_phases_may_lie_between_the_five():
    phases = ["orders", "production", "reconnaissance", "movement", "air", "combat", "victory"]
    game = Front("march guards mill ford; march hussars ford; end-turn", phases=phases)
    assert (game.view("gm").phase, game.state.open_battles) == ("combat", ["ford"])


def test_m2_a_route_follows_roads_as_far_as_the_units_speed():
    game = Front("march guards wood; march guards MILL ford")
    assert game.state.routes == {"guards": ("mill", "ford")}
    assert game.refusal("march militia mill ford") == ("M2", "ROUTE_TOO_LONG")
    assert game.refusal("march guards ford") == ("M2", "NO_ROAD")
    assert game.refusal("march guards west") == ("M2", "NO_ROAD")
    assert game.refusal("march guards moon") == ("M1", "UNKNOWN_AREA")
    for unit in ("lancers", "nobody"):
        assert game.refusal(f"march {unit} mill", by="red") == ("C5", "NOT_YOURS")
    assert game("march guards", by="red").state.routes == {}


def test_m2_only_until_the_movement_phase_ends_and_not_in_a_truce():
    game = Front("next-phase; next-phase; march guards mill; next-phase")
    assert (game.places("guards"), game.state.routes) == ("mill", {})
    assert game.refusal("march guards ford") == ("M2", "TOO_LATE_TO_MARCH")
    game("request red 5; request blue 5; end-turn")
    assert game.refusal("march guards ford") == ("M2", "TOO_LATE_TO_MARCH")
    assert War().refusal("march guards ford") == ("M2", "NO_MAP")


def test_m2_a_route_is_cut_to_the_speed_that_the_unit_has_by_then():
    troops = [{"id": "tank", "motorised": True}, {"id": "foot", "cost": 1}]
    units = [{"id": "guards", "side": "red", "troops": troops}, *FRONT["units"][1:]]
    game = Front(MOVE + "battle Raid guards hussars; losses Raid foot; settle Raid", units=units)
    assert (
        game("end-turn; march guards mill ford; rebuild foot; end-turn").places("guards") == "mill"
    )


def test_m2_a_unit_may_set_its_speed_and_loses_its_route_when_the_gm_moves_it():
    units = [FRONT["units"][1] | {"speed": 3}, *FRONT["units"][2:]]
    assert Front("march militia wood hill ford;" + MOVE, units=units).places("militia") == "ford"
    assert Front("march guards mill; place guards wood;" + MOVE).places("guards") == "wood"


@pytest.mark.parametrize(("turns", "met_in"), [("", "town"), ("end-turn;", "ford")])
def test_m3_the_sides_take_turns_to_step_first_so_nobody_swaps_places(turns, met_in):
    game = Front(f"{turns} march guards town; march hussars ford; {MOVE}", guards="ford")
    assert game.places("guards hussars") == f"{met_in} {met_in}"


def test_m3_a_unit_halts_where_it_meets_an_enemy():
    game = Front("march guards ford farm;" + MOVE, guards="mill", hussars="ford")
    assert game.places("guards") == "ford"
    game = Front("march guards ford farm; march hussars ford;" + MOVE, guards="mill")
    assert game.places("guards hussars") == "ford ford"


def test_m3_an_enemy_that_has_stepped_away_halts_nobody():
    game = Front("march guards mill ford; march hussars farm;" + MOVE, hussars="ford")
    assert (game.places("guards hussars"), game.state.open_battles) == ("ford farm", [])


@pytest.mark.parametrize(("route", "ends_in"), [("mill west", "west"), ("hill wood", "ford")])
def test_m3_a_unit_that_is_with_an_enemy_leaves_only_by_its_own_ground(route, ends_in):
    game = Front(f"march guards {route};" + MOVE, guards="ford", militia="mill", hussars="ford")
    assert game.places("guards") == ends_in


def test_m3_an_isolated_or_unpaid_unit_takes_one_step():
    assert Front("isolate guards; march guards mill ford;" + MOVE).places("guards") == "mill"
    game = Front("depot red Barn -6; points red -29; end-turn; march guards mill ford;" + MOVE)
    assert game.places("guards") == "mill"


def test_m4_an_area_is_taken_in_passing_and_kept_on_leaving():
    assert Front("march guards mill ford;" + MOVE).holds("red") == {"west", "mill", "ford"}


def test_m4_a_contested_area_stays_as_it_was_until_one_side_is_left():
    game = Front("place guards town")
    assert "town" in game.holds("blue")
    assert "town" in game("destroy hussars").holds("red")


def test_m4_a_side_loses_its_depots_with_its_first_base():
    game = Front("place hussars west", guards="mill")
    assert game["red"].depots == {"Barn": 6}
    assert game("place militia wood")["red"].depots == {"Barn": 0}


def test_m4_even_if_it_takes_the_base_back_in_the_same_phase():
    game = Front("end-turn", guards="hill", militia="hill", lancers="mill")
    game("march lancers west mill; march guards wood west;" + MOVE)
    assert (game["red"].depots, "west" in game.holds("red")) == ({"Barn": 0}, True)


def test_m5_a_unit_is_isolated_unless_it_is_in_or_next_to_a_connected_area():
    game = Front(guards="farm")
    assert game.isolated == []
    assert game("place hussars ford").isolated == ["guards"]
    assert game("place hussars town").isolated == ["guards"]  # blue still holds the ford
    assert game("place militia ford").isolated == []


def test_m5_a_base_that_is_held_supplies_even_with_an_enemy_in_it():
    assert Front("place lancers west", guards="mill").isolated == []
    assert Front("place lancers west", guards="mill", militia="mill").isolated == [
        "guards",
        "militia",
    ]


def test_m5_only_connected_areas_that_a_side_holds_produce():
    assert Front()["blue"].points == 20 + 3 + 4
    assert Front(guards="mill")["red"].points == 20 + 3 + 2
    assert Front(guards="town")["blue"].points == 20 + 3


def test_m5_a_unit_that_is_cut_off_blocks_a_truce_and_fights_short():
    game = Front("request red 5; request blue 5; end-turn", guards="farm", hussars="ford")
    assert (game.state.truce, game.state.blocked_by) == (None, ("guards",))
    assert game("march hussars farm; end-turn").battle("farm").scenario.short_sides == ("red",)


def test_m6_reconnaissance_sights_the_areas_around_and_movement_those_entered():
    game = Front("next-phase", guards="ford", militia="ford")
    assert [*game["red"].sightings] == ["mill", "hill", "ford", "farm", "town"]
    assert game["red"].sightings["town"] == Sighting(1, "blue", {"blue": 1})
    game("march guards mill west; march militia mill; march hussars east; end-turn; next-phase")
    sightings = game["red"].sightings
    assert (sightings["town"], sightings["west"].turn) == (Sighting(1, "blue", {"blue": 1}), 2)


def test_m6_a_side_is_shown_its_own_areas_and_routes_and_the_table_none():
    game = Front("march guards mill; march hussars ford; place lancers marsh")
    red, table = game.view("red").map, game.view("table").map
    assert (red.held, red.routes) == ({"west": "red"}, {"guards": ("mill",)})
    assert red.reported == {"town": "blue", "east": "blue"}
    assert (table.held, table.routes, table.supply) == ({}, {}, {})


def test_m6_a_sides_supply_lines_follow_what_it_knows_and_not_what_is_so():
    game = Front("place lancers hill", guards="ford")
    assert (
        "hill" in game.view("red").map.supply["red"],
        "hill" in game.view("gm").map.supply["red"],
    ) == (True, False)


def test_m6_a_side_that_loses_an_area_is_not_told_to_which_unit():
    game = Front("place guards mill; place guards west; place lancers mill")
    told = views.disclosed(game.state, game.steps[-1].action, "red")
    assert "AreasLost" in str(told)
    assert not any(secret in str(told) for secret in ("lancers", "blue"))


MEET = "march guards ford; march hussars ford; end-turn;"


def test_m7_ending_the_turn_stops_at_the_battles():
    game = Front("march militia wood;" + MEET, guards="mill", lancers="wood")
    view = game.view("table")
    assert (view.turn, view.phase, [*view.battles]) == (1, "combat", ["wood", "ford"])
    assert game.refusal("end-turn") == ("L5", "BATTLE_OPEN")
    assert game("call-off wood; call-off Ford; end-turn").places("guards hussars") == "ford ford"


def test_m7_a_battle_clears_every_sides_readiness():
    game = Front("march guards ford; march hussars ford", guards="mill", gm=False)
    game("ready red turn", by="red")("ready blue turn", by="blue")
    assert game.view("table").waiting_for == ("red", "blue")


def test_m7_the_loser_falls_back_the_way_it_came():
    game = Front(MEET + "winner ford blue; settle ford", guards="hill", militia="mill")
    assert (game.places("guards hussars"), "ford" in game.holds("blue")) == ("hill ford", True)


@pytest.mark.parametrize(
    ("script", "to"),
    [
        ("place militia hill", "hill"),  # its side holds it
        ("", "mill"),  # the first that is open
        ("place lancers mill; place lancers hill; place lancers farm", "ford"),
    ],
)
def test_m7_or_else_to_its_own_ground_or_any_that_is_open_or_nowhere(script, to):
    game = Front(f"{script}; march hussars ford; end-turn", guards="ford")
    assert game("winner ford blue; settle ford").places("guards") == to


def test_m7_what_is_open_is_judged_before_any_falls_back():
    game = Front(
        "end-turn; winner ford blue; settle ford",
        guards="ford",
        hussars="ford",
        rangers="ford",
        **GREEN | {"areas": [*FRONT["areas"], {"id": "isle", "base": "green"}]},
    )
    assert game.places("guards rangers") == "mill mill"


def test_m7_with_no_winner_all_stay():
    game = Front(MEET + "no-losses ford; settle ford", guards="mill")
    assert game.places("guards hussars") == "ford ford"


def test_m8_a_side_wins_with_enough_value_and_more_than_any_other():
    assert not Front("end-turn", map={"wins_with": 1}, guards="mill").state.over  # a tie
    assert not Front("end-turn", map={"wins_with": 3}, guards="ford").state.over
    game = Front("march guards mill ford;" + MOVE, map={"wins_with": 3})
    assert (game.state.over, game("end-turn").state.winner) == (False, "red")


def test_m8_not_in_a_truce_unless_its_last_turn_ends():
    truce = "request red 5; request blue 5; end-turn; place guards ford; run-truce"
    assert not Front(truce, map={"wins_with": 2}).state.over
    assert Front(truce, last_turn=3).state.winner == "red"
    tied = Front("end-turn", last_turn=1, guards="mill").state
    assert (tied.over, tied.winner) == (True, None)


def test_m9_the_gms_ruling_stands_until_the_next_movement_phase_ends():
    game = Front(MOVE + "isolate militia; relieve guards", guards="farm", hussars="ford")
    assert game("place lancers town; end-turn; next-phase; next-phase").isolated == ["militia"]
    assert game("next-phase").isolated == ["guards"]


def test_m9_without_a_gm_the_box_is_the_umpire():
    game = Front(MOVE, gm=False)
    records = "morale guards 1; destroy guards; points red 1; production red 9; upkeep guards 0"
    for line in f"{records}; arrive red Levy 0 9; bring-back guards".split(";"):
        assert game.refusal(line, by="red") == ("M9", "BOX_IS_UMPIRE")
    for line in ("place guards ford", "relieve guards", "commit red Raid guards"):
        assert game.refusal(line, by="red") == game.refusal(line) == ("M9", "BOX_IS_UMPIRE")
    assert game("victory red", by="red")("victory red", by="blue").state.winner == "red"


def test_m9_nobody_falls_back_from_the_gms_own_battle():
    game = Front(MOVE)
    assert game.refusal("battle FORD guards hussars") == ("M9", "NAME_OF_AN_AREA")
    game("battle Raid guards hussars; winner Raid red; settle Raid")
    assert game.places("guards hussars") == "west town"


LOST = MOVE + "battle Raid guards hussars; losses Raid tank; settle Raid;"


def test_c9_a_lost_troop_is_bought_back_in_the_production_phase():
    game = Front(LOST)
    assert game.refusal("rebuild tank") == ("C9", "REBUILD_IN_PRODUCTION")
    points = game("request red 5; request blue 5; end-turn")["red"].points
    for troop in ("car", "nobody"):
        assert game.refusal(f"rebuild {troop}", by="red") == ("C5", "NOT_YOURS")
    game("rebuild tank", by="red")
    assert (game.troops("guards"), game["red"].points) == (["tank", "foot"], points - 5)
    assert game.refusal("rebuild tank") == ("C9", "NOT_LOST")
    game.undo(by="red")
    assert (game.troops("guards"), game["red"].points) == (["foot"], points)


@pytest.mark.parametrize(
    ("script", "why"),
    [
        ("isolate guards", "ISOLATED"),
        ("destroy guards", "DESTROYED"),
        ("points red -20", "SHORT_OF_POINTS"),
    ],
)
def test_c9_what_forbids_it(script, why):
    assert Front(f"{LOST} end-turn; {script}").refusal("rebuild tank") == ("C9", why)


def test_c9_a_troop_with_no_cost_cannot_be_bought():
    game = Front(LOST.replace("tank", "foot") + "end-turn")
    assert game.refusal("rebuild foot") == ("C9", "NO_COST")


def test_c10_a_unit_is_nowhere_until_its_turn_begins_in_a_truce_too():
    late = {"id": "late", "side": "red", "upkeep": 9, "from_turn": 3, "place": "mill"}
    game = Front(units=[*FRONT["units"], late])
    assert game.refusal("march late ford", by="red") == ("C10", "NOT_ARRIVED")
    assert game.refusal("march late ford", by="blue") == ("C5", "NOT_YOURS")
    assert ([*game.view("red").units], game.view("red").upkeep) == (
        ["guards", "militia"],
        {"red": 3},
    )
    assert game.view("blue").due == ()
    before = game("request red 5; request blue 5; end-turn")["red"].points
    assert game("end-turn").places("late") == "mill"
    assert game["red"].points == before + 3 + 2  # it holds the mill by the time of production


def test_c6_the_last_side_left_wins_in_a_truce_too():
    game = Front("request red 5; request blue 5; end-turn")("concede blue", by="blue")
    assert (game.state.winner, game["lancers"].destroyed, game.holds("blue")) == (
        "red",
        True,
        set(),
    )
    assert game.refuses_undo("blue") == "UNDO_ACTED_ON"
    game.undo()
    assert game.holds("blue") == {"town", "east"}


def test_c6_neither_the_turn_nor_a_truce_waits_for_a_side_that_concedes():
    game = Front(
        "request red 5; request blue 5; ready red turn; ready blue turn", gm=False, **GREEN
    )
    assert game.view("red").waiting_for == ("green",)
    assert game("concede green", by="green").state.truce.turns == 5
    assert game.view("red").waiting_for == ("red", "blue")
    for line, by in (
        ("request green 5", "green"),
        ("request green 5", "gm"),
        ("concede green", "gm"),
    ):
        assert game.refusal(line, by) == ("C6", "CONCEDED")


def test_c6_nor_does_a_victory_which_cannot_be_its_own():
    assert (
        Front(
            "agree-end red red; agree-end blue red; concede green", gm=False, **GREEN
        ).state.winner
        == "red"
    )
    game = Front("agree-end red green; agree-end blue green; concede green", gm=False, **GREEN)
    assert (game.state.over, game.refusal("victory green")) == (False, ("C6", "CONCEDED"))


def test_c6_nor_does_a_settlement():
    game = Front("end-turn; winner ford red", gm=False, guards="ford", rangers="ford", **GREEN)
    assert game("agree red ford settle; concede green").state.score["red"] == 1
    game = Front(
        "end-turn; concede green; no-losses ford", gm=False, guards="ford", rangers="ford", **GREEN
    )
    assert game("agree red ford settle", by="red").state.battles == {}


def test_c7_a_route_can_be_undone_until_it_is_followed():
    game = Front()("march guards mill; march guards wood", by="red")(
        "march hussars ford", by="blue"
    )
    game.undo(by="red")
    assert game.view("red").map.routes == {"guards": ("mill",)}
    assert game(MOVE).refuses_undo("red") == "UNDO_OVERTAKEN"


def test_undo_my_entry_is_offered_only_after_a_general_has_acted():
    game = Front("morale guards 1; next-phase")
    assert game.view("gm").own_undo is None
    assert game("request red 5", by="red").view("gm").own_undo.command == cmd.SetMorale("guards", 1)
