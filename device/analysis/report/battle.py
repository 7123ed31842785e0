"""A battle's report."""

from collections.abc import Iterable, Iterator

from quartermaster.device.analysis.document.blocks import Badge, Block, Document, Heading
from quartermaster.device.analysis.report import dice
from quartermaster.device.analysis.report.common import Log, standing
from quartermaster.device.analysis.report.totals import Totals
from quartermaster.device.analysis.report.unit_history import UnitHistory, happening
from quartermaster.device.game.chronicle import Entry
from quartermaster.device.i18n import _
from quartermaster.device.present.battle.status import step_name
from quartermaster.device.present.names import about, card_name
from quartermaster.rules import events as ev
from quartermaster.rules.battle.record import apply
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.scenario import BattleScenario
from quartermaster.rules.views import BattleView


def outline(start: Entry, entries: Iterable[Entry]) -> Document:
    battle = _battle(start)
    rolls: list[dice.Made] = []
    history, totals, log = UnitHistory(battle), Totals(), Log()
    kept = battle  # had nothing been done that was undone later
    for entry in entries:
        if not _routine(entry, battle.scenario):
            log.add(battle.turn, entry, _outcomes(entry, battle.scenario))
        for event in entry.action.events if entry.stands else ():
            before, kept = kept, apply(kept, event)
            history.follow(event, before, kept)
            totals.follow(event, before)
            if isinstance(event, ev.Rolled):
                rolls.append(dice.made(event, before))
        battle = _battle(entry)
    scenario = battle.scenario
    winner = battle.winner and card_name(battle.winner, scenario)
    blocks: list[Block] = [standing(battle.turn, battle.over, winner), totals.table(battle)]
    for side in scenario.sides:
        if names := {u.id: u.name for u in scenario.all_units.values() if u.side == side.id}:
            blocks += [Heading(side.name), *history.timeline.blocks(names, battle.turn)]
    blocks += dice.blocks(rolls)
    return Document(scenario.name, _("After-action report"), [*blocks, *log.blocks()])


def _battle(entry: Entry) -> Battle:
    assert isinstance(entry.view, BattleView)
    return entry.view.battle


def _routine(entry: Entry, scenario: BattleScenario) -> bool:
    """A unit's card that was drawn and no more: some two hundred of them would bury the rest."""
    match entry.action.events:
        case [ev.Drawn(card)]:
            return entry.stands and card in scenario.card_owners
        case [ev.Called()]:
            return entry.stands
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
            case ev.Shaken(step=step) | ev.StepSet(step=step):
                yield Badge(step_name(_battle(entry), step), "warn" if step else "good")
            case ev.Staged(stage="restocking"):
                yield Badge(_("Leaves to restock"), "warn")
            case ev.Resupplied(unit) if badge := happening(event):
                yield Badge(about(card_name(unit, scenario), badge.text), badge.tone)
            case _ if badge := happening(event):
                yield badge
