import pytest

from quartermaster.device.game.saved_games import SavedGames
from quartermaster.rules.refusal import Refusal
from tests.scenarios import campaign


@pytest.fixture
def saved(tmp_path):
    return SavedGames(tmp_path)


@pytest.fixture
def sealed(saved):
    game = saved.open(saved.start(campaign()))
    game.enrol("red", "04000001")
    game.seal()
    return game


def test_c5_a_sealed_campaign_takes_no_card_without_consent(saved, sealed):
    with pytest.raises(Refusal) as refused:
        sealed.enrol("red", "04000002")
    assert refused.value.rule == "C5"
    assert saved.open(sealed.number).cards.tags == {"red": "04000001"}


def test_c5_an_agreed_card_ends_the_old_card_and_its_link(saved, sealed):
    link = sealed.token("red")
    sealed.enrol("red", "04000002", agreed=True)
    reopened = saved.open(sealed.number)
    assert reopened.cards.owners == {"04000002": "red"}
    assert reopened.token("red") != link
