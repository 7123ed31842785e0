"""All that a campaign's sheet offers in the gallery's games, as each move changes it."""

from pathlib import Path

from quartermaster.device.game.cards import Cards
from quartermaster.device.present.campaign import bulletin
from quartermaster.device.present.campaign.sheet import Sheet
from quartermaster.rules import views
from tests.device.oled import gallery
from tests.golden.offers import _played, _rows, _said
from tests.scenarios import campaign, front, war

FILE = Path(__file__).with_name("campaign-offers.txt")


def transcript():
    return "".join(f"{row}\n" for game in _games() for row in _played(*game, _given))


def _games():
    for gm in (True, False):
        yield campaign(gm=gm), gallery.CAMPAIGN_SCRIPT
        yield war(gm=gm), gallery.WAR_SCRIPTS[gm]
        yield from ((campaign(gm=gm, last_turn=4), script) for script in gallery.ENDINGS[gm])
    yield front(gm=False), gallery.MAP_SCRIPTS[False]


def _given(state, steps, undone):
    context, notices = gallery.seated("red", state, steps, undone, Cards()), Cards().notices("red")
    yield f"changed {Sheet(context.view, notices, context.unseen).changes}"
    if undone:
        return
    sheet = Sheet(views.view(state, "gm" if state.scenario.gm else "red", steps), notices, ())
    yield _said(sheet.now)
    yield f"bulletin {bulletin.bulletin(state.turn, sheet.view)!r}"
    yield from _rows("marker", [*sheet.moves, *sheet.take_back])
    yield from _rows("menu", [row for row in sheet.menu if row.id != "side-blue"])
