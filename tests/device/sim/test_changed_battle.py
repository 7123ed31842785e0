"""A battle that changes in play (D8, D9), through the box, its report and its cards."""

import random

import pytest

from quartermaster.device.analysis.report import report
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.present.battle import log, news
from quartermaster.device.printing.faces import of_battle as face
from quartermaster.device.printing.reminder import of_battle as sections
from quartermaster.rules.refusal import Refusal
from tests import moves
from tests.device.analysis.tables import Page
from tests.device.sim.headless import answers
from tests.device.table import scenario_file
from tests.saves.make import play
from tests.scenarios import BATTLE, battle


@pytest.fixture
def game(tmp_path):
    saved = SavedGames(tmp_path)
    return saved.open(saved.start(battle()))


def test_a_unit_that_joined_is_tapped_and_resumed(tmp_path):
    file, data = scenario_file(tmp_path, BATTLE), ("--data", tmp_path / "data")
    script = "tap tank; join RED Home Guard; correct red+1 morale 4; end-turn; tap red+1"
    assert answers(file, script, *data)[-1]["state"]["active"] == "red+1"
    state = answers(file, "last-turn 7", *data)[-1]["state"]  # and no word of a changed file
    assert (state["active"], state["last_turn"]) == ("red+1", 7)
    assert state["profiles"]["red+1"] == (
        {"name": "Home Guard", "side": "red", "experience": "regular"}
        | {"morale": 4, "motorised": False}
    )


def test_the_report_follows_and_judges_each_roll_by_its_own_odds(game):
    play(game, "draw no-ammo; end-turn; join blue Levy; dice 1 2 3 3; react; react")
    play(game, "name-shot blue+1; rename blue+1 Reserve; correct car on_table no; draw car")
    play(game, "dice 7; test; correct car experience elite; end-turn")
    page = Page.of_markdown(report(game.journal, "gm", "markdown"))
    out = "Out of ammunition"
    assert page.starting("Reserve") == [["", f"Joins, {out}", out]]
    assert page.starting("Reaction shots") == [["2", "1", "1.8"]]
    assert page.starting("Blue army: experience tests") == [["1", "1", "0.4"]]


def test_the_cards_state_the_rules_in_use():
    trucks = [{"id": "t", "side": "red", "carries": "fuel"}, BATTLE["supply_units"][1]]
    scenario = battle(supply_units=trucks, supply={"card": "always"})
    assert "Fuel only" in face(scenario, "t").text
    assert ["that unit's experience" in face(scenario, t).text for t in ("t", "van")] == [1, 0]
    for phrase in ("in every deck", "only what it carries"):
        assert [phrase in str(list(sections(s))) for s in (scenario, battle())] == [True, False]


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_can_be_told_and_reported(game, seed):
    rng = random.Random(seed)
    for _ in range(300):
        game.dice.forced = (rng.randint(1, 10), rng.randint(1, 3), rng.randint(1, 3))
        try:
            action = game.do(moves.in_battle(rng, game.view("gm").battle))
        except Refusal:
            continue
        view = game.view("gm")
        assert (news.latest(view) or news.standing(view)).title
        assert log.describe(action, view)
    written = report(game.journal, "gm", "markdown")
    assert all(unit.name in written for unit in game.scenario.all_units.values())
