"""Whole games, word for word. `make golden` writes them again: read the diff before committing."""

import pytest

from tests.golden import campaign_offers, offers
from tests.golden.transcript import SCRIPTS, transcript


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_the_oled_and_the_pages_say_what_they_said(script):
    assert transcript(script).splitlines() == script.with_suffix(".txt").read_text().splitlines()


@pytest.mark.parametrize("listing", [offers, campaign_offers], ids=["battle", "campaign"])
def test_the_offers_and_the_news_are_what_they_were(listing):
    assert listing.transcript().splitlines() == listing.FILE.read_text().splitlines()
