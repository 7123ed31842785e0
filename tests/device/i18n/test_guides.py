"""What "A first evening" puts in quotes is what the box shows, in each language."""

import re

import pytest

from quartermaster.device.i18n.language import LANGUAGES
from tests import catalogue
from tests.shared import ROOT


def bare(text):
    return " ".join(text.split()).removesuffix("…")


def quoted(code):
    guide = ROOT / "docs" / ("playing.md" if code == "en" else f"playing.{code}.md")
    return {bare(name) for name in re.findall(r'["«]([^"»]+)["»]', guide.read_text())}


def shown(code):
    if code == "en":
        texts = [message.id for message in catalogue.source_messages()]
    else:
        texts = [message.string for message in catalogue.updated(catalogue.read(code))]
    return {bare(form) for text in texts for form in catalogue.forms(text)}


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_name_that_a_guide_quotes_is_in_its_catalogue(code):
    assert len(quoted(code)) > 20
    assert quoted(code) - shown(code) == set()
