"""What changed since a seat last looked."""

import random
from contextlib import closing, suppress

import pytest

from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.game.unseen import KEPT
from quartermaster.device.present.campaign import changes
from quartermaster.rules.refusal import Refusal
from tests import moves
from tests.rules.play import command
from tests.scenarios import campaign, front, war


class Story:
    def __init__(self, folder, scenario):
        self.saved = SavedGames(folder)
        self.game = self.saved.open(self.saved.start(scenario))

    def __call__(self, script):
        for line in script.split(";"):
            by, words = map(str.strip, line.split(":"))
            own = {"undo": self.game.undo, "looks": self.game.look}.get(words)
            own(by) if own else self.game.do(command(words), by)
        return self

    def told(self, seat):
        """It is the same after a restart."""
        again = self.saved.open(self.game.number)
        now, then = (changes.lines(g.unseen.of(seat), g.view(seat)) for g in (self.game, again))
        assert now == then
        return now

    def close(self):
        self.game.journal.close()


@pytest.fixture
def story(tmp_path):
    with closing(Story(tmp_path, campaign())) as story:
        yield story


ENTRIES = {
    "morale guards 2": "Guards: Morale 2",
    "isolate guards": "Guards: Isolated",
    "relieve guards": "Guards: Relieved",
    "destroy guards": "Guards: Destroyed",
    "upkeep guards 7": "Guards: Upkeep 7",
    "place guards The ford": "Guards: Place: The ford",
    "arrive red Levy 1 9": "Levy arrives",
    "points red -3": "Points -3",
    "production red 2": "Production 2 from turn 2",
    "depot red Mill 4": "Depot Mill +4",
    "request red 12": "Asked: 12 turns",
    "withdraw red": "No truce asked",
    "tell red Hold": "A message from the GM",
    "orders red Hold": "Orders to the GM",
}


@pytest.mark.parametrize(("entry", "line"), ENTRIES.items())
def test_a_general_is_told_of_each_entry_of_the_gm_and_of_its_undo(story, entry, line):
    assert story(f"gm: {entry}").told("red") == [line]
    assert story("red: looks").told("red") == []
    assert story("gm: undo").told("red") == [f"Undone: {line}"]
    assert story.told("blue") == story.told("gm") == []


def test_a_general_is_told_when_the_gm_undoes_their_order(story):
    assert story("red: request red 8").told("red") == []
    assert story("gm: undo").told("red") == ["Undone: Asked: 8 turns"]


def test_the_gm_is_told_what_generals_did(story):
    story("red: request red 8; blue: orders blue Attack; gm: end-turn; red: depot red Mill 1")
    assert story("red: undo").told("gm") == [
        "Red army: Asked: 8 turns",
        "Blue army: Orders to the GM",
    ]


@pytest.mark.parametrize("slip", ["destroy guards", "end-turn"])
def test_a_slip_that_is_undone_before_the_general_has_looked_is_no_news(story, slip):
    assert story(f"gm: morale guards 1; red: looks; gm: {slip}; gm: undo").told("red") == []


def test_both_generals_are_told_when_a_proposal_lapses(tmp_path):
    with closing(Story(tmp_path, campaign(gm=False))) as story:
        story("red: victory red; red: ready red turn; blue: ready blue turn")
        for general in ("red", "blue"):
            assert "The proposal to end the game has lapsed." in story.told(general)


def test_a_general_is_told_what_befell_their_side_on_the_map(tmp_path):
    with closing(Story(tmp_path, front())) as story:
        story("red: march guards mill ford; blue: march hussars ford; gm: end-turn")
        assert story("gm: winner ford blue; gm: settle ford; gm: place lancers wood").told(
            "red"
        ) == [
            "Guards: now in Ford",
            "Areas taken: Mill",
            "Sighted in Ford: Blue army ×1",
            "Ford: A battle is called",
            "Ford: Fought by Guards",
            "Ford: Won by Blue army",
            "Guards: fell back to Mill",
        ]


def test_a_whole_truce_is_a_few_lines_in_their_order(story):
    story("red: request red 5; blue: request blue 5; gm: next-phase; gm: end-turn")
    assert story("red: request red 6; blue: request blue 6; gm: run-truce").told("red") == [
        "A truce of 5 turns has begun.",
        "Turn 1: paid 6",
        "Turn 2: produced 6",
        "The truce is over.",
        "Units: Morale 9",
        "A truce of 6 turns has begun.",
        "Turns 3 to 7: produced 30",
    ]


def test_quiet_turns_share_a_line_and_one_that_is_undone_is_named(story):
    story("gm: end-turn; gm: end-turn; gm: morale guards 1; gm: end-turn")
    assert story.told("red") == [
        "Turns 1 to 2: paid 12",
        "Turns 2 to 3: produced 12",
        "Guards: Morale 1",
        "Turn 3: paid 6",
        "Turn 4: produced 6",
    ]
    assert story("red: looks; gm: undo").told("red") == ["The GM went back to turn 3."]


def test_without_a_gm_the_last_to_give_their_word_is_told_what_came_of_it(tmp_path):
    with closing(Story(tmp_path, war(gm=False))) as story:
        story("red: ready red phase; blue: ready blue phase; blue: commit blue Ford lancers")
        story(
            "red: commit red Ford guards; red: losses Ford tank car; blue: agree blue Ford settle"
        )
        story("red: agree red Ford settle; blue: ready blue turn; red: ready red turn")
        assert story("blue: victory blue").told("red") == [
            "Ford: A battle is called",
            "Ford: Settled",
            "Guards: lost tank",
            "Shortfall 2",
            "Turn 1: paid 4",
            "Turn 2: produced 4",
            "Proposed by Blue army: Victory for Blue army",
        ]


def test_only_the_latest_are_kept_and_that_is_said(story):
    told = story(";".join(f"gm: points red {n}" for n in range(KEPT + 5))).told("red")
    assert told[:2] == ["Earlier changes are in the report.", "Points +5"]


def test_no_change_to_a_side_goes_untold(story):
    game, rng = story.game, random.Random(1)
    for _ in range(200):
        game.look("red")
        before = game.view("red")
        move = rng.choice([moves.of_general(rng, "red", list(before.units))] * 2 + [None])
        with suppress(Refusal):
            game.do(move) if move else game.undo()
        after = game.view("red")
        if (before.sides, before.units) != (after.sides, after.units):
            assert changes.lines(game.unseen.of("red"), after)
