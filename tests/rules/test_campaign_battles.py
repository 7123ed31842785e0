"""L1 to L6: a campaign's battles."""

import pytest

from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules import game as rules
from quartermaster.rules import undo, views
from quartermaster.rules.check import BadScenario
from quartermaster.rules.dice import NoDice
from quartermaster.rules.refusal import Refusal
from tests.rules.play import Play
from tests.scenarios import CAMPAIGN, WAR, war

FORD = "battle Ford guards lancers"
SHORT = "end-turn; next-phase;"  # red could not pay for turn 1
THREE = {
    "sides": [*WAR["sides"], {"id": "green"}],
    "units": [*WAR["units"], {"id": "rangers", "side": "green"}],
}
DELIVERY = """draw no-ammo; dice 4 4; fire foot; end-turn; draw red-supply; reach foot; end-turn;
    draw red-supply; dice 6; test;"""


class War(Play):
    def __init__(self, script="next-phase", **settings):
        super().__init__(war(**settings), script)

    def battle(self, name="Ford"):
        return self.state.battles[name].battle

    def fight(self, script, name="Ford"):
        table = Play(self.battle(name).scenario)
        table.state = self.battle(name)
        for step in table(script).steps:
            events = (ev.Fought(name, step.action.events),)
            action = undo.Action("gm", step.action.command, events)
            self.steps.append(undo.Step(self.steps[-1].number + 1, self.state, action))
            self.state = rules.apply(self.state, events)
        return self

    def troops(self, unit):
        return [troop.id for troop in self[unit].fit]

    def refuses_undo(self, by):
        with pytest.raises(Refusal) as refused:
            self.undo(by)
        return refused.value.reason.name


def called(**settings):
    return War(gm=False, **settings)("commit red Ford guards", by="red")


def opened(**settings):
    return called(**settings)("commit blue ford lancers", by="blue")


@pytest.mark.parametrize(
    ("phases", "open_in"),
    [
        (["production", "movement", "Combat", "victory"], [2]),
        (["orders", "production", "fighting"], [0, 2]),
    ],
)
def test_l1_in_the_combat_phase_or_with_none_in_any_but_production(phases, open_in):
    for phase in range(len(phases)):
        game = War("next-phase;" * phase, phases=phases)
        if phase in open_in:
            assert game(FORD).state.open_battles == ["Ford"]
        else:
            assert game.refusal(FORD) == ("L1", "NOT_COMBAT")


def test_l1_not_in_a_truce():
    game = War("request red 5; request blue 5; end-turn")
    assert game.refusal(FORD) == ("L1", "NOT_COMBAT")


def test_l1_two_sides_and_units_that_are_free():
    game = War()
    assert game.refusal("battle Ford guards militia") == ("L1", "ONE_SIDED")
    assert game.refusal("battle Ford guards nobody") == (None, "UNKNOWN_UNIT")
    assert game.refusal(f"battle {'x' * 201} guards lancers") == (None, "BAD_NAME")
    game("battle Ford guards lancers guards")
    assert game.state.battles["Ford"].units == ("guards", "lancers")
    assert game.refusal("battle Hill militia lancers") == ("L1", "IN_BATTLE")
    assert game.refusal("battle FORD militia hussars") == ("L1", "BATTLE_EXISTS")
    assert game("battle Hill militia hussars").state.open_battles == ["Ford", "Hill"]
    game("call-off Hill; destroy militia")
    assert game.refusal("battle Hill militia hussars") == ("L1", "DESTROYED")


def test_l1_without_a_gm_it_opens_when_every_side_has_committed():
    game = called()
    assert (game.state.open_battles, game.view("blue").battles["Ford"].uncommitted) == (
        [],
        ("blue",),
    )
    assert game.refusal("commit red Ford militia", by="red") == ("L1", "BATTLE_EXISTS")
    assert game.refusal("commit red Hill guards", by="red") == ("L1", "IN_BATTLE")
    assert game.refusal("destroy guards", by="red") == ("L1", "IN_BATTLE")
    assert game.refusal("commit blue Ford militia") == ("L1", "OWN_UNITS")
    assert game.refusal("no-losses Ford", by="red") == ("L1", "UNKNOWN_BATTLE")
    for unit in ("militia", "nobody"):
        assert game.refusal(f"commit blue Ford {unit}", by="blue") == ("C5", "NOT_YOURS")
    assert game("commit blue ford lancers", by="blue").battle() == War()(FORD).battle()


def test_l1_the_first_general_says_who_is_in_it():
    game = War(gm=False, **THREE)("attack red blue Ford guards", by="red")
    assert game.refusal("commit green Ford rangers", by="green") == ("L1", "BATTLE_EXISTS")
    assert game.refusal("agree green Ford call-off", by="green") == ("L4", "NOT_IN_BATTLE")
    assert game("commit blue Ford lancers", by="blue").state.open_battles == ["Ford"]
    assert game.refusal("no-losses Ford", by="green") == ("C5", "NOT_YOURS")
    assert opened(**THREE).view("table").battles["Ford"].uncommitted == ("green",)


def test_l2_troops_have_their_own_values_and_their_units_morale():
    scenario = War()("battle Ford militia lancers guards").battle().scenario
    assert [(u.id, u.side, u.motorised, u.experience, u.morale) for u in scenario.units] == [
        ("tank", "red", True, "elite", 6),
        ("foot", "red", False, "regular", 6),
        ("militia", "red", True, "green", 4),
        ("car", "blue", False, "regular", 10),
        ("gun", "blue", False, "regular", 10),
    ]
    assert scenario.supported == {
        "red-supply": ("tank", "foot", "militia"),
        "blue-supply": ("car", "gun"),
    }


def test_l2_it_has_the_names_of_the_sides_that_are_in_it():
    scenario = War(**THREE)(FORD).battle().scenario
    assert [thing.name for thing in (*scenario.sides, *scenario.supply_units)] == [
        "Red army",
        "Blue army",
        "Supply Red army",
        "Supply Blue army",
    ]


def test_l2_no_supply_reaches_an_isolated_unit():
    game = War()("isolate guards; isolate lancers; battle Ford guards militia lancers")
    assert game.battle().scenario.supported == {"red-supply": ("militia",)}
    with pytest.raises(Refusal, match="NOBODY_TO_SUPPORT"):
        game.fight("join-supply blue Mules")


def test_l2_a_supply_unit_tests_with_the_experience_of_the_troop_that_it_serves():
    game = War(SHORT + FORD).fight(DELIVERY.replace("dice 6", "dice 5"))  # the tank would pass
    assert not game.battle().units["foot"].ammo


def test_l2_a_supply_units_id_gives_way_to_a_units():
    game = War(units=[*WAR["units"], {"id": "red-supply", "side": "red"}])
    assert [*game("battle Ford red-supply hussars").battle().units] == [
        "hussars",
        "red-supply",
        "red-supply+",
        "blue-supply",
    ]


def test_l2_an_arrival_is_regular():
    terms = {"experience_test": "under", "experience": {"raw": 4}}
    game = War("next-phase; arrive red A 0 9; arrive blue B 0 9", battles=terms, units=[])
    assert game("battle Ford red+1 blue+1").battle().scenario.units[0].experience == "regular"


@pytest.mark.parametrize(
    ("script", "short"),
    [
        ("next-phase", ()),
        (SHORT, ("red",)),
        ("end-turn; points red 9; end-turn; next-phase", ()),
        ("next-phase; isolate lancers", ("blue",)),
        ("next-phase; isolate hussars", ()),
        (SHORT + "isolate lancers", ("red", "blue")),
    ],
)
def test_l3_who_fights_short(script, short):
    battle = War(script)(FORD).battle()
    assert battle.scenario.short_sides == short
    assert [card for card in battle.deck if "no-" in card] == ["no-ammo", "no-fuel"] * bool(short)
    assert all(
        terms.sides == short for terms in (battle.scenario.fuel, battle.scenario.ammo) if terms
    )


def test_l3_who_is_short_can_be_overruled_before_the_first_card():
    short, supplied = (War(script)(FORD) for script in (SHORT, "next-phase"))
    one, other = short.battle(), supplied.battle()
    assert short.fight("short red no").battle() == other
    assert supplied.fight("short blue yes; short red yes; short blue no").battle() == one
    with pytest.raises(Refusal, match=r"L3.*DEPLOYMENT_OVER"):
        short.fight("draw tank; short red yes")


def test_l3_with_no_deck_the_overruling_holds_at_once():
    game = War(SHORT + FORD, battles={"deck": "none"})
    assert game.fight("short red no").battle().shortages == set()
    battle = game.fight("short blue yes").battle()
    assert [battle.hit_by("ammo", unit) for unit in ("tank", "car")] == [False, True]


def test_l3_the_campaigns_table_sets_its_battles():
    battle = War(battles={"last_turn": 2, "dice": "own", "end_turn_card": True})(FORD).battle()
    assert (battle.scenario.last_turn, battle.own_dice, "end-turn" in battle.deck) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("settings", "place", "flaw"),
    [
        ({"battles": {"deck": "none", "stop_cards": 1}}, ("battles", "stop_cards"), "NEEDS_DECK"),
        ({"battles": {"delivery_points": -1}}, ("battles", "delivery_points"), "OUT_OF_RANGE"),
        ({"troops": [{"id": "Red"}]}, ("units", 0, "troops", 0, "id"), "REPEATED"),
        ({"troops": [{"id": "no-fuel"}]}, ("units", 0, "troops", 0, "id"), "RESERVED_ID"),
        ({"experience": "super"}, ("units", 0, "experience"), "UNKNOWN_LEVEL"),
        (
            {"troops": [{"id": "a", "experience": "super"}]},
            ("units", 0, "troops", 0, "experience"),
            "UNKNOWN_LEVEL",
        ),
    ],
)
def test_a_scenarios_troops_and_terms_are_checked(settings, place, flaw):
    unit = {"units": [{"id": "guards", "side": "red", **settings}]}
    with pytest.raises(BadScenario) as bad:
        war(**settings if "battles" in settings else unit)
    assert [(problem.place, problem.flaw.name) for problem in bad.value.problems] == [(place, flaw)]


def test_a_units_values_are_its_troops_defaults():
    troops = [{"id": "a"}, {"id": "b", "motorised": False}]
    [unit] = war(units=[{"id": "u", "side": "red", "motorised": True, "troops": troops}]).units
    assert [(troop.name, troop.motorised) for troop in unit.troops] == [("a", True), ("b", False)]


def test_l4_losses_come_back_once():
    game = War()(FORD).fight("destroy tank; destroy car; destroy gun; destroy red-supply")
    assert game.refusal("settle Ford") == ("L4", "BATTLE_NOT_OVER")
    game.fight("end-game")("settle ford")
    assert (game.troops("guards"), game["guards"].destroyed) == (["foot"], False)
    assert (game.troops("lancers"), game["lancers"].destroyed) == ([], True)
    assert game.refusal("settle Ford") == (None, "UNKNOWN_BATTLE")
    assert [*game("battle Ford guards hussars").battle().scenario.fighters] == ["foot", "hussars"]


@pytest.mark.parametrize(
    ("points", "depot", "left"), [(5, 4, (2, 4)), (1, 4, (0, 2)), (1, 1, (0, 0))]
)
def test_l4_deliveries_are_paid_from_points_and_then_depots(points, depot, left):
    game = War(f"end-turn; depot red Mill {depot}; next-phase; {FORD}")
    game(f"points red {points - game['red'].points}").fight(DELIVERY + "end-game")
    blue, shortfall = game["blue"], game["red"].shortfall
    game("settle Ford")
    assert (game["red"].points, game["red"].depots["Mill"]) == left
    assert (game["blue"], game["red"].shortfall) == (blue, shortfall)


def test_l4_every_delivery_counts():
    again = "end-turn; correct red-supply supply ready; correct tank ammo no; end-turn;"
    again += "draw red-supply; reach tank; end-turn; draw red-supply; dice 9; test"
    game = War(SHORT + FORD, battles=WAR["battles"] | {"last_turn": 20}).fight(DELIVERY + again)
    assert game.view("gm").battles["Ford"].result.costs == (("red", 6), ("blue", 0))


def test_l4_any_of_it_can_be_changed_and_nothing_counts_until_it_is_settled():
    game = War()(FORD).fight("destroy tank; end-game")
    before = game.state
    game("losses Ford gun; cost Ford blue 4; morale-after Ford guards 2")
    assert (game.state.units, game.state.sides) == (before.units, before.sides)
    for line in ("losses Ford militia", "morale-after Ford militia 2", "cost Ford green 1"):
        assert game.refusal(line) == ("L4", "NOT_IN_BATTLE")
    for line in ("morale-after Ford guards 11", "morale-after Ford guards -1", "cost Ford red -1"):
        assert game.refusal(line) == ("L4", "OUT_OF_RANGE")
    assert game.view("gm").battles["Ford"].morale == {"guards": 2, "lancers": 10}
    game("settle Ford")
    assert (game.troops("guards"), game.troops("lancers")) == (["tank", "foot"], ["car"])
    assert (game["guards"].morale, game["blue"].points) == (2, before.sides["blue"].points - 4)


def test_l4_a_battle_fought_elsewhere_is_settled_by_its_result():
    assert War()(f"{FORD}; losses Ford tank; settle Ford").troops("guards") == ["foot"]
    assert War()(f"{FORD}; no-losses Ford; settle Ford").state.settled == ("Ford",)


def test_l4_a_unit_that_joined_is_not_the_campaigns_unit_of_that_id():
    game = War()(f"arrive red Levy 0 9; {FORD}").fight("join red Locals; destroy red+1; end-game")
    assert not game("settle Ford")["red+1"].destroyed


def test_l4_what_was_entered_stands_and_later_losses_are_added():
    game = (
        War()(FORD).fight("destroy gun")("losses Ford tank; cost Ford red 1").fight("destroy car")
    )
    result = game.view("gm").battles["Ford"].result
    assert (result.lost, result.costs) == (("car", "tank"), (("red", 1), ("blue", 0)))
    game("settle Ford")
    assert (game.troops("guards"), game.troops("lancers")) == (["foot"], ["gun"])


def test_l4_a_later_loss_counts_for_as_long_as_the_troop_lies_destroyed():
    game = War()(FORD).fight("destroy gun")("no-losses Ford")
    game.fight("correct gun destroyed no; destroy gun; destroy car; correct car destroyed no")
    assert game.state.result("Ford").lost == ("gun",)


@pytest.mark.parametrize(
    ("change", "back"),
    [
        ("losses Ford car", "no-losses Ford"),
        ("cost Ford blue 2", "cost Ford blue 0"),
        ("winner Ford red", "winner Ford none"),
    ],
)
def test_l4_a_change_voids_every_word_for_good(change, back):
    game = opened().fight("end-game")(f"agree red Ford settle; {change}", by="red")
    game(f"{back}; agree blue Ford settle", by="blue")
    assert game.view("red").battles["Ford"].would_settle == ("blue",)
    assert game("agree red Ford settle", by="red").state.settled == ("Ford",)


def test_l4_so_does_a_loss_on_the_table_but_not_an_entry_that_changes_nothing():
    game = opened()("no-losses Ford; agree red Ford settle", by="red")("no-losses Ford", by="blue")
    assert game.fight("end-turn").view("red").battles["Ford"].would_settle == ("red",)
    game.fight("destroy car; correct car destroyed no")
    assert game.view("red").battles["Ford"].would_settle == ()


def test_l4_the_campaign_keeps_the_score_of_battles_that_were_settled():
    game = War()(FORD).fight("victory red")("settle Ford")
    game(FORD).fight("victory red")("call-off Ford")
    game(FORD).fight("victory red")("winner Ford none; settle Ford")
    game(f"{FORD}; winner Ford blue").fight("victory red")("settle Ford")
    assert game.view("table").score == {"red": 1, "blue": 1}
    assert War(**THREE)(FORD).refusal("winner Ford green") == ("L4", "NOT_IN_BATTLE")


def test_l4_without_a_gm_the_generals_end_a_battle_by_agreeing_on_its_winner():
    game = opened().fight("destroy car")("winner Ford red; agree red Ford settle", by="red")
    game("agree blue Ford settle", by="blue")
    assert (game.state.score["red"], game.troops("lancers")) == (1, ["gun"])


def test_l4_a_unit_destroyed_on_the_map_meanwhile_is_left_as_it_is():
    game = War()(f"{FORD}; losses Ford tank car; morale-after Ford guards 1; destroy guards")
    guards = game["guards"]
    assert (game("settle Ford")["guards"], game.troops("lancers")) == (guards, ["gun"])


def test_l4_without_a_gm_every_general_agrees_to_the_same_result():
    game = opened()
    assert game.refusal("agree red Ford settle", by="red") == ("L4", "BATTLE_NOT_OVER")
    game.fight("destroy car; end-game")("agree red Ford settle", by="red")
    shown = game.view("red").battles["Ford"].result
    game("losses Ford tank; agree blue Ford settle", by="blue")
    assert game.view("red").battles["Ford"].would_settle == ("blue",)
    with pytest.raises(Refusal, match="RESULT_CHANGED"):
        rules.decide(game.state, cmd.Agree("red", "Ford", result=shown), NoDice(), "red")
    assert game("agree red Ford settle", by="red").troops("guards") == ["foot"]


def test_l5_the_turn_cannot_end_while_a_battle_is_open():
    game = War()(f"{FORD}; battle Hill militia hussars; next-phase")
    for line in ("end-turn", "next-phase"):
        with pytest.raises(Refusal, match=r"L5.*Ford, Hill"):
            game(line)
    before = game.fight("destroy tank").state
    game("call-off Ford; call-off Hill")
    assert (game.state.units, game.state.sides) == (before.units, before.sides)
    assert game("end-turn").state.turn == 2


def test_l5_without_a_gm_nobody_is_ready_to_end_it_and_all_must_call_it_off():
    game = opened()
    assert game.refusal("ready red turn", by="red") == ("L5", "BATTLE_OPEN")
    game("ready red phase; agree red Ford call-off", by="red")
    assert game.view("blue").battles["Ford"].would_call_off == ("red",)
    assert game("agree blue Ford call-off", by="blue").state.battles == {}


def test_l5_a_battle_that_never_opened_holds_nothing_up():
    assert called()("agree blue Ford call-off", by="blue").state.battles == {}
    game = called()("ready red turn", by="red")("ready blue turn", by="blue")
    assert (game.state.turn, game.state.battles) == (2, {})


def test_l5_the_gm_undoes_a_settlement_but_not_a_battle_that_was_played():
    game = War()(FORD).fight("destroy tank; end-game")
    waiting = game.state
    game("settle Ford").undo()
    assert game.state == waiting
    assert game.refuses_undo("gm") == "BATTLE_PLAYED"
    game = War()(FORD)
    game.undo()
    assert game.state == War().state


def test_c7_an_undo_in_the_campaign_passes_over_a_battles_actions():
    game = War()(FORD)("request red 8", by="red")("points blue 1").fight("destroy tank")
    game.undo()
    game.undo(by="red")
    assert game.state == War()(FORD).fight("destroy tank").state


def test_c7_a_general_cannot_see_the_enemy_and_then_take_it_back():
    game = opened()
    assert [game.refuses_undo(side) for side in ("red", "blue")] == [
        "UNDO_OVERTAKEN",
        "UNDO_ACTED_ON",
    ]
    game = called()
    game.undo(by="red")
    assert game.state.battles == {}


@pytest.mark.parametrize("word", ["settle", "call-off"])
def test_c7_the_word_that_closed_a_battle_is_final(word):
    game = opened().fight("end-game")
    game(f"agree red Ford {word}", by="red")(f"agree blue Ford {word}", by="blue")
    assert game.refuses_undo("blue") == "UNDO_ACTED_ON"


def test_c7_a_word_that_has_closed_nothing_can_be_undone_after_anothers_undo():
    game = opened()("request blue 5", by="blue")("agree red Ford call-off", by="red")
    game("points blue 1", by="blue")("points red 1")
    for side in ("blue", "blue", "red"):
        game.undo(by=side)
    assert game.state == opened()("points red 1").state


def test_c7_nothing_is_undone_in_a_battle_that_has_closed():
    game = opened()("morale-after Ford guards 1", by="red")("call-off Ford")
    assert game.refuses_undo("red") == "UNDO_OVERTAKEN"


def test_l6_others_learn_of_the_troops_but_not_of_the_units_or_the_cost():
    game = War()(f"{FORD}; losses Ford tank; cost Ford red 3; morale-after Ford guards 1")
    seen = game.view("blue").battles["Ford"]
    assert (seen.units, [*seen.troops], seen.result) == (
        ("lancers",),
        ["tank", "foot", "car", "gun"],
        None,
    )
    game("settle Ford")
    for viewer in ("blue", "table"):
        afters = [*(step.before for step in game.steps[1:]), game.state]
        told = [
            views.disclosed(a, s.action, viewer) for a, s in zip(afters, game.steps, strict=True)
        ]
        assert "Settled(battle='Ford', lost=('tank',), winner=None)" in str(told)
        assert not any(secret in str(told) for secret in ("guards", "Paid", "Entered"))


def test_l5_a_turn_that_waited_only_for_a_battle_ends_with_it():
    sides = [*CAMPAIGN["sides"], {"id": "green"}]
    game = War("next-phase; ready red turn; ready blue turn", gm=False, sides=sides)
    game(f"{FORD}; concede green; no-losses Ford; agree red Ford settle")
    assert (game.state.turn, game("agree blue Ford settle").state.turn) == (1, 2)


def test_c7_a_word_about_a_battle_that_is_settled_is_not_offered_for_undo():
    game = War(f"next-phase; {FORD}; no-losses Ford", gm=False)
    game("agree red Ford settle", by="red")("agree blue Ford settle", by="blue")
    assert undo.latest(game.state, game.steps, "red") is None
