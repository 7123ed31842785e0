"""The next steps of play: which button of the box has each, and where each lies on a phone."""

from collections.abc import Sequence
from dataclasses import replace

from quartermaster.device.i18n import _
from quartermaster.device.present.battle import offers, rolls
from quartermaster.device.present.battle.offers import allowed, group
from quartermaster.device.present.battle.status import alongside, stocks
from quartermaster.device.present.model import Item, Offer, Role
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import duties, supply
from quartermaster.rules.views import BattleView

Place = Sequence[Item]


class Steps:
    """What one viewer can do in the activation, and the way on from it."""

    def __init__(self, view: BattleView) -> None:
        battle, unit = view.battle, view.battle.active
        self._view = view
        self._rolls = _owed(view)
        self._shots = offers.shots(unit, view) if unit else []
        self._moves = _moves(unit, view) if unit and unit in battle.scenario.fighters else []
        self._drives = _drives(unit, view) if unit and unit in battle.scenario.trucks else []
        self._calls = offers.calls(view)
        self._next_card = offers.next_card(view)
        self._end_turn = [] if battle.cards_left else offers.end_turn(view)

    def for_buttons(self) -> list[Offer]:
        """Each has its role. With their own dice, a roll's two outcomes take UP and DOWN (X3)."""
        first, *later = self._rolls.values() or [[]]
        later_rolls = _as("second", *later)
        if self._drives and not first:
            return [*_as("option", self._drives), *_as("aside", self._next_card, self._end_turn)]
        others = [*later_rolls, *self._moves, *self._shots]
        if first and self._view.battle.own_dice:
            aside = others, self._drives, self._next_card, self._end_turn
            return [*first, *_as("main", self._calls), *_as("aside", *aside)]
        onward = self._calls or self._next_card
        main = first or self._plain_shot() or onward or ([] if others else self._end_turn)
        calls_on_down = self._calls and self._calls is not main
        second = [o for o in (self._calls if calls_on_down else others) if o not in main]
        every = [*others, *self._drives, *self._calls, *self._next_card, *self._end_turn]
        aside_ = [offer for offer in every if offer not in (*main, *second)]
        on_down = _as("second", second) if calls_on_down else second
        return [*_as("main", main), *on_down, *_as("aside", aside_)]

    def for_phones(self) -> list[Sequence[Place]]:
        """Rows of places. No step ever follows another in the same place, so a tap that is
        repeated does nothing new. An empty row lets those above it drop, so in each column
        only one place acts at a single tap.
        """
        view, owed = self._view, dict(self._rolls)
        active = view.battle.active
        acts = active and view.battle.scenario.all_units[active].side == offers.own_side(view)
        reactions = [] if acts else offers.reactions(view)
        shots, aside = self._shots, reactions
        if offers.own_side(view) and active and not shots:  # a side's shot is then a reaction
            shots, aside = reactions[:1], reactions[1:]
        moving = [*owed.pop("fuel", ()), *owed.pop("test", ())]
        double = group("shooters", _("Whose double?"), self.whose_double())
        attempts = [offer for roll in owed.values() for offer in roll]
        drives: Place = self._drives
        if moving or len(drives) > 2:
            drives = group("drives", _("Resupply"), drives)
        onward: Place = [*self._next_card, *self._end_turn]
        others = [*self._moves, *aside]
        rarer: Place = group("more", others[0].label if len(others) == 1 else _("More"), others)
        if not onward:  # so that one row is usually enough
            onward, rarer = rarer, []
        rows: list[Sequence[Place]] = [
            [drives],
            [[*double, *self._calls], rarer, attempts],
            [moving, shots, onward],
        ]
        return [row for row in rows if any(row)]

    def whose_double(self) -> list[Offer]:
        return [*offers.shooters(self._view), *offers.nobodys_double(self._view)]

    def _plain_shot(self) -> list[Offer]:
        """ROLL fires unless it is what draws the next card, or the box rolls no dice."""
        battle = self._view.battle
        return [] if battle.own_dice or battle.scenario.deck == "box" else self._shots


def _as(role: Role, *lists: Sequence[Offer]) -> list[Offer]:
    return [replace(offer, role=role) for offers_ in lists for offer in offers_]


def _owed(view: BattleView) -> dict[str, list[Offer]]:
    """For each kind of roll that the active unit owes: the roll, or its two outcomes."""
    battle, found = view.battle, dict[str, list[Offer]]()
    for roll in duties.owed(battle):
        assert roll.duty
        words, command = rolls.wording(roll.kind, battle, battle.acting()), roll.duty.command
        if not allowed(view, [command(None)]):
            continue
        if battle.own_dice:
            good = Offer(words.good.told, command(True), "good")
            found[roll.kind] = [good, Offer(words.bad.told, command(False), "second")]
        else:
            found[roll.kind] = [Offer(words.button, command(None), "main")]
    return found


def _moves(unit: str, view: BattleView) -> list[Offer]:
    """A move with no roll is among them only if it changes something (S7)."""
    battle = view.battle
    frees_a_truck = supply.serving(battle, unit) and not duties.roll_of("fuel").is_owed(
        battle, unit
    )
    return allowed(view, [cmd.Leave(), cmd.Move()] if frees_a_truck else [cmd.Leave()])


def _drives(truck: str, view: BattleView) -> list[Offer]:
    """Units that no other has reached come first, each with its need."""
    battle, found = view.battle, list[Offer]()
    others = [u for u in supply.waiting_for(battle, truck) if u != battle.supplier(truck).target]
    for unit in sorted(others, key=lambda unit: bool(supply.serving(battle, unit))):
        need, served = stocks(supply.wanted(battle, truck, unit)), alongside(battle, unit)
        reach = allowed(view, [cmd.Reach(unit)])
        found += (replace(o, label=f"{o.label} ({need})", detail=served) for o in reach)
    return found + allowed(view, [cmd.Drive()])
