"""Writes the newest format's sample, with every kind of row and event: only until its release."""

import json
import shutil
from contextlib import closing
from datetime import date
from pathlib import Path
from unittest.mock import patch

from quartermaster.device.game import deck
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.present.kinds import summary
from quartermaster.device.store.records import FORMAT
from quartermaster.device.store.settings import SettingsStore
from quartermaster.rules.dice import RollKey
from tests.rules.play import command
from tests.scenarios import CARD_GAME, battle, campaign, front

DECK = {"card:1": "04c1", "card:7": "04c7", "no-fuel": "04cf"}
BATTLE = """
    short blue yes; deploy truck on; draw no-ammo; shortage ammo off; draw no-ammo; end-turn
    draw no-fuel; draw tank; dice 6; move; draw car; dice 9; move; leave; dice 4 4; fire foot
    end-turn; draw truck; reach tank; draw car; dice 10; test; move; end-turn
    draw truck; dice 9; test; use-dice own; own double gun; end-turn
    draw truck; destroy van; correct van destroyed no; correct foot fuel no; shortage fuel off
    draw tank; destroy tank; correct tank destroyed no; react; dice 2 2; react; name-shot car
    join red Levy; join-supply blue Mule; rename red+1 Home Guard; correct red+1 morale 4
    last-turn 5; end-turn; last-turn none; destroy gun; undo; end-game
"""
CAMPAIGN = """
    depot red Mill 4; points blue -3; production red 7; morale guards 3; arrive blue Levy 1 5
    destroy militia; isolate lancers; request red 5; request blue 6; next-phase; end-turn
    relieve lancers; ready red turn; ready blue turn; run-truce; request red 8; withdraw red; undo
    upkeep guards 3; place guards The ford; destroy guards; bring-back guards
    tell red Hold it; agree-end red red; play-on blue
    next-phase; next-phase; next-phase; battle Hill guards lancers; call-off Hill
    commit red Ford guards; commit blue Ford lancers blue+1
"""
SETTLEMENT = """
    losses Ford blue+1; cost Ford red 2; morale-after Ford guards 5
    agree red Ford settle; agree blue Ford settle; battle Bridge guards lancers
"""
THE_CARD_GAME = """
    draw hidden-blue; call gun; reveal gun; dice 9 9; hits foot 2; draw foot/2; dice 1; rally
    correct dump loads 3; capture dump red; end-turn; draw paras; dice 2; test; end-turn
    victory blue
"""
ON_A_MAP = """
    march guards mill ford; march lancers town ford; agree-end red red
    next-phase; next-phase; next-phase; losses ford tank; winner ford blue; settle ford; end-turn
    rebuild tank; march guards west wood; march militia wood; end-turn
    march lancers mill west; end-turn; concede red
"""


def play(game, script):
    for line in filter(str.strip, script.replace("\n", ";").split(";")):
        match line.split():
            case ["dice", *faces]:
                game.dice.forced = tuple(map(int, faces))
            case ["undo"]:
                game.undo()
            case _:
                game.do(command(line))


def a_battle(game):
    game.enrol("tank", "04a1")
    play(game, BATTLE)


def a_campaign(game):
    game.enrol("red", "04b1")
    play(game, CAMPAIGN)
    play(game.battle("Ford"), "draw guards; destroy lancers; undo; end-game")
    play(game, SETTLEMENT)
    game.put_on_box("Bridge")
    game.revoke("red")
    game.unseal()
    game.enrol("red", "04b2", agreed=True)
    game.revoke("red", by_phone=True)
    game.look("blue")


def a_numbered_battle(game):
    play(game, "draw car; join red Levy; end-turn; end-game")


def expected(game):
    return {
        "state": summary(game.view("gm")),
        "tags": game.cards.tags,
        "link": game.token("red"),
        "shot": game.dice.roll(RollKey(9, "tank", "shot", 1), 2),
    }


@patch("quartermaster.device.game.calendar.today", lambda: date(2026, 12, 25))
def make(folder):
    saved, games = SavedGames(folder), {}
    for scenario, story in (
        (battle(supply={"card": "always"}), a_battle),
        (campaign(gm=False), a_campaign),
        (deck.numbered(battle(name="Numbered")), a_numbered_battle),
        (battle(**CARD_GAME, name="Cards", last_turn=2), lambda game: play(game, THE_CARD_GAME)),
        (front(gm=False), lambda game: play(game, ON_A_MAP)),
    ):
        with patch("secrets.token_bytes", return_value=scenario.name.encode().ljust(32)):
            game = saved.open(saved.start(scenario))
        with closing(game.journal):
            story(game)
        games[game.number] = expected(game)
    saved.export(1)
    with closing(SettingsStore(folder)) as settings:
        settings.change(game=2, language="es", deck=DECK)
    saved.archive(3)
    (folder / "expected.json").write_text(json.dumps(games, indent=1) + "\n")


if __name__ == "__main__":
    sample = Path(__file__).with_name(f"format-{FORMAT}")
    shutil.rmtree(sample, ignore_errors=True)
    make(sample)
