"""Each kind of roll in words: what it asks for, what it came to, and its line in a log."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle import status
from quartermaster.device.present.names import about, card_name
from quartermaster.rules import events as ev
from quartermaster.rules.battle import morale, supply
from quartermaster.rules.battle.rolls import or_less
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import UNNAMED, RollKind


@dataclass(frozen=True, slots=True)
class Result:
    told: str  # the button for the players' own dice (X3)
    verdict: str
    then: Sequence[str]  # the few words that fit beside a die and its verdict
    log: str


@dataclass(frozen=True, slots=True)
class Wording:
    plural: str  # for counting them in a report
    prompt: Sequence[str]  # while it is owed
    button: str
    reminder: str  # that it is owed, before it is passed over
    good: Result
    bad: Result

    def result(self, good: bool) -> Result:
        return self.good if good else self.bad


def wording(kind: RollKind, battle: Battle, unit: str, events: Sequence[ev.Event] = ()) -> Wording:
    """`events` are what came of the roll, once it has been made."""
    match kind:
        case "fuel":
            return _fuel(battle, unit)
        case "test":
            if unit in battle.scenario.trucks:
                return _delivery(battle, unit, events)
            return _comeback(battle, unit)
        case "arrival":
            return _arrival(battle, unit)
        case "rally":
            return _rally(battle, unit)
        case "shot":
            return _shot(battle, unit, events)
        case "hits":
            return _hits(battle, unit, events)
    assert_never(kind)


def _fuel(battle: Battle, unit: str) -> Wording:
    return Wording(
        plural=_("fuel rolls"),
        prompt=[_("Fuel: dry on {score}+").format(score=battle.scenario.runs_out_on(unit))],
        button=_("Roll to move"),
        reminder=_("{unit} owes a fuel roll."),
        good=Result(_("Moves"), _("MOVES"), [], _("fuel roll, moves")),
        bad=Result(_("Dry"), _("OUT OF FUEL"), [_("Wait or leave")], _("fuel roll, dry")),
    )


def _test(plural: str, prompt: list[str], verdict: str, then: Sequence[str] = ()) -> Wording:
    """One that is taken again in the next turn, until it is passed."""
    return Wording(
        plural=plural,
        prompt=prompt,
        button=_("Take the test"),
        reminder=_("{unit} owes a test."),
        good=Result(_("Pass"), verdict, then, _("test passed")),
        bad=Result(_("Fail"), _("FAILED"), [_("Again next turn")], _("test failed")),
    )


def _comeback(battle: Battle, unit: str) -> Wording:
    prompt = [status.passes_on(battle, unit, "test"), _("A pass gives 1 AP")]
    return _test(_("experience tests"), prompt, _("BACK ON, 1 AP"))


def _delivery(battle: Battle, truck: str, events: Sequence[ev.Event]) -> Wording:
    deliveries = (event for event in events if isinstance(event, ev.Resupplied))
    then = [
        about(card_name(d.unit, battle.scenario), status.stocks(d.restored)) for d in deliveries
    ]
    prompt = [status.passes_on(battle, truck, "test")]
    return _test(_("experience tests"), prompt, _("DELIVERED"), then)


def _arrival(battle: Battle, unit: str) -> Wording:
    prompt = [status.passes_on(battle, unit, "arrival"), _("A pass brings it on")]
    return _test(_("arrival tests"), prompt, _("ARRIVES"), status.budget(battle, unit))


def _rally(battle: Battle, unit: str) -> Wording:
    score = or_less(morale.as_it_stands(battle, unit))[-1]
    step = [status.step_name(battle, battle.fighter(unit).step)]
    return Wording(
        plural=_("rallies"),
        prompt=[_("Rally on {score} or less").format(score=score)],
        button=_("Rally"),
        reminder=_("{unit} has not tried to rally."),
        good=Result(_("Rallies"), _("RALLIES"), step, _("rallied")),
        bad=Result(_("No rally"), _("NO RALLY"), step, _("failed to rally")),
    )


def _shot(battle: Battle, unit: str, events: Sequence[ev.Event]) -> Wording:
    verdict, then = _("DOUBLE"), []
    if ev.RanOutOfAmmo(unit) in events:
        verdict = _("OUT OF AMMO")
        then = [_("Defence only") if supply.suppliers(battle, unit) else _("For good")]
    plain, double = _("shot"), _("shot, a double")
    if unit == UNNAMED:
        plain = double = _("Reaction shot")
    return Wording(
        plural=_("Reaction shots") if unit == UNNAMED else _("shots"),
        prompt=[],
        button=_("Fire"),
        reminder="",
        good=Result("", _("FIRES"), [], plain),
        bad=Result(_("Rolled a double"), verdict, then, double),
    )


def _hits(battle: Battle, unit: str, events: Sequence[ev.Event]) -> Wording:
    n = sum(event.failures for event in events if isinstance(event, ev.Shaken))
    step = [status.step_name(battle, battle.fighter(unit).step)]
    verdict = _("FAILS {n}").format(n=n)
    log = ngettext("hit, fails {n} test", "hit, fails {n} tests", n).format(n=n)
    return Wording(
        plural=_("rounds of hits"),
        prompt=[],
        button=_("Hits"),
        reminder="",
        good=Result("", _("HOLDS"), step, _("hit, holds")),
        bad=Result("", verdict, step, log),
    )
