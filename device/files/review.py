"""What a sound scenario amounts to, and what in it is allowed but probably not meant."""

from collections.abc import Iterator

from quartermaster.device.i18n import _, ngettext
from quartermaster.rules.campaign.ground import supply_lines
from quartermaster.rules.scenario import (
    Ammo,
    BattleScenario,
    CampaignScenario,
    Fuel,
    Scenario,
    hits,
)


def review(scenario: Scenario) -> tuple[list[str], list[str]]:
    """The lines of its summary, and its warnings."""
    if isinstance(scenario, BattleScenario):
        lines = [*_battle(scenario)]
        warnings = [*_unopposed(scenario), *_unsupplied(scenario), *_never_used(scenario)]
    else:
        lines, warnings = [*_campaign(scenario)], [*_out_of_reach(scenario)]
    if scenario.last_turn:
        lines.append(_("It ends with turn {turn}.").format(turn=scenario.last_turn))
    count = len(scenario.cards)
    cards = ngettext("It has {count} card.", "It has {count} cards.", count)
    return [*lines, cards.format(count=count)], warnings


def sides_hit(scenario: BattleScenario, terms: Fuel | Ammo) -> str:
    return ", ".join(side.name for side in scenario.sides if hits(terms, side.id))


def _battle(scenario: BattleScenario) -> Iterator[str]:
    yield _("Battle: {name}").format(name=scenario.name)
    for side in scenario.sides:
        units = [unit for unit in scenario.units if unit.side == side.id]
        yield _("{side}: units {units}, motorised {motorised}, supply units {supply}").format(
            side=side.name,
            units=len(units),
            motorised=sum(unit.motorised for unit in units),
            supply=sum(truck.side == side.id for truck in scenario.supply_units),
        )
    if fuel := scenario.fuel:
        yield _("Fuel runs short from turn {turn}, on {score}+, for {sides}.").format(
            turn=fuel.from_turn, score=fuel.runs_out_on, sides=sides_hit(scenario, fuel)
        )
    if ammo := scenario.ammo:
        yield _("Ammunition runs short from turn {turn} for {sides}.").format(
            turn=ammo.from_turn, sides=sides_hit(scenario, ammo)
        )
    if not (fuel or ammo):
        yield _("There are no shortages.")
    if late := [unit.name for unit in scenario.all_units.values() if unit.from_turn > 1]:
        yield _("Reinforcements: {names}").format(names=", ".join(late))
    if scenario.events:
        yield _("Events: {names}").format(names=", ".join(card.name for card in scenario.events))


def _campaign(scenario: CampaignScenario) -> Iterator[str]:
    yield _("Campaign: {name}").format(name=scenario.name)
    for side in scenario.sides:
        upkeep = [unit.upkeep for unit in scenario.units if unit.side == side.id]
        line = _("{side}: units {units}, points {points}, production {production}, upkeep {upkeep}")
        yield line.format(
            side=side.name,
            units=len(upkeep),
            points=side.points,
            production=side.production,
            upkeep=sum(upkeep),
        )
    if scenario.areas:
        line = _("Map: areas {areas}, worth {value} in all")
        yield line.format(areas=len(scenario.areas), value=sum(a.value for a in scenario.areas))
    if late := [unit.name for unit in scenario.units if unit.from_turn > 1]:
        yield _("Reinforcements: {names}").format(names=", ".join(late))
    yield _("Shortest truce, in turns: {turns}").format(turns=scenario.truce.minimum_turns)
    yield _("It has a game master.") if scenario.gm else _("It has no game master.")


def _out_of_reach(scenario: CampaignScenario) -> Iterator[str]:
    for unit in scenario.units:
        if scenario.last_turn and unit.from_turn > scenario.last_turn:
            message = _("{name} is due in turn {turn}, after the last turn.")
            yield message.format(name=unit.name, turn=unit.from_turn)
    if not scenario.areas:
        return
    reached = supply_lines(scenario.roads, [scenario.areas[0].id], is_open=lambda area: True)
    if apart := [area.name for area in scenario.areas if area.id not in reached]:
        message = _("No road leads from {start} to {end}.")
        yield message.format(start=scenario.areas[0].name, end=", ".join(apart))
    if (scenario.map.wins_with or 0) > sum(area.value for area in scenario.areas):
        yield _("All the areas together are worth less than wins_with.")


def _unopposed(scenario: BattleScenario) -> Iterator[str]:
    if len(scenario.sides) == 1:
        yield _("The battle has only one side.")
    manned = {unit.side for unit in scenario.units}
    for side in scenario.sides:
        if side.id not in manned:
            yield _("{side} has no units.").format(side=side.name)


def _unsupplied(scenario: BattleScenario) -> Iterator[str]:
    """S7: with nobody to bring it, ammunition never returns, and fuel only off the table (F4)."""
    fuel, ammo = scenario.fuel, scenario.ammo
    for side in scenario.sides:
        units = [unit for unit in scenario.units if unit.side == side.id]
        alone = [unit.name for unit in units if not scenario.carriers(unit.id, "ammo")]
        has_truck = any(truck.side == side.id for truck in scenario.supply_units)
        if ammo and hits(ammo, side.id) and alone and has_truck:
            message = _("These can run out of ammunition, and no supply unit serves them: {names}.")
        elif ammo and hits(ammo, side.id) and alone:
            message = _("{side} can run out of ammunition and has no supply unit.")
        elif fuel and hits(fuel, side.id) and not has_truck and any(u.motorised for u in units):
            message = _("{side} can run out of fuel and has no supply unit.")
        else:
            continue
        yield message.format(side=side.name, names=", ".join(alone))


def _never_used(scenario: BattleScenario) -> Iterator[str]:
    fuel = scenario.fuel
    if fuel and not any(u.motorised and hits(fuel, u.side) for u in scenario.units):
        yield _("The fuel shortage hits no motorised unit, so nobody will roll for fuel.")
    for truck in scenario.supply_units:
        if truck.carries == "both" or truck.fixed:  # a dump may be there to be captured
            continue
        terms, served = scenario.shortage(truck.carries), scenario.supported[truck.id]
        used = truck.carries == "ammo" or any(scenario.fighters[u].motorised for u in served)
        starts_without = any(not getattr(scenario.fighters[u], truck.carries) for u in served)
        if not (starts_without or (terms and hits(terms, truck.side) and used)):
            yield _("{name} carries nothing that its units can run out of.").format(name=truck.name)
    if scenario.morale and all(unit.morale is None for unit in scenario.units):
        yield _("Morale tests are on, but no unit has a morale, so nobody will take them.")
    shortages = (_("Fuel shortage"), fuel), (_("Ammo shortage"), scenario.ammo)
    cards = ((spec.name, spec) for spec in (*scenario.all_units.values(), *scenario.events))
    for name, card in (*shortages, *cards):
        if card and scenario.last_turn and card.from_turn > scenario.last_turn:
            message = _("{name} is due in turn {turn}, after the last turn.")
            yield message.format(name=name, turn=card.from_turn)
