"""Whole games, played by pressing whatever the pages offer."""

import random
import re
from collections import Counter
from contextlib import closing
from functools import partial
from html import unescape

import msgspec
import pytest
from msgspec.structs import replace

from quartermaster.device.daemon.box import Box
from quartermaster.device.files import scenarios
from quartermaster.device.html import h
from quartermaster.device.present.model import Given
from quartermaster.device.web.page_data import PageData
from quartermaster.device.web.pages import battle, campaign, later
from quartermaster.rules import commands as cmd
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.views import BattleView
from tests.device.web.site import unfold

GAMES = [
    ("sicily", {}),
    ("sicily", {"gm": False}),
    ("platoon", {}),
    ("pocket", {}),
    ("demo", {}),
    ("demo", {"dice": "own", "deck": "box"}),
    ("demo", {"deck": "none"}),
    ("bridgehead", {}),
    ("campaign", {}),
    ("campaign", {"gm": False}),
]


def offered(game, seat):
    view = game.view(seat)
    kind = battle if isinstance(view, BattleView) else campaign
    draw = partial(
        kind.page, view, PageData(view, game.cards.notices(seat), game.unseen.of(seat), ())
    )
    page = unfold(draw(), partial(later.contents, draw))
    ids = re.findall(r' id="([^"]*)"', page)
    assert [id_ for id_, uses in Counter(ids).items() if uses > 1] == []
    buttons = re.findall(r'<button[^>]* data-command="([^"]*)"', page)
    return [msgspec.json.decode(unescape(b), type=Given) for b in buttons]


@pytest.mark.parametrize(("name", "changes"), GAMES)
def test_every_button_is_accepted_and_the_table_has_none(tmp_path, name, changes):
    luck = random.Random(1)
    with closing(Box(tmp_path)) as box:
        box.start(replace(scenarios.load(scenarios.locate(name)), **changes))
        pressed = set()
        for _ in range(120):
            assert offered(box.game, "table") == []
            seat = luck.choice(box.game.seats)
            commands = [
                c
                for c in offered(box.game, seat)
                if not isinstance(c, cmd.EndGame | cmd.AgreeEnd | cmd.Concede)
            ]
            if commands:
                kind = luck.choice(sorted({type(c) for c in commands}, key=str))
                command = luck.choice([c for c in commands if type(c) is kind])
                try:
                    box.perform(box.game, command, seat)
                except Refusal as refusal:  # C7: the page says why
                    assert refusal.reason is Reason.UNDO_OVERTAKEN
                pressed.add(kind)
        assert len(pressed) >= 4


def test_text_stays_text():
    made = h("p.note", "<b>&", [h("i", "x"), None], title='"><', hidden=False)
    assert made == '<p class="note" title="&quot;&gt;&lt;">&lt;b&gt;&amp;<i>x</i></p>'
