"""The rules alone, played in a script's words."""

import pytest

from quartermaster.device.sim import verbs
from quartermaster.rules import game, undo, views
from quartermaster.rules.refusal import Refusal
from quartermaster.rules.scenario import GM


class LoadedDice:
    def __init__(self):
        self.faces = []
        self.rolled = []
        self.keys = []

    def roll(self, key, dice):
        self.keys.append(key)
        self.rolled, self.faces = self.faces[:dice], self.faces[dice:]
        assert len(self.rolled) == dice, "the test did not expect a roll"
        return tuple(self.rolled)

    def pick(self, key, cards):
        self.keys.append(key)
        return cards - 1


def command(line):
    form, values = verbs.read(line.split(), verbs.FORMS, str)
    return verbs.FORMS[form](*values)


class Play:
    def __init__(self, scenario, script=""):
        self.state = game.start(scenario)
        self.steps = []
        self.dice = LoadedDice()
        self(script)

    def __call__(self, script, by=GM):
        for line in filter(str.strip, script.split(";")):
            if line.split()[0] == "dice":
                self.dice.faces = [int(face) for face in line.split()[1:]]
                continue
            self.dice.rolled = []
            events = game.decide(self.state, command(line), self.dice, by)
            action = undo.Action(by, command(line), events)
            number = self.steps[-1].number + 1 if self.steps else 1
            self.steps.append(undo.Step(number, self.state, action))
            self.state = game.apply(self.state, events)
        return self

    def __getitem__(self, id_):
        return self.state.units[id_] if id_ in self.state.units else self.state.sides[id_]

    def refusal(self, line, by=GM):
        with pytest.raises(Refusal) as refused:
            self(line, by)
        return refused.value.rule, refused.value.reason.name

    def undo(self, by=GM):
        step = undo.choose(self.state, self.steps, by)
        self.state, self.steps = undo.without(self.steps, step.number)

    def view(self, viewer):
        return views.view(self.state, viewer, self.steps)
