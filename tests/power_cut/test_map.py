"""M3, M7: the end of the movement phase, with all that it opens, happens once or not at all."""

import json
import sys

from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.present.kinds import summary
from tests.power_cut.test_power_cut import answers, card, outcomes  # noqa: F401 (a fixture)
from tests.power_cut.trace import traced
from tests.shared import needs_tool

pytestmark = needs_tool("strace")


def test_a_cut_leaves_the_phase_ended_with_all_its_battles_or_not_ended(card):  # noqa: F811
    found = set()

    def shown(data):
        saved = SavedGames(data)
        if not saved.numbers():
            return None
        state = summary(saved.open().view("gm"))
        found.add((state["phase"], state["units"]["panzer"]["place"], *state["battles"]))
        return state

    script = ["state", "march panzer syracuse", "march armored-2 licata enna", *["next-phase"] * 3]
    sim = [sys.executable, "-m", "quartermaster.device.cli", "sim", "sicily", "--json"]
    calls = traced([*sim, "--data", card / "data"], card, "\n".join(script))
    states = [json.loads(answer)["state"] for answer in answers(calls)]
    assert [*filter(None, outcomes(calls, card, states, shown))] == []
    before = {(phase, "catania") for phase in ("production", "reconnaissance", "movement")}
    assert found == {*before, ("combat", "syracuse", "enna", "syracuse")}
