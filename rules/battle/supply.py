"""S1 to S10: a supply unit's round of ready, resupplying, empty and restocking."""

from collections.abc import Iterator

from quartermaster.rules import events as ev
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import Shortage


def deploy(battle: Battle, truck: str, on_table: bool) -> Iterator[ev.Event]:
    """S1: its player chooses where it starts, until the first card is drawn."""
    battle.surviving_supplier(truck, "S1")
    if battle.turn > 1 or battle.drawn:
        raise Refusal("S1", Reason.DEPLOYMENT_OVER, truck)
    if battle.awaited(truck):
        raise Refusal("V4", Reason.NOT_DUE, truck, turn=battle.scenario.trucks[truck].from_turn)
    require_mobile(battle, truck)
    yield ev.Placed(truck, on_table)
    if _always(battle) and battle.scenario.deck != "none":
        yield ev.Redealt(truck, in_deck=on_table or bool(waiting_for(battle, truck)))  # S4


def wanted(battle: Battle, truck: str, unit: str) -> tuple[Shortage, ...]:
    """S6: what this supply unit carries that the unit is in need of."""
    fighter, cargo = battle.fighter(unit), battle.scenario.trucks[truck].cargo
    return tuple(stock for stock in fighter.lacks if stock in cargo) if fighter.in_need else ()


def waiting_for(battle: Battle, truck: str) -> list[str]:
    """The units that this supply unit may serve, and that need what it carries."""
    if battle.supplier(truck).stage == "spent":
        return []  # S9
    in_need = (unit for unit in battle.scenario.supported[truck] if battle.fighter(unit).in_need)
    return [unit for unit in in_need if wanted(battle, truck, unit)]


def suppliers(battle: Battle, unit: str, stock: Shortage = "ammo") -> list[str]:
    """S7: the supply units that could still bring it. With none, ammunition never returns."""
    carriers = {truck: battle.supplier(truck) for truck in battle.scenario.carriers(unit, stock)}
    return [
        id_ for id_, truck in carriers.items() if not truck.destroyed and truck.stage != "spent"
    ]


def serving(battle: Battle, unit: str) -> list[str]:
    trucks = battle.scenario.supporters.get(unit, ())
    return [truck for truck in trucks if battle.supplier(truck).target == unit]


def called_for(battle: Battle, id_: str) -> bool:
    """S4: whether its card belongs in the deck of the turn that begins."""
    truck = battle.supplier(id_)
    if truck.stage != "ready":
        return truck.stage in ("resupplying", "empty")
    return (truck.on_table and _always(battle)) or bool(waiting_for(battle, id_))


def needs(battle: Battle) -> tuple[tuple[str, Shortage], ...]:
    """S4: a card that is always in the deck must bring help no sooner, so the needs are noted."""
    units = battle.fighters.items() if _always(battle) else ()
    return tuple((id_, stock) for id_, unit in units if unit.in_need for stock in unit.lacks)


def too_soon(battle: Battle, truck: str, unit: str) -> bool:
    """S4: whether the unit must wait for the next turn before this supply unit can reach it."""
    cargo = battle.scenario.trucks[truck].cargo
    return _always(battle) and not any((unit, stock) in battle.needs for stock in cargo)


def drive(battle: Battle, to: str | None) -> Iterator[ev.Event]:
    """S5: it got to a unit, or with None it is still on its way."""
    truck = battle.acting()
    stage = battle.surviving_supplier(truck, "S5").stage
    if stage == "spent":
        raise Refusal("S9", Reason.SPENT, truck)
    if stage in ("empty", "restocking"):
        raise Refusal("S8", Reason.EMPTY, truck)
    if to is None:
        require_mobile(battle, truck)
    else:
        require_need(battle, truck, to)
        if too_soon(battle, truck, to):
            raise Refusal("S4", Reason.NEED_TOO_NEW, to)
    yield ev.Placed(truck, on_table=True)
    yield ev.Staged(truck, "ready" if to is None else "resupplying", to)
    yield ev.ActivationEnded()


def require_mobile(battle: Battle, truck: str) -> None:
    if battle.scenario.trucks[truck].fixed:
        raise Refusal("S9", Reason.FIXED, truck)


def require_need(battle: Battle, truck: str, unit: str) -> None:
    battle.surviving(unit)
    if unit not in battle.scenario.supported[truck]:
        raise Refusal("S5", Reason.NOT_SUPPORTED, unit)
    if not battle.fighter(unit).in_need:
        raise Refusal("S5", Reason.NOT_IN_NEED, unit)
    if not wanted(battle, truck, unit):
        raise Refusal("S6", Reason.WRONG_CARGO, unit)


def deliver(battle: Battle, test: ev.Rolled) -> Iterator[ev.Event]:
    """S6, S9: pass or fail, the test takes its whole turn."""
    id_, truck = test.unit, battle.supplier(test.unit)
    if test.good and truck.target:
        yield ev.Resupplied(truck.target, by=id_, restored=wanted(battle, id_, truck.target))
        yield ev.Staged(id_, "ready") if truck.loads > 1 else unloaded(battle, id_)
        yield from release(battle, truck.target, but=id_)
    yield ev.ActivationEnded()


def unloaded(battle: Battle, truck: str) -> ev.Staged:
    """S9: with its last load gone."""
    return ev.Staged(truck, "empty" if battle.scenario.trucks[truck].refills else "spent")


def release(battle: Battle, unit: str, but: str | None = None) -> Iterator[ev.Staged]:
    """S7: the unit has moved, left, been destroyed or been served."""
    return (ev.Staged(truck, "ready") for truck in serving(battle, unit) if truck != but)


def activate(battle: Battle, truck: str) -> Iterator[ev.Event]:
    """S8: an empty one leaves as soon as its card is drawn."""
    if battle.supplier(truck).stage == "empty":
        yield from go_and_restock(battle, truck)
        yield ev.ActivationEnded()


def go_and_restock(battle: Battle, truck: str) -> Iterator[ev.Event]:
    until = battle.turn + battle.scenario.supply.restock_turns + 1
    yield ev.Placed(truck, on_table=False)
    yield ev.Staged(truck, "restocking", until=until)


def restocked(battle: Battle, turn: int) -> Iterator[ev.Staged]:
    for id_, truck in battle.suppliers.items():
        if truck.stage == "restocking" and truck.restocks_until <= turn:
            yield ev.Staged(id_, "ready")


def capture(battle: Battle, id_: str, side: str) -> Iterator[ev.Event]:
    """S10: it changes sides with its loads, and the deck stays as it is."""
    truck = battle.surviving_supplier(id_, "S10")
    if not truck.on_table:
        raise Refusal("S10", Reason.OFF_TABLE, id_)
    if battle.scenario.trucks[id_].side == side:
        raise Refusal("S10", Reason.OWN_ALREADY, id_)
    if not any(unit.side == side for unit in battle.scenario.units):
        raise Refusal("S10", Reason.NOBODY_TO_SUPPORT, side)
    yield ev.Captured(id_, side)
    if truck.stage == "resupplying":
        yield ev.Staged(id_, "ready")
    if battle.active == id_:
        yield ev.ActivationEnded()


def _always(battle: Battle) -> bool:
    return battle.scenario.supply.card == "always"
