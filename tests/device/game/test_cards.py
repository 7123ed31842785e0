import pytest

from quartermaster.device.game.shelf import Shelf
from quartermaster.rules.refusal import Refusal
from tests.scenarios import campaign


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path)


@pytest.fixture
def sealed(shelf):
    game = shelf.open(shelf.start(campaign()))
    game.enrol("red", "04000001")
    game.seal()
    return game


def test_c5_a_sealed_campaign_takes_no_card_without_consent(shelf, sealed):
    with pytest.raises(Refusal) as refused:
        sealed.enrol("red", "04000002")
    assert refused.value.rule == "C5"
    assert shelf.open(sealed.number).cards.tags == {"red": "04000001"}


def test_c5_an_agreed_card_ends_the_old_card_and_its_link(shelf, sealed):
    link = sealed.token("red")
    sealed.enrol("red", "04000002", agreed=True)
    reopened = shelf.open(sealed.number)
    assert reopened.cards.owners == {"04000002": "red"}
    assert reopened.token("red") != link
