"""kill -9 proves nothing about a power cut, since the kernel still writes what it was given."""

import json
import sys
from contextlib import closing
from pathlib import Path

import pytest

from quartermaster.device.errors import UserError
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.present.kinds import summary
from tests.device.table import scenario_file
from tests.power_cut.cuts import check_model, cuts, put
from tests.power_cut.evening import digest_on_disk
from tests.power_cut.trace import traced
from tests.scenarios import WAR
from tests.shared import ROOT, needs_tool

pytestmark = needs_tool("strace")


@pytest.fixture
def card(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    (tmp_path / "card").mkdir()
    return tmp_path.resolve() / "card"


def evening(card, *options):
    program = [sys.executable, "-m", "tests.power_cut.evening", card / "data", *options]
    calls = traced(program, card)
    check_model(calls, card)
    return calls


def answers(calls):
    return [call.data.decode() for call in calls if call.name == "answer"]


def outcomes(calls, card, states, state_on_disk):
    """For each image, what is wrong with it, or None. `states` follows the answers."""
    states = [state_on_disk(card / "nothing yet"), *states]
    for number, cut in enumerate(cuts(calls)):
        put(cut.image, card)
        where = f"cut after {cut.after}, at answer {cut.answered}"
        try:
            found = state_on_disk(card / "data")
        except UserError as error:
            yield f"{where}: {error}"
            continue
        if found not in states[cut.answered : cut.answered + 2]:
            yield f"{where}: an acknowledged step is lost"
        else:
            yield None if number % 10 or takes_more(card / "data") else f"{where}: play is stuck"


def takes_more(data):
    saved = SavedGames(data)
    if not saved.numbers():
        return True
    game = saved.open()
    with closing(game.journal):
        game.revoke("gm")
    again = saved.open()
    return (again.view("gm"), again.cards) == (game.view("gm"), game.cards)


def evenings_outcomes(calls, card):
    return outcomes(calls, card, [line.split()[1] for line in answers(calls)], digest_on_disk)


def test_every_image_opens_at_the_last_acknowledged_step_or_the_next(card):
    calls = evening(card, "999")
    steps = {"new", "enrol", "settings", "action", "undo", "close", "seal", "export", "import"}
    assert {line.split()[0] for line in answers(calls)} == steps
    found = list(evenings_outcomes(calls, card))
    print(f"{len(found)} images of {len(answers(calls))} steps")
    assert [*filter(None, found)] == []
    assert len(found) >= 1000


def test_the_daemon_answers_only_once_the_change_is_safe(card):
    def shown(data):
        saved = SavedGames(data)
        return summary(saved.open().view("gm")) if saved.numbers() else None

    script = ["state", "tap panzers", "fire", "end-turn", "dice 9", "tap no-fuel", "tap crusaders"]
    script += ["press roll", "undo", "destroy gurkhas", "end-turn", "undo"]
    sim = [sys.executable, "-m", "quartermaster.device.cli", "sim", "demo", "--json"]
    calls = traced([*sim, "--data", card / "data"], card, "\n".join(script))
    check_model(calls, card)
    states = [json.loads(answer)["state"] for answer in answers(calls)]
    assert len(states) == len(script)
    assert len({json.dumps(state) for state in states}) >= 8
    found = list(outcomes(calls, card, states, shown))
    print(f"{len(found)} images of {len(states)} lines")
    assert [*filter(None, found)] == []


def test_a_campaigns_battle_is_open_or_settled_once_and_never_both_or_neither(card, tmp_path):
    found = set()

    def shown(data):
        saved = SavedGames(data)
        if not saved.numbers():
            return None
        game = saved.open()
        state = summary(game.view("gm"))
        troops, points = state["units"]["lancers"]["troops"], state["sides"]["blue"]["points"]
        found.add((*state["battles"], len(troops), points))
        return summary(game.on_box.view("gm"))

    script = ["state", "next-phase", "battle Ford guards lancers", "destroy car", "end-game"]
    script += ["campaign", "cost Ford blue 5", "settle Ford", "undo", "settle Ford"]
    sim = [sys.executable, "-m", "quartermaster.device.cli", "sim", scenario_file(tmp_path, WAR)]
    calls = traced([*sim, "--json", "--data", card / "data"], card, "\n".join(script))
    states = [json.loads(answer)["state"] for answer in answers(calls)]
    # Opening it and putting it on the box are two rows, so a cut between them leaves it open.
    opened = states[1] | {"battles": {"Ford": {"units": ["guards", "lancers"], "over": False}}}
    wrong = outcomes(calls, card, states, lambda d: states[2] if (s := shown(d)) == opened else s)
    assert [*filter(None, wrong)] == []
    assert found == {(2, 29), ("Ford", 2, 29), (1, 24)}


@pytest.mark.parametrize("synchronous", ["NORMAL", "OFF"])
def test_a_weaker_sqlite_would_be_caught(card, synchronous):
    assert any(evenings_outcomes(evening(card, "12", synchronous), card))


@pytest.mark.parametrize("unsynced", [".", "data", "data/games", "data/games/*.draft"])
def test_a_forgotten_sync_would_be_caught(card, unsynced):
    def forgotten(call):
        return call.name.endswith("sync") and Path("/", call.paths[0]).match(f"/{unsynced}")

    calls = [call for call in evening(card, "3") if not forgotten(call)]
    assert any(evenings_outcomes(calls, card))
