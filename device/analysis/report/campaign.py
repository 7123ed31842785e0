"""A campaign's report, as one viewer may know it."""

from collections.abc import Iterable, Iterator

from quartermaster.device.analysis.document.blocks import (
    Badge,
    Block,
    Cell,
    Document,
    Heading,
    Paragraph,
    Table,
)
from quartermaster.device.analysis.document.numbers import NOTHING
from quartermaster.device.analysis.report import accounts, maps
from quartermaster.device.analysis.report.common import Log, standing
from quartermaster.device.analysis.report.ledger import Ledger
from quartermaster.device.game.chronicle import Entry, MapOfTurn
from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.campaign import news, offers
from quartermaster.device.present.campaign.battles import paid, verdict
from quartermaster.device.present.names import about, area_name, listing, name_of
from quartermaster.rules import events as ev
from quartermaster.rules.scenario import GM, TABLE
from quartermaster.rules.views import CampaignView

NAMED = 5  # in a row of the log: the units that block a truce, or the sides that fall short


def outline(start: Entry, entries: Iterable[Entry], turns: Iterable[MapOfTurn]) -> Document:
    view = _view(start)
    ledger, log = Ledger(view, start.action.events), Log()
    for entry in entries:
        log.add(view.turn, entry, _outcomes(entry))
        view = _view(entry)
        if entry.stands:
            ledger.follow(entry.action.events)
    ledger.close()
    winner = view.winner and name_of(view.winner, view)
    turn = f"{view.turn}/{view.last_turn}" if view.last_turn and not view.over else view.turn
    notes = [*news.conceded(view), *news.score(view)]
    if view.out_of_turns:
        notes.insert(0, news.last_turn_ended(view))
    blocks: list[Block] = [standing(turn, view.over, winner), *map(Paragraph, notes)]
    blocks += [*_truces(ledger), *_battles(view), *maps.blocks(turns)]
    for side in view.sides:
        names = {id_: unit.name for id_, unit in view.units.items() if unit.side == side}
        blocks += [Heading(view.side_names[side]), *accounts.blocks(ledger.accounts[side])]
        blocks += [*ledger.timeline.blocks(names, view.turn), *_letters(view, side)]
    return Document(view.name, _subtitle(view), [*blocks, *log.blocks()])


def _view(entry: Entry) -> CampaignView:
    assert isinstance(entry.view, CampaignView)
    return entry.view


def _subtitle(view: CampaignView) -> str:
    if view.viewer == GM:
        return _("After-action report, with the secrets of every side")
    if view.viewer == TABLE:
        return _("After-action report, with only what everyone knows")
    return _("After-action report for {side}").format(side=name_of(view.viewer, view))


def _outcomes(entry: Entry) -> Iterator[Badge]:
    events = entry.action.events
    short = {event.side for event in events if isinstance(event, ev.UpkeepPaid) and event.shortfall}
    if len(short) > NAMED:
        yield Badge(_("Sides with a shortfall: {n}").format(n=len(short)), "bad")
    for event in events:
        match event:
            case ev.TruceBegan(n):
                words = ngettext("A truce of {n} turn begins", "A truce of {n} turns begins", n)
                yield Badge(words.format(n=n), "good")
            case ev.TruceEnded():
                yield Badge(_("The truce ends"), "warn")
            case ev.TruceBlocked(isolated):
                units = ", ".join(name_of(unit, entry.view) for unit in isolated[:NAMED])
                if len(isolated) > NAMED:
                    units += ", …"
                yield Badge(_("No truce. Isolated: {units}").format(units=units), "bad")
            case ev.UpkeepPaid(side, shortfall=points) if points and len(short) <= NAMED:
                words = _("Shortfall {points}").format(points=points)
                yield Badge(about(name_of(side, entry.view), words), "bad")
            case ev.DeliveriesPaid(side):
                yield Badge(about(name_of(side, entry.view), paid(event)), "warn")
            case ev.Settled(winner=str(winner)):
                yield Badge(verdict(winner, _view(entry)), "good")
            case ev.DepotsLost(side, depots):
                yield Badge(about(name_of(side, entry.view), news.plundered(depots)), "bad")
            case ev.GameEnded():
                yield Badge(_("The game ends"), "gone")


def _truces(ledger: Ledger) -> Iterator[Block]:
    yield Heading(_("Truces"))
    spans = [(t.first_turn, t.last_turn, t.turns) for t in ledger.truces]
    if spans:
        rows = [[str(n) for n in span] for span in spans]
        yield Table([_("First turn"), _("Last turn"), _("Turns")], rows, labels=3)
    else:
        yield Paragraph(_("No truce has begun."))


def _battles(view: CampaignView) -> Iterator[Block]:
    rows: list[list[Cell]] = []
    for battle in view.past_battles:
        ended = _("Called off") if battle.lost is None else verdict(battle.winner, view)
        sides = (listing(ids, view) or NOTHING for ids in (battle.sides, battle.short))
        lost = ", ".join(battle.lost or ()) or NOTHING
        rows.append([str(battle.turn), area_name(battle.name, view), *sides, lost, ended])
    for name, fought in view.battles.items():
        if not fought.uncommitted:
            sides = (listing(ids, view) or NOTHING for ids in (fought.sides, fought.short))
            rows.append([str(view.turn), area_name(name, view), *sides, NOTHING, _("Not settled")])
    if rows:
        yield Heading(_("Battles"))
        head = [_("Turn"), _("Battle"), _("Sides"), _("Short of supplies"), _("Troops lost")]
        yield Table([*head, _("Result")], rows, labels=6)


def _letters(view: CampaignView, side: str) -> Iterator[Block]:
    for message in offers.messages(side, view):
        yield Table([message.head], [[line] for line in message.text.splitlines() if line])
