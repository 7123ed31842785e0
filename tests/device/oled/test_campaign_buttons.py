"""A button keeps its meaning, and a menu's rows their places."""

import pytest

from quartermaster.device.game.cards import Cards
from quartermaster.device.oled.campaign import entries, marker, private
from quartermaster.device.oled.pages import Fork
from quartermaster.device.present.campaign import marker as marker_offers
from quartermaster.device.present.campaign import offers, units
from quartermaster.device.present.model import Offer
from tests.device.oled import gallery
from tests.rules.play import Play
from tests.scenarios import campaign, front, war

SOURCES = [
    (units, "items"),
    (offers, "points"),
    (marker_offers, "moves"),
    (marker_offers, "readiness"),
]


def meanings(start, context, path=()):
    """What each run of buttons does, through the forks."""
    page = start(context)
    for button, choice in page.keys.items() if isinstance(page, Fork) else ():
        yield (*path, button), (choice.label, choice.do)
        if choice.open and not choice.do:
            yield from meanings(choice.open, context, (*path, button))


def every_meaning():
    found = {}
    for seat, start in (("gm", entries.first_step), ("red", marker.for_general)):
        context = gallery.seated(seat, Play(campaign(gm=seat == "gm")).state, [], None, Cards())
        found |= meanings(start, context, (seat,))
    return found


@pytest.mark.parametrize(("module", "name"), SOURCES, ids=[name for _module, name in SOURCES])
def test_removing_or_reordering_an_offer_changes_the_meaning_of_no_button(
    monkeypatch, module, name
):
    honest, usual, ids = getattr(module, name), every_meaning(), set()

    def turned_round(*arguments):
        ids.update(item.id for item in honest(*arguments) if isinstance(item, Offer))
        return honest(*arguments)[::-1]

    monkeypatch.setattr(module, name, turned_round)
    assert every_meaning() == usual
    fewer = []
    for id_ in sorted(ids):

        def without(*arguments, id_=id_):
            return [item for item in honest(*arguments) if getattr(item, "id", "") != id_]

        monkeypatch.setattr(module, name, without)
        left = every_meaning()
        assert left.items() <= usual.items(), id_
        fewer.append(len(left) < len(usual))
    assert any(fewer)


@pytest.mark.parametrize("gm", [True, False])
def test_the_menus_have_the_same_rows_whatever_the_games_state(gm):
    games = [(campaign(gm=gm), gallery.CAMPAIGN_SCRIPT), (war(gm=gm), gallery.WAR_SCRIPTS[gm])]
    for scenario, script in [*games, (front(gm=gm), gallery.MAP_SCRIPTS[gm])]:
        for seat in scenario.seats:
            places = set()
            for state, steps, undone in gallery.moments(scenario, script):
                rows = private.home(gallery.seated(seat, state, steps, undone, Cards())).choices
                labels = [row.label.partition(":")[0] for row in rows]
                if not state.over:
                    places.add(tuple(map(labels.index, ("Battles", "Concede…", "News…", "Close"))))
            assert len(places) == 1
