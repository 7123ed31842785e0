"""A side's points, turn by turn: two charts and a table."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from math import ceil
from operator import attrgetter

from quartermaster.device.analysis.document.blocks import (
    Badge,
    Block,
    Cell,
    Charts,
    Lines,
    Paragraph,
    Point,
    Table,
)
from quartermaster.device.analysis.document.numbers import NOTHING
from quartermaster.device.analysis.report.common import folded, turns_named
from quartermaster.device.analysis.report.ledger import Account
from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.names import about

MOST_ROWS = 200
MOST_POINTS = 200  # of a line, which is under 300 pixels long
FEW_DEPOTS = 10  # of more, a row names those that have changed

_FLOWS = "produced", "paid", "shortfall"
_ALL_BUT_POINTS = attrgetter("truce", "request", "depots", *_FLOWS)


def blocks(accounts: Sequence[Account]) -> Iterator[Block]:
    """There is an account for each turn from the first."""
    flows = dict(zip((_("Produced"), _("Upkeep paid"), _("Shortfall")), _FLOWS, strict=True))
    held = {_("Points"): "points", _("In depots"): "in_depots"}
    titles = {_("Held at the end of each turn"): held, _("In and out"): flows}
    yield Charts([_chart(title, series, accounts) for title, series in titles.items()])
    rows: list[list[Cell]] = []
    depots: Mapping[str, int] = {}
    for turns in _spans(accounts):
        span = accounts[turns.start - 1 : turns.stop - 1]
        end = span[-1]
        sums = (_sum([getattr(account, flow) for account in span]) for flow in _FLOWS)
        labels = turns_named(turns), _truce(span), _depots(end.depots, depots)
        rows.append([*labels, *sums, str(end.points), str(end.in_depots)])
        depots = end.depots
    if len(rows) < len(accounts):
        yield Paragraph(_("A row of several turns has their sums, and what was held at the end."))
    yield Table([_("Turn"), _("Truce"), _("Depots"), *flows, *held], rows, labels=3)


def _spans(accounts: Sequence[Account]) -> list[range]:
    """A long run of equal turns is one row. If that leaves too many, so are any few turns."""
    spans, first, end = [], 1, len(accounts) + 1
    for _same, equal in groupby(accounts, _ALL_BUT_POINTS):
        run = range(first, first + len([*equal]))
        spans += folded(run)
        first = run.stop
    if len(spans) <= MOST_ROWS:
        return spans
    step = ceil(len(accounts) / MOST_ROWS)
    return [range(turn, min(turn + step, end)) for turn in range(1, end, step)]


def _chart(title: str, series: Mapping[str, str], accounts: Sequence[Account]) -> Lines:
    step = 1 + len(accounts) // MOST_POINTS

    def points(figure: str) -> Iterator[Point | None]:
        for turn, account in enumerate(accounts, 1):
            amount = None if (len(accounts) - turn) % step else getattr(account, figure)
            yield None if amount is None else Point(amount, amount, amount)

    return Lines(title, {name: [*points(figure)] for name, figure in series.items()})


def _sum(amounts: Sequence[int | None]) -> str:
    known = [amount for amount in amounts if amount is not None]
    return str(sum(known)) if known else NOTHING


def _truce(span: Sequence[Account]) -> list[Badge]:
    badges = [Badge(_("Truce"), "good")] if any(account.truce for account in span) else []
    if n := span[-1].request:
        asks = ngettext("Asks for {n} turn", "Asks for {n} turns", n)
        badges.append(Badge(asks.format(n=n), "warn"))
    return badges


def _depots(depots: Mapping[str, int], before: Mapping[str, int]) -> list[Badge]:
    few = len(depots) <= FEW_DEPOTS
    shown = {name: held for name, held in depots.items() if few or before.get(name) != held}
    badges = [Badge(about(name, str(held))) for name, held in shown.items()]
    return [*badges, Badge("…")] if len(shown) < len(depots) else badges
