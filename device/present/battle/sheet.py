"""All that one viewer sees of a battle, and can do in it. Parts are made when asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle import menus, news, offers, rows, status
from quartermaster.device.present.battle.checklist import checklist
from quartermaster.device.present.battle.steps import Place, Steps
from quartermaster.device.present.model import Badge, Item, News, Offer, Row, Slot
from quartermaster.device.present.names import about, name_of
from quartermaster.rules import commands as cmd
from quartermaster.rules.scenario import TABLE
from quartermaster.rules.views import BattleView


@dataclass(frozen=True, slots=True)
class Question:
    """Play waits for one of its answers."""

    title: str
    answers: Sequence[Offer]


@dataclass(frozen=True, slots=True)
class Army:
    place: int  # among the sides, which gives it its colour
    name: str
    note: str
    rows: Sequence[Row]


@dataclass(frozen=True, slots=True)
class LastRoll:
    told: News
    good: bool
    key: str  # the same for the same roll
    fresh: bool  # it is still what the players are dealing with


@dataclass(frozen=True, slots=True)
class Deck:
    left: Sequence[str]
    size: int
    count: str
    changes: Sequence[str]  # the checklist, once it is no longer the news


class Sheet:
    def __init__(self, view: BattleView) -> None:
        self.view = view
        self._battle = view.battle
        self.seated = view.viewer != TABLE
        self.over = view.over
        self.last_turn = view.battle.scenario.last_turn
        self.dealing = not (view.battle.drawn or view.over)  # the checklist is the news
        self.needs_cards = view.battle.scenario.deck != "box"

    # What is happening.

    @cached_property
    def now(self) -> News:
        return news.standing(self.view)

    @cached_property
    def told(self) -> News | None:
        return news.latest(self.view)

    @property
    def last_roll(self) -> LastRoll | None:
        """Only this turn's. Beside an undo, older dice would look like a second try."""
        battle, roll = self._battle, self._battle.last_roll
        if roll is None or roll.turn < battle.turn or self.view.undone or self.over:
            return None
        fresh = bool(self.told.verdict) if self.told else roll.unit == battle.active
        told = news.rolled(roll, battle.outcome, self.view)
        return LastRoll(told, roll.good, " ".join(map(str, roll.key)), fresh)

    @property
    def shortages(self) -> list[Badge]:
        return [Badge(kind, name) for kind, name in status.shortages(self._battle).items()]

    @property
    def board(self) -> list[tuple[str, str]]:
        return status.board(self._battle)

    def others_in_need(self, apart: bool) -> dict[str, list[str]]:
        return status.others_in_need(self._battle, apart)

    @property
    def progress(self) -> str:
        return news.progress(self.view)

    @property
    def checklist(self) -> list[str]:
        return [*checklist(self.view), *offers.still_to_draw(self.view)]

    @property
    def deck(self) -> Deck:
        left = [name_of(card, self.view) for card in self._battle.deck_as_printed]
        changes = [] if self.dealing else checklist(self.view)
        return Deck(left, len(self._battle.dealt), offers.cards_left(len(left)), changes)

    @property
    def result(self) -> News:
        losses = []
        for side in self._battle.scenario.sides:
            units = [self._battle.units[unit] for unit in self._units_of(side.id)]
            lost = sum(unit.destroyed for unit in units)
            words = _("{lost} of {all} lost").format(lost=lost, all=len(units))
            losses.append(about(side.name, words))
        return News(news.result(self.view), losses)

    # What comes next.

    @cached_property
    def _steps(self) -> Steps:
        return Steps(self.view)

    @cached_property
    def steps(self) -> list[Offer]:
        """For buttons, each with its role."""
        return self._steps.for_buttons()

    @property
    def dock(self) -> list[Sequence[Place]]:
        if winner := self.winner:
            return [[offers.group("winner", winner.title, winner.answers)]]
        return self._steps.for_phones()

    @cached_property
    def double(self) -> Question | None:
        """A4: a shot that was rolled unnamed has turned out a double."""
        shooters, roll = offers.shooters(self.view), self._battle.unnamed
        if not (shooters and roll):
            return None
        faces = "·".join(map(str, roll.faces))
        return Question(_("Whose double? {faces}").format(faces=faces), shooters)

    @property
    def winner(self) -> Question | None:
        """D7: its last turn has ended the battle."""
        answers = offers.winners(self.view) if self.over and not self._battle.judged else []
        return Question(_("Who won?"), answers) if answers else None

    @property
    def may_end(self) -> bool:
        return bool(offers.winners(self.view))

    def tapped(self, card: str) -> Offer:
        """G4: a called unit's card activates it, unless that card is still to be drawn."""
        battle = self._battle
        unit = battle.scenario.card_owners.get(card)
        if unit and unit in battle.callable and not battle.holds(card):
            return Offer(name_of(unit, self.view), cmd.Call(unit))
        draw = Offer(name_of(card, self.view), cmd.Draw(card), verb=_("Draw it"))
        if battle.unnamed and offers.draws([card], self.view):
            return offers.minding_the_double(draw, self.view)
        return draw

    def in_hand(self, card: str) -> str | None:
        """The unit whose card this is, if it has been played in this turn."""
        battle = self._battle
        unit = battle.scenario.card_owners.get(card)
        played = card in battle.drawn or unit in battle.answered
        return unit if played and not self.over else None

    @property
    def end_turn(self) -> list[Offer]:
        return offers.end_turn(self.view)

    @property
    def next_turn(self) -> list[Offer]:
        return offers.next_turn(self.view)

    @property
    def reactions(self) -> list[Offer]:
        return offers.reactions(self.view)

    @property
    def doubles(self) -> Question | None:
        """A4, with the players' own dice."""
        answers = offers.doubles(self.view)
        return Question(_("Whose double?"), answers) if answers else None

    @property
    def deployments(self) -> list[Offer]:
        return offers.deployments(self.view)

    @property
    def besides(self) -> list[Item]:
        """What can be done at this moment but has no button of its own."""
        aside = (step for step in self.steps if step.role in ("aside", "") and not step.final)
        rarer = (offer for offer in self.reactions if offer.id != "usual-reaction")
        found: list[Item] = [*offers.nobodys_double(self.view), *rarer]
        for step in aside:
            leaves = isinstance(step.command, cmd.Leave)  # ROLL may have come twice
            found.append(
                replace(step, confirm=[self.now.title], verb=step.label) if leaves else step
            )
        return [*found, *offers.group("deploy", _("Deploy supply"), self.deployments)]

    @property
    def draws(self) -> list[Offer]:
        return offers.draws(self._battle.deck, self.view)

    @property
    def shared_cards(self) -> list[Slot]:
        """This turn's that are no unit's. One that has been drawn keeps its place."""
        battle, slots = self._battle, []
        for card in battle.scenario.draws:
            if card in battle.dealt and card not in battle.scenario.card_owners:
                words = _("Draw: {card}").format(card=name_of(card, self.view))
                draws = offers.draws([card], self.view)
                slots.append(Slot(words, [replace(draw, label=words) for draw in draws]))
        return slots

    @property
    def settings(self) -> list[Slot]:
        return menus.settings(self.view)

    # The units.

    @cached_property
    def units(self) -> list[str]:
        """In the order of their cards."""
        return sorted(self._battle.units, key=self._battle.scenario.draws.__getitem__)

    @property
    def armies(self) -> list[Army]:
        """The viewer's own comes first."""
        sides = list(enumerate(self._battle.scenario.sides))
        sides.sort(key=lambda placed: placed[1].id != self.view.viewer)
        return [self._army(place, side.id) for place, side in sides]

    @property
    def legend(self) -> list[Badge]:
        return rows.legend()

    @property
    def targets(self) -> tuple[str, dict[str, str]]:
        """What to ask for, and the units that can be hit or lost, by name."""
        alive = (unit for unit in self.units if not self._battle.units[unit].destroyed)
        asked = _("Who is hit or lost?") if self._battle.scenario.morale else _("Who is lost?")
        return asked, offers.names(alive, self.view)

    @property
    def mishap(self) -> str:
        return _("Hits, a loss…") if self._battle.scenario.morale else _("A loss…")

    def name(self, unit: str) -> str:
        return name_of(unit, self.view)

    def side(self, unit: str) -> str:
        return name_of(self._battle.scenario.all_units[unit].side, self.view)

    def status(self, unit: str) -> list[str]:
        return status.status(self._battle, unit)

    def particulars(self, unit: str) -> list[str]:
        return status.particulars(self._battle, unit)

    def menu(self, unit: str) -> list[Slot]:
        return menus.for_unit(unit, self.view)

    def shots(self, unit: str) -> list[Offer]:
        return [*offers.shots(unit, self.view), *offers.defence(unit, self.view)]

    def loss(self, unit: str) -> list[Offer]:
        return offers.loss(unit, self.view)

    def short_of_a_loss(self, unit: str) -> list[Item]:
        """What else the enemy can do to it."""
        view = self.view
        return [*offers.hits(unit, view), *offers.spotting(unit, view), *offers.capture(unit, view)]

    def _army(self, place: int, side: str) -> Army:
        units = self._units_of(side)
        fighters = self._battle.fighters
        n = sum(fighters[unit].in_need for unit in units if unit in fighters)
        note = ngettext("{n} unit in need", "{n} units in need", n).format(n=n) if n else ""
        return Army(place, self.name(side), note, [rows.row(unit, self.view) for unit in units])

    def _units_of(self, side: str) -> list[str]:
        specs = self._battle.scenario.all_units
        return [unit for unit in self.units if specs[unit].side == side]
