"""Whole games, word for word. `make golden` writes them again: read the diff before committing."""

import pytest

from tests.golden import offers
from tests.golden.transcript import SCRIPTS, transcript


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_the_oled_and_the_pages_say_what_they_said(script):
    assert transcript(script).splitlines() == script.with_suffix(".txt").read_text().splitlines()


def test_the_offers_and_the_news_are_what_they_were():
    assert offers.transcript().splitlines() == offers.FILE.read_text().splitlines()
