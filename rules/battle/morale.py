"""G5, G6: each hit is a test of morale, each failure a step down, and a rally a step up."""

from collections.abc import Iterator

from quartermaster.rules import events as ev
from quartermaster.rules.battle.rolls import Duty, Roll, or_less
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.commands import Attempt, Hits
from quartermaster.rules.dice import Dice
from quartermaster.rules.refusal import Reason, Refusal, require_range

MAX_HITS = 20


def steps(battle: Battle) -> tuple[str, ...]:
    return battle.scenario.morale.steps if battle.scenario.morale else ()


def is_tested(battle: Battle, unit: str) -> bool:
    """Only where the scenario has the rule, and only a fighting unit that has a morale."""
    spec = battle.scenario.fighters.get(unit)
    return battle.scenario.morale is not None and spec is not None and spec.morale is not None


def as_it_stands(battle: Battle, unit: str) -> int:
    """Each step takes 1 from the morale."""
    return max((battle.scenario.fighters[unit].morale or 0) - battle.fighter(unit).step, 0)


def take_hits(battle: Battle, order: Hits, dice: Dice) -> Iterator[ev.Event]:
    unit = order.unit
    on_table = battle.surviving_fighter(unit, "G5").on_table
    if not is_tested(battle, unit):
        raise Refusal("G5", Reason.NO_MORALE, unit)
    if not on_table:
        raise Refusal("G5", Reason.OFF_TABLE, unit)
    require_range("G5", order.hits, 0 if order.failed else 1, MAX_HITS)
    if order.failed:
        yield HITS.throw(battle, unit, told=not order.hits, dice=dice)  # X3
        yield from _step_down(battle, unit, order.hits)
    else:
        yield from HITS.make(battle, unit, None, dice, order.hits)


def _good_faces(battle: Battle, unit: str) -> range:
    return or_less(as_it_stands(battle, unit))


def _after_hits(battle: Battle, rolled: ev.Rolled) -> Iterator[ev.Event]:
    """All are rolled against the morale as it stood."""
    passing = _good_faces(battle, rolled.unit)
    return _step_down(battle, rolled.unit, sum(face not in passing for face in rolled.faces))


def _step_down(battle: Battle, unit: str, failures: int) -> Iterator[ev.Event]:
    if failures:
        yield ev.Shaken(
            unit, failures, min(battle.fighter(unit).step + failures, len(steps(battle)))
        )


def _must_rally(battle: Battle, unit: str) -> bool:
    if not is_tested(battle, unit) or "rally" in battle.made:
        return False
    return battle.fighter(unit).step > 0 and battle.fighter(unit).on_table


def _after_rally(battle: Battle, rolled: ev.Rolled) -> Iterator[ev.Event]:
    if rolled.good:
        yield ev.StepSet(rolled.unit, battle.fighter(rolled.unit).step - 1)


HITS = Roll("hits", None, _good_faces, _after_hits)
RALLY = Roll(
    "rally", Duty("G6", _must_rally, lambda told: Attempt("rally", told)), _good_faces, _after_rally
)
