"""An evening's play on the store: python -m tests.power_cut.evening DATA STEPS [SYNCHRONOUS]

After each step it prints the step's name and a digest of all that it holds in memory.
"""

import hashlib
import random
import sqlite3
import sys
from itertools import islice
from pathlib import Path

import msgspec

from quartermaster.device.files import scenarios
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.store import portable
from quartermaster.device.store.settings import SettingsStore
from quartermaster.rules import commands
from quartermaster.rules.refusal import Refusal
from quartermaster.rules.scenario import GM

CAMPAIGN = b"""
kind = "campaign"
sides = [{id = "north", production = 5}, {id = "south", production = 4}]
units = [{id = "guards", side = "north", upkeep = 3, morale = 8}]
"""


def digest(settings, games, exports):
    held = settings, [(game.number, game.view(GM), game.cards) for game in games], exports
    return hashlib.sha256(repr(msgspec.to_builtins(held, order="sorted")).encode()).hexdigest()


def digest_on_disk(data):
    saved = SavedGames(data)
    games = [saved.open(number) for number in sorted(saved.numbers())]
    return digest(SettingsStore(data).now, games, [*map(portable.read, saved.exported())])


class Evening:
    def __init__(self, data):
        self.saved, self.settings = SavedGames(data), SettingsStore(data)
        self.games, self.exports = [], []
        self.dice = random.Random(1)

    def steps(self):
        battle = scenarios.load(scenarios.locate("demo"))
        yield from self._new_game(battle)
        for number, card in enumerate(list(battle.cards)[:4]):
            yield self._did("enrol", self.games[0].enrol(card, f"0400000{number}"))
        yield self._did("settings", self.settings.change(language="fr"))
        moves = [commands.Move(), commands.Fire(), commands.TakeTest(), commands.Drive()] * 3
        moves += [commands.EndTurn(), *map(commands.Draw, battle.cards)]
        yield from self._play(self.games[0], moves, 50)
        yield self._did("close", self.games[0].journal.close())

        yield from self._new_game(scenarios.parse(CAMPAIGN, "campaign.toml"))
        campaign = self.games[1]
        yield self._did("seal", campaign.seal())
        yield self._did("enrol", campaign.enrol("north", "04AABBCC", agreed=True))
        orders = [commands.NextPhase(), commands.Request("north", 8), commands.EndTurn()]
        yield from self._play(campaign, orders, 12)
        self.exports.append([record for _, record in campaign.journal.read()])
        yield self._did("export", path := self.saved.export(campaign.number))
        yield self._did("import", self.games.append(self.saved.open(self.saved.import_(path))))

        yield self._did("settings", self.settings.change(game=1))
        yield from self._play(self.games[0], moves, 20)

    def _new_game(self, scenario):
        yield self._did("new", self.games.append(self.saved.open(self.saved.start(scenario))))
        yield self._did("settings", self.settings.change(game=self.games[-1].number))

    def _play(self, game, moves, count):
        for number in range(1, count + 1):
            if number % 5 == 0:
                yield self._did("undo", game.undo())
                continue
            for move in self.dice.sample(moves, len(moves)):
                try:
                    yield self._did("action", game.do(move))
                    break
                except Refusal:
                    continue

    def _did(self, name, _result):
        return f"{name} {digest(self.settings.now, self.games, self.exports)}"


def tune_sqlite(synchronous):
    """Start the log over every few commits, as a long game does; and weaken it if asked."""

    class Tuned(sqlite3.Connection):
        def execute(self, sql, *parameters):
            if sql == "PRAGMA synchronous = FULL":
                super().execute("PRAGMA wal_autocheckpoint = 12")
                sql = f"PRAGMA synchronous = {synchronous}"
            return super().execute(sql, *parameters)

    connect = sqlite3.connect
    sqlite3.connect = lambda *arguments, **options: connect(*arguments, **options, factory=Tuned)


if __name__ == "__main__":
    data, steps, synchronous = [*sys.argv[1:], "FULL"][:3]
    tune_sqlite(synchronous)
    for line in islice(Evening(Path(data)).steps(), int(steps)):
        print(line, flush=True)
