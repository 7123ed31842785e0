"""The numbered deck, and which own cards a new game inherits."""

from contextlib import closing

import pytest

from quartermaster.device.daemon.box import Box
from quartermaster.device.errors import UserError
from quartermaster.device.files.scenarios import parse, to_toml
from quartermaster.device.game import deck
from quartermaster.device.game.orders import Enrol, EnrolCards, Undo
from quartermaster.device.present.names import card_name, name_of
from quartermaster.rules.check import BadScenario
from tests.device.sim.headless import answers, run
from tests.device.table import scenario_file
from tests.rules.play import command
from tests.scenarios import BATTLE, battle, campaign, war

TAGS = {card: f"tag of {card}" for card in deck.cards({})}
NUMBERS = {"tank": 1, "foot": 2, "truck": 3, "car": 4, "gun": 5, "van": 6}


@pytest.fixture
def box(tmp_path):
    with closing(Box(tmp_path / "data")) as box:
        box.start(battle())
        box.perform(box.game, EnrolCards(TAGS, numbered=True))
        yield box


def tags(box):
    return box.tags.cards(box.game).tags


def crowd(n, **settings):
    units = [{"id": f"u{n}", "side": "red"} for n in range(n)]
    return {"units": units, "supply_units": [], **settings}


def test_a_sides_numbers_are_together_and_events_come_last():
    mixed = [BATTLE["units"][n] for n in (2, 0, 3, 1)]
    scenario = deck.numbered(battle(units=mixed, events=[{"id": "fog", "text": "Fog"}]))
    assert scenario.numbers == NUMBERS | {"fog": 7}
    assert [card_name(id_, scenario) for id_ in ("car", "red", "no-fuel")] == [
        "4 Car",
        scenario.sides[0].name,
        "No fuel",
    ]


def test_no_file_sets_the_numbers():
    with pytest.raises(BadScenario):
        battle(numbered=["tank"])
    assert parse(to_toml(deck.numbered(battle())).encode(), "x.toml") == battle()


def test_a_lost_card_is_mended_for_every_game_and_after_a_restart(box):
    box.start(battle(), pack="numbered")
    box.start(battle(name="Other", **crowd(3)), pack="numbered")
    box.perform(box.game, Enrol("u1", "new"))
    box.close()
    box.__init__(box.saved.data)
    box.resume(2)
    assert (tags(box)["foot"], tags(box)["no-fuel"]) == ("new", "tag of no-fuel")


@pytest.mark.parametrize(
    ("units", "stops", "words"),
    [(41, 0, "1 more card in"), (43, 2, "3 more cards"), (41, 4, "3 more cards.*Stop.*: 2")],
)
def test_a_battle_too_large_is_refused_with_how_many_to_enrol(box, units, stops, words):
    with pytest.raises(UserError, match=f"Enrol {words}"):
        box.start(battle(**crowd(units, stop_cards=stops)), pack="numbered")
    assert box.saved.numbers() == [1]
    box.start(battle(**crowd(40, stop_cards=2)), pack="numbered")
    box.start(battle(**crowd(units, deck="box")), pack="numbered")


def test_d9_a_unit_that_joins_takes_the_next_number_and_undo_frees_it(box):
    box.start(battle(), pack="numbered")
    for line in ("join-supply blue Mule", "join red Levy", "rename red+1 Guard"):
        box.perform(box.game, command(line))
    box.resume(2)
    assert box.game.scenario.numbers == NUMBERS | {"blue+1": 7, "red+1": 8}
    assert (name_of("red+1", box.game.view("gm")), tags(box)["red+1"]) == (
        "8 Guard",
        TAGS["card:8"],
    )
    for _ in range(3):
        box.perform(box.game, Undo())
    assert box.game.scenario.numbers == NUMBERS


def test_l6_no_tag_is_both_a_seats_and_the_decks(box):
    box.start(campaign())
    box.perform(box.game, Enrol("red", "general"))
    for order in (Enrol("blue", TAGS["card:9"]), EnrolCards({"card:9": "general"}, numbered=True)):
        with pytest.raises(UserError, match="cannot be both"):
            box.perform(box.game, order)
    assert (box.tags.deck, tags(box)) == (TAGS, {"red": "general"})


def test_l6_a_seat_keeps_a_tag_that_joined_the_deck_while_its_campaign_was_put_away(box):
    box.start(war())
    box.perform(box.game, Enrol("red", "general"))
    box.resume(1)
    box.perform(box.game, EnrolCards({"card:1": "general"}, numbered=True))
    box.resume(2)
    for line in ("next-phase", "battle Ford guards lancers"):
        box.perform(box.game, command(line))
    box.whole.put_on_box("Ford")
    assert set(tags(box).values()) == {
        TAGS[deck.card(n)] for n in box.game.scenario.numbers.values() if n > 1
    }
    box.start(war())
    assert tags(box) == {}


def tank(**values):
    return {"units": [BATTLE["units"][0] | values, *BATTLE["units"][1:]]}


@pytest.mark.parametrize(
    ("changes", "inherited"),
    [
        ({"name": "Other"}, True),
        (tank(morale=1), True),
        (tank(name="Cavalry"), False),
        (tank(name="Cavalry") | {"name": "Other"}, False),
        (tank(morale=1) | {"name": "Other"}, False),
        ({"sides": [{"id": "red", "name": "Romans"}, {"id": "blue"}]}, False),
    ],
)
def test_an_own_card_is_inherited_only_if_it_says_the_same(box, changes, inherited):
    box.perform(box.game, EnrolCards({"tank": "a", "no-fuel": "b"}))
    for _ in range(5):
        box.start(battle(), pack="numbered")
    box.start(battle(**changes))
    assert tags(box) == {"no-fuel": "b"} | ({"tank": "a"} if inherited else {})


def test_a_script_taps_by_number_or_by_id(tmp_path):
    file = scenario_file(tmp_path, BATTLE)
    *_, first, second, spare = answers(
        file, "tap card:4; tap tank; tap card:9", "--cards", "numbered"
    )
    assert (first["state"]["active"], first["state"]["numbers"]) == ("car", NUMBERS)
    assert (second["state"]["active"], second["screen"][0]) == ("tank", "1 Tank")
    assert (spare["ok"], spare["screen"][0]) == (False, "Card 9")
    assert answers(file, "tap tank")[0]["screen"][0] == "Tank"
    refused = run("sim", scenario_file(tmp_path, BATTLE | crowd(42)), "--cards", "numbered")
    assert (refused.returncode, b"Enrol 2 more cards" in refused.stderr) == (2, True)
