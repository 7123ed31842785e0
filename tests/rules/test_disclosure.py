"""C5, T5, L6: who learns of what a campaign's actions come to."""

import pytest

from quartermaster.rules import commands as cmd
from quartermaster.rules.undo import Action
from quartermaster.rules.views import disclosed
from tests.rules.test_campaign_battles import THREE, War

ALL, BOTH, RED, NOBODY = "red blue green table", "red blue", "red", ""
FORD = "next-phase; battle Ford guards lancers;"
ENTERED = FORD + "losses Ford tank; cost Ford red 1;"
ASKED = "request red 5; request blue 5; request green 5;"

# The last line of each makes an event of that kind about red. Who learns of it without a GM?
LEARN = [
    ("depot red Mill 1", "Stocked", RED),
    ("points red 1", "PointsAdded", RED),
    ("production red 1", "ProductionSet", RED),
    ("morale guards 1", "MoraleSet", RED),
    ("isolate guards", "IsolationSet", RED),
    ("destroy guards", "Destroyed", RED),
    ("arrive red Levy 1 1", "Arrived", RED),
    ("upkeep guards 1", "UpkeepSet", RED),
    ("place guards Ford", "PlaceSet", RED),
    ("destroy guards; bring-back guards", "BroughtBack", RED),
    ("orders red Attack", "Written", RED),
    ("agree-end red red", "EndAgreed", "red blue green"),
    ("play-on red", "EndDeclined", "red blue green"),
    ("agree-end red red; end-turn", "EndLapsed", "red blue green"),
    ("concede red", "Conceded", ALL),
    ("request red 5", "Requested", RED),
    ("ready red turn", "Readied", RED),
    ("next-phase", "PhaseBegan", ALL),
    ("end-turn", "UpkeepPaid", RED),
    ("end-turn", "TurnEnded", ALL),
    ("end-turn", "TurnBegan", ALL),
    ("end-turn", "Produced", RED),
    ("isolate guards;" + ASKED + "end-turn", "TruceBlocked", NOBODY),
    (ASKED + "end-turn", "TruceBegan", ALL),
    (ASKED + "end-turn", "RequestUsed", RED),
    (ASKED + "end-turn; run-truce", "TruceEnded", ALL),
    (ASKED + "end-turn; run-truce", "Rested", RED),
    ("end-game", "GameEnded", ALL),
    (FORD, "BattleCalled", ALL),
    (FORD, "Committed", RED),
    (FORD, "BattleOpened", ALL),
    (FORD + "losses Ford tank", "LossesEntered", BOTH),
    (FORD + "cost Ford red 1", "CostEntered", BOTH),
    (FORD + "winner Ford red", "WinnerEntered", BOTH),
    (FORD + "morale-after Ford guards 1", "MoraleEntered", RED),
    (FORD + "call-off Ford", "CalledOff", ALL),
    (ENTERED + "agree red Ford settle", "Agreed", RED),
    (ENTERED + "settle Ford", "Settled", ALL),
    (ENTERED + "settle Ford", "TroopsLost", RED),
    (ENTERED + "settle Ford", "DeliveriesPaid", RED),
]


def learners(script, kind, gm):
    game = War(script, gm=gm, **THREE)
    action = game.steps[-1].action
    event = next(event for event in action.events if type(event).__name__ == kind)
    told = {viewer: disclosed(game.state, action, viewer) for viewer in ALL.split()}
    return " ".join(viewer for viewer, known in told.items() if known and event in known.events)


@pytest.mark.parametrize(("script", "kind", "who"), LEARN, ids=[row[1] for row in LEARN])
def test_who_learns_of_it(script, kind, who):
    assert learners(script, kind, gm=False) == who


@pytest.mark.parametrize("row", [row for row in LEARN if "Entered" in row[1]], ids=lambda r: r[1])
def test_a_gms_draft_of_a_result_is_their_own(row):
    assert learners(*row[:2], gm=True) == NOBODY


def test_the_result_that_closed_a_battle_is_not_told_with_its_command():
    game = War(ENTERED + "agree red Ford settle", gm=False, **THREE)
    shown = game.view("blue").battles["Ford"].result
    events = game("agree blue Ford settle").steps[-1].action.events
    action = Action("blue", cmd.Agree("blue", "Ford", result=shown), events)
    assert disclosed(game.state, action, "green").command == cmd.Agree("blue", "Ford")
