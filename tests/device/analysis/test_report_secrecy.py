"""T5, C5: whatever Blue does in secret, Red's report is the same, byte for byte."""

from contextlib import closing, suppress
from random import Random

import pytest

from quartermaster.device.analysis.report import report
from quartermaster.device.game import chronicle
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules import views
from quartermaster.rules.refusal import Refusal
from quartermaster.rules.scenario import GM, TABLE
from quartermaster.rules.undo import Action
from tests.device.analysis.tables import begin, campaign

SEEDS = range(12)
UNITS = {"red": "guards", "blue": "marines"}


def act(game, random, side, undo):
    """One of a side's secret actions, or the GM's record of one; it may be taken back at once."""
    orders = [
        cmd.Request(side, random.randint(5, 9)),
        cmd.Withdraw(side),
        cmd.Orders(side, random.choice(["Dig in", "Attack"])),
        cmd.Depot(side, random.choice(["Mill", "Quay"]), random.randint(-3, 9)),
    ]
    records = [
        cmd.SetMorale(UNITS[side], random.randint(0, 10)),
        cmd.Isolate(UNITS[side], random.random() < 0.7),
        cmd.Destroy(f"{side}+1"),
        cmd.Arrive(side, "Reserve", upkeep=random.randint(0, 20)),
        cmd.BringBack(f"{side}+1"),
        cmd.SetUpkeep(UNITS[side], random.randint(0, 9)),
        cmd.SetPlace(UNITS[side], random.choice(["Mill", "Quay"])),
        cmd.Tell(side, random.choice(["Rain", "Fog"])),
        cmd.AddPoints(side, random.randint(-5, 5)),
        cmd.SetProduction(side, random.randint(0, 9)),
    ]
    command = random.choice(orders * 2 + records)
    by = GM if game.scenario.gm and command in records else side
    with suppress(Refusal):
        game.do(command, by)
        if undo:
            game.undo(by)


def go_on(game, whole_turn):
    if game.scenario.gm:
        game.do(cmd.EndTurn() if whole_turn else cmd.NextPhase())
    for side in () if game.scenario.gm else UNITS:
        game.do(cmd.Ready(side, "turn" if whole_turn else "phase"), side)


def reports(folder, seed, blues_seed):
    """After each round until a truce begins: what Red and the table may read, and the GM."""
    shared, blues = Random(seed), Random(f"{seed} {blues_seed}")
    game = begin(folder, campaign(gm=seed % 3 > 0))
    with closing(game.journal):
        for _ in range(6):
            for _ in range(2):
                act(game, shared, "red", undo=shared.random() < 0.2)
                for _ in range(blues.randint(0, 2)):
                    act(game, blues, "blue", undo=blues.random() < 0.3)
            for general, random in (("red", shared), ("blue", blues)):
                with suppress(Refusal):
                    if random.random() < 0.3:  # from under the other's later actions
                        game.undo(general)
            go_on(game, whole_turn=shared.random() < 0.6)
            if game.view(TABLE).truce:
                return
            formats = [("red", "html"), ("red", "markdown"), (TABLE, "html")]
            yield [report(game.journal, *how) for how in formats], report(game.journal, GM)


def pairs(folder, seed):
    return zip(reports(folder / "a", seed, 1), reports(folder / "b", seed, 2), strict=False)


def test_blues_secrets_change_nothing_in_reds_report(tmp_path):
    differed = 0
    for seed in SEEDS:
        for (red, gm), (other_red, other_gm) in pairs(tmp_path, seed):
            assert red == other_red, f"seed {seed}"
            differed += gm != other_gm
    assert differed > 3 * len(SEEDS)


def only_blanked(state, action, viewer):
    return views.disclosed(state, action, viewer) or Action(action.by, cmd.Withdraw("red"), ())


def also_why_no_truce(campaign, event, viewer, honest=views._known_to):
    return isinstance(event, ev.TruceBlocked) or honest(campaign, event, viewer)


LEAKS = {
    "that Blue did something": (chronicle, "disclosed", only_blanked),
    "why no truce began": (views, "_known_to", also_why_no_truce),
}


@pytest.mark.parametrize("leak", LEAKS.values(), ids=LEAKS)
def test_a_planted_leak_is_caught(tmp_path, monkeypatch, leak):
    monkeypatch.setattr(*leak)
    assert any(one[0] != other[0] for seed in SEEDS for one, other in pairs(tmp_path, seed))
