"""The part of the odds that needs no simulation, and so can be shown at once."""

from collections.abc import Iterator, Mapping

from quartermaster.device.analysis.document.blocks import Block, Document, Heading, Paragraph, Table
from quartermaster.device.analysis.document.numbers import NOTHING, decimal, percent
from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.rules.odds import Odds, can_lack, exact
from quartermaster.rules.scenario import BattleScenario, Scenario


def require_battle(scenario: Scenario) -> BattleScenario:
    if not isinstance(scenario, BattleScenario):
        message = _("{name} is a campaign, which rolls no dice. Only a battle has odds.")
        raise UserError(message.format(name=scenario.name))
    return scenario


def exact_odds(scenario: BattleScenario) -> Document:
    blocks = list(_blocks(scenario, exact(scenario)))
    return Document(scenario.name, _("The odds before the game"), blocks)


def _blocks(scenario: BattleScenario, figures: Mapping[str, Odds]) -> Iterator[Block]:
    yield Heading(_("Exact odds"))
    yield Paragraph(
        _(
            "For when the shortage is in force. Turns are averages, and a delivery is by "
            "a supply unit that is free and arrives in one move."
        )
    )
    if scenario.stops:
        yield Paragraph(_("The turns allow for a turn ending before the unit's card is drawn."))
    head = [_("Dry per move"), _("Empty per shot"), _("Turns to return"), _("Turns to deliver")]
    units = sorted(scenario.all_units.values(), key=lambda unit: scenario.side_ids.index(unit.side))
    rows = [[unit.name, *_exact_row(scenario, unit.id, figures[unit.id])] for unit in units]
    yield Table([_("Unit"), *head], rows)
    yield from _card_game(scenario, figures)


def _exact_row(scenario: BattleScenario, unit: str, odds: Odds) -> list[str]:
    leaves = unit in scenario.trucks or "fuel" in can_lack(scenario, unit, odds)
    return [
        percent(odds.dry_per_move),
        percent(odds.empty_per_shot, 1),
        _turns(odds.turns_to_return if leaves else None),
        _turns(odds.turns_to_deliver or odds.turns_to_resupply),
    ]


def _card_game(scenario: BattleScenario, figures: Mapping[str, Odds]) -> Iterator[Block]:
    """G5, V6: only of the units that they concern."""
    rows = []
    for unit in scenario.units:
        odds = figures[unit.id]
        if odds.fails_per_hit or odds.turns_to_arrive:
            fails = percent(odds.fails_per_hit) if odds.fails_per_hit else NOTHING
            rows.append([unit.name, fails, _turns(odds.turns_to_arrive)])
    if rows:
        yield Table([_("Unit"), _("Fails per hit, when steady"), _("Turns to arrive")], rows)


def _turns(turns: float | None) -> str:
    return decimal(turns, 2) if turns else NOTHING
