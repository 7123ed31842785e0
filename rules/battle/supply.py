"""S1 to S8: a supply unit's round of ready, resupplying, empty and restocking."""

from collections.abc import Iterator

from quartermaster.rules import events as ev
from quartermaster.rules.battle.rolls import roll
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import Dice
from quartermaster.rules.refusal import Reason, Refusal


def deploy(battle: Battle, truck: str, on_table: bool) -> Iterator[ev.Event]:
    """S1: its player chooses where it starts, until the first card is drawn."""
    battle.surviving(truck)
    if truck not in battle.scenario.trucks:
        raise Refusal("S1", Reason.SUPPLY_ONLY, truck)
    if battle.turn > 1 or battle.drawn:
        raise Refusal("S1", Reason.DEPLOYMENT_OVER, truck)
    if battle.awaited(truck):
        raise Refusal("V4", Reason.NOT_DUE, truck, turn=battle.scenario.trucks[truck].from_turn)
    yield ev.Placed(truck, on_table)


def waiting_for(battle: Battle, truck: str) -> list[str]:
    """The units in need that this supply unit may serve."""
    return [unit for unit in battle.scenario.supported[truck] if battle.units[unit].in_need]


def suppliers(battle: Battle, unit: str) -> list[str]:
    """S7: with none left, a unit never regains ammunition."""
    return [t for t in battle.scenario.supporters[unit] if not battle.units[t].destroyed]


def serving(battle: Battle, unit: str) -> list[str]:
    trucks = battle.scenario.supporters.get(unit, ())
    return [truck for truck in trucks if battle.units[truck].target == unit]


def called_for(battle: Battle, truck: str) -> bool:
    """S4: whether its card belongs in the deck of the turn that begins."""
    stage = battle.units[truck].stage
    return bool(waiting_for(battle, truck)) if stage == "ready" else stage != "restocking"


def drive(battle: Battle, to: str | None) -> Iterator[ev.Event]:
    """S5: it got to a unit, or with None it is still on its way."""
    truck = battle.acting()
    stage = battle.units[truck].stage
    if stage is None:
        raise Refusal("S5", Reason.SUPPLY_ONLY, truck)
    if stage in ("empty", "restocking"):
        raise Refusal("S8", Reason.EMPTY, truck)
    if to is not None:
        require_need(battle, truck, to)
    yield ev.Placed(truck, on_table=True)
    yield ev.Staged(truck, "ready" if to is None else "resupplying", to)
    yield ev.ActivationEnded()


def require_need(battle: Battle, truck: str, unit: str) -> None:
    status = battle.surviving(unit)
    if unit not in battle.scenario.supported[truck]:
        raise Refusal("S5", Reason.NOT_SUPPORTED, unit)
    if not status.in_need:
        raise Refusal("S5", Reason.NOT_IN_NEED, unit)


def deliver(battle: Battle, truck: str, told: bool | None, dice: Dice) -> Iterator[ev.Event]:
    """S6: it tests to resupply the unit that it has reached, which takes its whole turn."""
    target = battle.units[truck].target
    if target is None:
        raise Refusal("S6", Reason.NO_TEST_DUE, truck)
    yield (rolled := roll(battle, truck, "test", told, dice))
    if rolled.good:
        yield ev.Resupplied(target, by=truck, restored=battle.units[target].lacks)
        yield ev.Staged(truck, "empty")
        yield from release(battle, target, but=truck)
    yield ev.ActivationEnded()


def release(battle: Battle, unit: str, but: str | None = None) -> Iterator[ev.Staged]:
    """S7: the unit has moved, left, been destroyed or been served."""
    return (ev.Staged(truck, "ready") for truck in serving(battle, unit) if truck != but)


def activate(battle: Battle, truck: str) -> Iterator[ev.Event]:
    """S8: an empty one leaves as soon as its card is drawn."""
    if battle.units[truck].stage == "empty":
        yield from go_and_restock(battle, truck)
        yield ev.ActivationEnded()


def go_and_restock(battle: Battle, truck: str) -> Iterator[ev.Event]:
    until = battle.turn + battle.scenario.supply.restock_turns + 1
    yield ev.Placed(truck, on_table=False)
    yield ev.Staged(truck, "restocking", until=until)


def restocked(battle: Battle, turn: int) -> Iterator[ev.Staged]:
    for truck in battle.scenario.trucks:
        status = battle.units[truck]
        if status.stage == "restocking" and status.restocks_until <= turn:
            yield ev.Staged(truck, "ready")
