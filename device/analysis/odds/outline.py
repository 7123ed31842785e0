"""A scenario's figures, put into words, tables and charts."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from quartermaster.device.analysis.document.blocks import (
    Bars,
    Block,
    Charts,
    Document,
    Heading,
    Lines,
    Paragraph,
    Point,
    Table,
)
from quartermaster.device.analysis.document.numbers import NOTHING, decimal, percent
from quartermaster.device.analysis.odds.exact import exact_odds
from quartermaster.device.analysis.odds.figures import Figures, SideFigures
from quartermaster.device.analysis.odds.plan import Plan
from quartermaster.device.analysis.odds.tally import Estimate
from quartermaster.device.analysis.odds.variants import DELAY
from quartermaster.device.i18n import _, ngettext
from quartermaster.rules.scenario import BattleScenario, Side


def outline(scenario: BattleScenario, figures: Figures) -> Document:
    exact = exact_odds(scenario)
    return replace(exact, blocks=[*exact.blocks, *simulated(scenario, figures)])


def simulated(scenario: BattleScenario, figures: Figures) -> Iterator[Block]:
    yield from _method(scenario, figures.simulation)
    for side in scenario.sides:
        if side.id in figures.sides:
            yield from _side(scenario, figures, side)


def _method(scenario: BattleScenario, plan: Plan) -> Iterator[Block]:
    style = plan.style
    played = ngettext(
        "{games} games of {turns} turn, with seed {seed}.",
        "{games} games of {turns} turns, with seed {seed}.",
        plan.turns,
    ).format(games=plan.games, turns=plan.turns, seed=plan.seed)
    pace = _(
        "In an activation a unit makes {moves} moves and {shots} shots on average. A supply unit "
        "goes to the unit that has waited longest, and arrives in {arrives} of its moves."
    ).format(
        moves=decimal(style.moves, 2), shots=decimal(style.shots, 2), arrives=percent(style.arrives)
    )
    when_dry = {
        "wait": _("A dry unit waits if it has a supply unit, and otherwise drives off."),
        "leave": _("A dry unit drives off at once."),
    }[style.when_dry]
    yield Heading(_("Simulated games"))
    yield Paragraph(" ".join([played, pace, when_dry, _("No unit is destroyed.")]))
    yield Paragraph(
        _(
            "Figures are for the end of a turn, and ± gives the {level} confidence interval. "
            "Each “what if” replays {games} of the games with the same luck."
        ).format(level=percent(0.95), games=plan.replays)
    )
    if plan.turns < (scenario.last_turn or 0):
        shortened = _("The battle goes on to turn {last}: these are only its first turns.")
        yield Paragraph(shortened.format(last=scenario.last_turn))
    if any(unit.hidden for unit in scenario.units):
        yield Paragraph(_("A hidden unit is spotted in its first activation on the table."))
    if any(unit.arrives_on for unit in scenario.units):
        yield Paragraph(_("A unit that is due, but has not arrived, counts as unable to act."))
    if not (scenario.fuel or scenario.ammo):
        yield Paragraph(_("This scenario has no shortage. Edit it, and give a side one."))


def _side(scenario: BattleScenario, figures: Figures, side: Side) -> Iterator[Block]:
    own = figures.sides[side.id]
    trucks = [
        (t.name, figures.supply_units[t.id]) for t in scenario.supply_units if t.side == side.id
    ]
    shares = {
        _("Can move and fire"): own.can_both,
        _("Can move"): own.can_move,
        _("Can fire"): own.can_fire,
    }
    yield Heading(side.name)
    yield Paragraph(
        _(
            "In a game, its units run dry {dry} times and out of ammunition {empty} times, "
            "and get {deliveries} deliveries."
        ).format(
            dry=_count(own.ran_dry), empty=_count(own.ran_empty), deliveries=_count(own.deliveries)
        )
    )
    series = {name: _points(by_turn) for name, by_turn in shares.items()}
    charts: list[Lines | Bars] = [Lines(_("Share of the side's units"), series, shares=True)]
    if own.what_if:
        bars = {_("As it stands"): _point(own.ready)}
        bars |= {_variant(name): _changed(own, change) for name, change in own.what_if.items()}
        charts.append(Bars(_("Can move and fire, over the whole game"), bars))
    for name, truck in trucks:
        queue = {_("Units waiting"): _points(truck.queue)}
        charts.append(Lines(_("Queue for {unit}").format(unit=name), queue))
    yield Charts(charts)
    by_turn = enumerate(zip(*shares.values(), strict=True), 1)
    yield Table([_("Turn"), *shares], [[str(turn), *map(_share, row)] for turn, row in by_turn])
    if trucks:
        head = [_("Supply unit"), _("Deliveries"), _("Queue at its longest"), _("In turn")]
        rows = [[name, _count(truck.deliveries), *_peak(truck.queue)] for name, truck in trucks]
        yield Table(head, rows)
    if own.what_if:
        yield _what_if(own)


def _what_if(side: SideFigures) -> Table:
    ready = round(side.ready.mean, 3)
    rows = [[_("As it stands"), percent(ready, 1), NOTHING]]
    for name, change in side.what_if.items():
        share = round(_changed(side, change).value, 3)  # so that the figures add up as printed
        points = f"{decimal(100 * (share - ready), sign=True)} ±{decimal(100 * _margin(change))}"
        rows.append([_variant(name), percent(share, 1), points])
    return Table([_("What if"), _("Can move and fire"), _("Change in percentage points")], rows)


def _changed(side: SideFigures, change: Estimate) -> Point:
    return Point(*(side.ready.mean + by for by in _point(change)))


def _variant(name: str) -> str:
    return {
        "wait": _("Dry units wait"),
        "leave": _("Dry units drive off"),
        "one_more_truck": _("One more supply unit"),
        "later_shortages": _("Shortages {turns} turns later").format(turns=DELAY),
    }[name]


def _peak(queue: Sequence[Estimate]) -> list[str]:
    longest = max(queue, key=lambda estimate: estimate.mean)
    return [_count(longest), str(queue.index(longest) + 1) if longest.mean else NOTHING]


def _share(estimate: Estimate | None) -> str:
    if estimate is None:
        return NOTHING
    return f"{percent(estimate.mean, 1)} ±{decimal(100 * _margin(estimate))}"


def _count(estimate: Estimate) -> str:
    return f"{decimal(estimate.mean, 2)} ±{decimal(_margin(estimate), 2)}"


def _margin(estimate: Estimate) -> float:
    return max(estimate.high - estimate.mean, estimate.mean - estimate.low)


def _points(by_turn: Sequence[Estimate | None]) -> Sequence[Point | None]:
    return [_point(estimate) if estimate else None for estimate in by_turn]


def _point(estimate: Estimate) -> Point:
    return Point(estimate.mean, estimate.low, estimate.high)
