"""How often each side of a battle ran short, was resupplied, and lost a unit."""

from collections import Counter

from quartermaster.device.analysis.document.blocks import Table
from quartermaster.device.i18n import N_, _
from quartermaster.rules import events as ev
from quartermaster.rules.battle.state import Battle

DRY, AWAY, EMPTY = N_("Ran dry"), N_("Drove off"), N_("Ran out of ammunition")
RESUPPLIED, LOST = N_("Resupplied"), N_("Lost")
SHAKEN, CAPTURES = N_("Morale tests failed"), N_("Supply units captured")


class Totals:
    """D8: a correction counts as what it brings about, or takes back what befell in that turn."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()  # by row and unit
        self._captures: Counter[str] = Counter()  # by the side that made them
        self._latest: dict[tuple[str, str], int] = {}  # the turn of each

    def follow(self, event: ev.Event, before: Battle) -> None:
        match event:
            case ev.RanDry(unit):
                self._add(DRY, unit, before)
            case ev.Left(unit):
                self._add(AWAY, unit, before)
            case ev.RanOutOfAmmo(unit):
                self._add(EMPTY, unit, before)
            case ev.Resupplied(unit):
                self._add(RESUPPLIED, unit, before)
            case ev.Shaken(unit, failures):
                self._counts[SHAKEN, unit] += failures
            case ev.Captured(side=side):
                self._captures[side] += 1
            case ev.StocksCorrected(unit, fuel, ammo):
                self._stocks(unit, {DRY: fuel, EMPTY: ammo}, before)
            case ev.Placed(unit, on_table) if unit in before.scenario.fighters:
                if before.units[unit].on_table and not on_table:
                    self._add(AWAY, unit, before)
                elif on_table and not before.units[unit].on_table:
                    self._take_back(AWAY, unit, before)

    def table(self, battle: Battle) -> Table:
        units, sides = battle.scenario.all_units, battle.scenario.sides
        counts = Counter((LOST, units[id_].side) for id_, u in battle.units.items() if u.destroyed)
        for (row, unit), count in self._counts.items():
            counts[row, units[unit].side] += count
        counts.update({(CAPTURES, side): n for side, n in self._captures.items()})
        shown = [DRY, AWAY, EMPTY, RESUPPLIED, LOST]
        if battle.scenario.morale:
            shown.append(SHAKEN)
        if self._captures:
            shown.append(CAPTURES)
        rows = [[_(row), *(str(counts[row, side.id]) for side in sides)] for row in shown]
        return Table([_("In all"), *(side.name for side in sides)], rows)

    def _stocks(self, unit: str, has: dict[str, bool], before: Battle) -> None:
        had = {DRY: before.fighter(unit).fuel, EMPTY: before.fighter(unit).ammo}
        resupplied = False
        for row in has:
            if had[row] and not has[row]:
                self._add(row, unit, before)
            elif has[row] and not had[row] and not self._take_back(row, unit, before):
                resupplied = True
        if resupplied:
            self._add(RESUPPLIED, unit, before)

    def _add(self, row: str, unit: str, battle: Battle) -> None:
        self._counts[row, unit] += 1
        self._latest[row, unit] = battle.turn

    def _take_back(self, row: str, unit: str, battle: Battle) -> bool:
        in_this_turn = self._latest.pop((row, unit), None) == battle.turn
        self._counts[row, unit] -= in_this_turn
        return in_this_turn
