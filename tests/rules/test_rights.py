"""Who may give each command. A command that has no row here fails."""

from typing import get_args

import pytest

from quartermaster.rules import commands as cmd
from quartermaster.rules.dice import NoDice
from quartermaster.rules.game import decide
from quartermaster.rules.refusal import Reason, Refusal
from tests.rules.play import Play, command
from tests.scenarios import battle, campaign, front, war

SEATS = ("gm", "red", "blue", "table", "stranger")
NOBODY, GM, RED, ALL = (), ("gm",), ("gm", "red"), ("gm", "red", "blue")

# Red's tank is the active unit.
IN_A_BATTLE = {
    "end-turn": ALL,
    "draw-next": ALL,
    "draw no-ammo": ALL,
    "use-dice own": ALL,
    "draw foot": RED,
    "move": RED,
    "leave": RED,
    "test": RED,
    "fire": RED,
    "fire foot": RED,
    "reach foot": RED,
    "drive": RED,
    "deploy truck on": RED,
    "destroy foot": RED,
    "correct foot fuel no": RED,
    "call foot": RED,
    "reveal foot": RED,
    "hits foot 1": RED,
    "rally": RED,
    "capture truck blue": ALL,
    "react": ALL,
    "name-shot": ALL,
    "name-shot foot": RED,
    "join red Militia": RED,
    "rename foot Guards": RED,
    "rename red Reds": RED,
    "last-turn 9": GM,
    "shortage fuel on": GM,
    "short red no": GM,
    "end-game": GM,
    "victory red": GM,
}

# With a GM, and without one. There the GM's rights are a script's: no person has them.
IN_A_CAMPAIGN = {
    "request red 5": (RED, RED),
    "withdraw red": (RED, RED),
    "depot red Mill 1": (RED, RED),
    "points red 1": (GM, RED),
    "production red 1": (GM, RED),
    "morale guards 5": (GM, RED),
    "isolate guards": (GM, RED),
    "destroy guards": (GM, RED),
    "arrive red Levy 1 9": (GM, RED),
    "upkeep guards 1": (GM, RED),
    "place guards Ford": (GM, RED),
    "bring-back guards": (GM, RED),
    "orders red Attack": (RED, GM),
    "tell red Wait": (GM, GM),
    "victory red": (GM, ALL),  # from a general it is only their word
    "end-game": (GM, ALL),
    "agree-end red blue": (NOBODY, RED),
    "play-on red": (NOBODY, RED),
    "concede red": (RED, RED),
    "march guards": (RED, RED),
    "rebuild tank": (RED, RED),
    "next-phase": (GM, GM),
    "end-turn": (GM, GM),
    "run-truce": (GM, GM),
    "ready red turn": (NOBODY, RED),
    "battle Hill militia hussars": (GM, GM),
    "commit red Hill militia": (NOBODY, RED),
    "losses Ford tank": (GM, ALL),
    "cost Ford red 1": (GM, ALL),
    "winner Ford red": (GM, ALL),
    "morale-after Ford guards 3": (GM, RED),
    "settle Ford": (GM, GM),
    "call-off Ford": (GM, GM),
    "agree red Ford settle": (NOBODY, RED),
}


def refusal(state, line, by):
    try:
        decide(state, command(line), NoDice(), by)
    except Refusal as refused:
        return refused.reason
    return None


def who_may(state, line):
    return tuple(by for by in SEATS if refusal(state, line, by) != Reason.NOT_YOURS)


def kinds(lines):
    return {type(command(line)) for line in lines}


def test_every_command_has_a_row():
    assert kinds(IN_A_BATTLE) == set(get_args(cmd.BattleCommand))
    assert kinds(IN_A_CAMPAIGN) == set(get_args(cmd.CampaignCommand))
    assert set(get_args(cmd.Command)) == set(cmd._Command.__subclasses__())


@pytest.mark.parametrize("line", IN_A_BATTLE)
def test_who_may_in_a_battle(line):
    assert who_may(Play(battle(), "draw tank").state, line) == IN_A_BATTLE[line]


@pytest.mark.parametrize("line", IN_A_CAMPAIGN)
def test_who_may_in_a_campaign(line):
    verb = line.split()[0]
    early = verb in ("depot", "march", "rebuild")
    script = "" if early else "next-phase; battle Ford guards lancers"
    scenario = front if verb == "march" else war
    states = (Play(scenario(gm=gm), script).state for gm in (True, False))
    assert tuple(who_may(state, line) for state in states) == IN_A_CAMPAIGN[line]


@pytest.mark.parametrize(
    ("scenario", "own", "foreign"),
    [(battle(), IN_A_BATTLE, IN_A_CAMPAIGN), (campaign(), IN_A_CAMPAIGN, IN_A_BATTLE)],
)
def test_nobody_gives_the_other_games_commands(scenario, own, foreign):
    lines = [line for line in foreign if type(command(line)) not in kinds(own)]
    state = Play(scenario).state
    assert {refusal(state, line, by) for line in lines for by in SEATS} == {Reason.WRONG_KIND}
