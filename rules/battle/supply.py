"""S1 to S8: a supply unit's round of ready, resupplying, empty and restocking."""

from collections.abc import Iterator

from quartermaster.rules import events as ev
from quartermaster.rules.battle.rolls import roll
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import Dice
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import Shortage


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
    if _always(battle) and battle.scenario.deck != "none":
        yield ev.Redealt(truck, in_deck=on_table)  # S4


def wanted(battle: Battle, truck: str, unit: str) -> tuple[Shortage, ...]:
    """S6: what this supply unit carries that the unit is in need of."""
    status, cargo = battle.units[unit], battle.scenario.trucks[truck].cargo
    return tuple(stock for stock in status.lacks if stock in cargo) if status.in_need else ()


def waiting_for(battle: Battle, truck: str) -> list[str]:
    """The units that this supply unit may serve, and that need what it carries."""
    units = [unit for unit in battle.scenario.supported[truck] if battle.units[unit].in_need]
    if battle.scenario.trucks[truck].carries == "both":
        return units
    return [unit for unit in units if wanted(battle, truck, unit)]


def suppliers(battle: Battle, unit: str, stock: Shortage = "ammo") -> list[str]:
    """S7: the surviving supply units that could bring it. With none, ammunition never returns."""
    return [t for t in battle.scenario.carriers(unit, stock) if not battle.units[t].destroyed]


def serving(battle: Battle, unit: str) -> list[str]:
    trucks = battle.scenario.supporters.get(unit, ())
    return [truck for truck in trucks if battle.units[truck].target == unit]


def called_for(battle: Battle, truck: str) -> bool:
    """S4: whether its card belongs in the deck of the turn that begins."""
    status = battle.units[truck]
    if status.stage != "ready":
        return status.stage != "restocking"
    return (status.on_table and _always(battle)) or bool(waiting_for(battle, truck))


def needs(battle: Battle) -> tuple[tuple[str, Shortage], ...]:
    """S4: a card that is always in the deck must bring help no sooner, so the needs are noted."""
    units = battle.units.items() if _always(battle) else ()
    return tuple((id_, stock) for id_, unit in units if unit.in_need for stock in unit.lacks)


def too_soon(battle: Battle, truck: str, unit: str) -> bool:
    """S4: whether the unit must wait for the next turn before this supply unit can reach it."""
    cargo = battle.scenario.trucks[truck].cargo
    return _always(battle) and not any((unit, stock) in battle.needs for stock in cargo)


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
        if too_soon(battle, truck, to):
            raise Refusal("S4", Reason.NEED_TOO_NEW, to)
    yield ev.Placed(truck, on_table=True)
    yield ev.Staged(truck, "ready" if to is None else "resupplying", to)
    yield ev.ActivationEnded()


def require_need(battle: Battle, truck: str, unit: str) -> None:
    status = battle.surviving(unit)
    if unit not in battle.scenario.supported[truck]:
        raise Refusal("S5", Reason.NOT_SUPPORTED, unit)
    if not status.in_need:
        raise Refusal("S5", Reason.NOT_IN_NEED, unit)
    if not wanted(battle, truck, unit):
        raise Refusal("S6", Reason.WRONG_CARGO, unit)


def deliver(battle: Battle, truck: str, told: bool | None, dice: Dice) -> Iterator[ev.Event]:
    """S6: it tests to resupply the unit that it has reached, which takes its whole turn."""
    target = battle.units[truck].target
    if target is None:
        raise Refusal("S6", Reason.NO_TEST_DUE, truck)
    yield (rolled := roll(battle, truck, "test", told, dice))
    if rolled.good:
        yield ev.Resupplied(target, by=truck, restored=wanted(battle, truck, target))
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


def _always(battle: Battle) -> bool:
    return battle.scenario.supply.card == "always"
