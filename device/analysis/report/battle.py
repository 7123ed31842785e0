"""A battle's report."""

from collections import Counter
from collections.abc import Iterable, Iterator

from quartermaster.device.analysis.document.blocks import Badge, Block, Document, Heading, Table
from quartermaster.device.analysis.report import dice
from quartermaster.device.analysis.report.common import Log, standing, timeline
from quartermaster.device.analysis.report.unit_history import UnitHistory, happening
from quartermaster.device.game.chronicle import Entry
from quartermaster.device.i18n import _
from quartermaster.device.present.names import about, card_name
from quartermaster.rules import events as ev
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.scenario import BattleScenario
from quartermaster.rules.views import BattleView


def outline(start: Entry, entries: Iterable[Entry]) -> Document:
    battle = _battle(start)
    rolls: list[tuple[ev.Rolled, Battle]] = []
    history, log, events = UnitHistory(battle), Log(), list[ev.Event]()
    for entry in entries:
        if not _routine(entry, battle.scenario):
            log.add(battle.turn, entry, _outcomes(entry, battle.scenario))
        if entry.stands:
            history.follow(entry.action.events)
            events += entry.action.events
            rolls += ((e, battle) for e in entry.action.events if isinstance(e, ev.Rolled))
        battle = _battle(entry)
    scenario = battle.scenario
    winner = battle.winner and card_name(battle.winner, scenario)
    blocks: list[Block] = [standing(battle.turn, battle.over, winner), _totals(battle, events)]
    for side in scenario.sides:
        units = [unit for unit in scenario.all_units.values() if unit.side == side.id]
        if rows := [(unit.name, history.by_unit[unit.id]) for unit in units]:
            blocks += [Heading(side.name), *timeline(rows, battle.turn)]
    blocks += dice.blocks(scenario, rolls)
    return Document(scenario.name, _("After-action report"), [*blocks, *log.blocks()])


def _battle(entry: Entry) -> Battle:
    assert isinstance(entry.view, BattleView)
    return entry.view.battle


def _routine(entry: Entry, scenario: BattleScenario) -> bool:
    """A unit's card that was drawn and no more: some two hundred of them would bury the rest."""
    match entry.action.events:
        case [ev.Drawn(card)]:
            return entry.stands and card in scenario.all_units
    return False


def _outcomes(entry: Entry, scenario: BattleScenario) -> Iterator[Badge]:
    if getattr(entry.action.command, "defensive", False):
        yield Badge(_("Defensive fire"))
    for event in entry.action.events:
        match event:
            case ev.ShortageBegan("fuel"):
                yield Badge(_("The fuel shortage begins"), "bad")
            case ev.ShortageBegan():
                yield Badge(_("The ammunition shortage begins"), "bad")
            case ev.GameEnded():
                yield Badge(_("The game ends"), "gone")
            case ev.Staged(stage="restocking"):
                yield Badge(_("Leaves to restock"), "warn")
            case ev.Resupplied(unit) if badge := happening(event):
                yield Badge(about(card_name(unit, scenario), badge.text), badge.tone)
            case _ if badge := happening(event):
                yield badge


def _totals(battle: Battle, events: list[ev.Event]) -> Table:
    units, sides = battle.scenario.all_units, battle.scenario.sides
    kinds: dict[str, type[ev.RanDry | ev.Left | ev.RanOutOfAmmo | ev.Resupplied]] = {
        _("Ran dry"): ev.RanDry,
        _("Drove off"): ev.Left,
        _("Ran out of ammunition"): ev.RanOutOfAmmo,
        _("Resupplied"): ev.Resupplied,
    }
    counts = {
        name: Counter(units[e.unit].side for e in events if isinstance(e, kind))
        for name, kind in kinds.items()
    }
    counts[_("Lost")] = Counter(units[id_].side for id_, u in battle.units.items() if u.destroyed)
    rows = [[name, *(str(count[side.id]) for side in sides)] for name, count in counts.items()]
    return Table([_("In all"), *(side.name for side in sides)], rows)
