"""A campaign's report: its battles' winners, and its map turn by turn."""

from contextlib import closing

import pytest

from quartermaster.device.analysis.report import maps, report
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.present.campaign.picture import picture
from tests.rules.play import command
from tests.rules.test_map import Front
from tests.scenarios import front

STORY = (
    "march guards mill ford; march hussars ford; march lancers marsh; end-turn;"
    "winner ford blue; settle ford; end-turn; end-turn; march militia wood; end-turn"
)


@pytest.fixture
def told(tmp_path):
    saved = SavedGames(tmp_path)
    game = saved.open(saved.start(front()))

    def told(script, viewer, format="markdown"):
        for line in filter(None, script.split(";")):
            game.do(command(line))
        return report(game.journal, viewer, format)

    with closing(game.journal):
        yield told


def test_a_settled_battle_has_its_winner(told):
    text = told(STORY, "table")
    assert "| 1 | Ford | Red army, Blue army | – | – | Won by Blue army |" in text
    assert "Battles won: Red army 0, Blue army 1" in text


def test_a_side_has_what_it_knew_until_the_campaign_is_over_and_then_the_true_map(told):
    running = told(STORY, "red")
    assert "| Ford | Blue army ×1 (this turn) |" in running
    assert not any(secret in running + told("", "table") for secret in ("Lancers", "Marsh"))
    told("victory blue", "red")
    for viewer in ("red", "table"):
        assert "| Marsh | Blue army: Lancers |" in told("", viewer)
    assert "## Blue army" not in told("", "red")  # its accounts stay its own


def test_only_turns_that_changed_something_have_a_picture(told):
    page = told(STORY, "gm", "html")
    assert [n for n in range(1, 5) if f"<figcaption>Turn {n}<" in page] == [1, 2, 3, 4]
    assert "<figcaption>Turn 5<" not in told("end-turn; end-turn", "gm", "html")


def test_a_long_campaign_keeps_its_first_and_last_pictures(told, monkeypatch):
    monkeypatch.setattr(maps, "MOST_AREAS", 40)
    there_and_back = "march militia wood; end-turn; march militia west; end-turn;" * 6
    page = told(there_and_back, "gm", "html")
    assert page.count("<figcaption>Turn ") <= 5
    assert all(f"<figcaption>Turn {n}<" in page for n in (1, 13))


def test_a_march_that_the_end_overtook_is_not_drawn():
    game = Front("march guards mill")
    assert picture(game.view("gm")).marches
    assert not picture(game("concede blue").view("gm")).marches
