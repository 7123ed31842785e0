"""All that one viewer sees of a campaign. The OLED and the pages only lay it out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from quartermaster.device.game.cards import Notices
from quartermaster.device.game.orders import Look
from quartermaster.device.game.unseen import Change
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import (
    areas,
    battles,
    changes,
    labels,
    marker,
    news,
    offers,
    units,
)
from quartermaster.device.present.campaign.picture import Picture, picture
from quartermaster.device.present.model import Group, Item, News, Offer, Row, Track
from quartermaster.device.present.names import about, area_name, phase_name, turn_name
from quartermaster.rules.refusal import Reason
from quartermaster.rules.scenario import GM, TABLE
from quartermaster.rules.views import CampaignView


class UnitRow(NamedTuple):
    row: Row
    morale: int | None  # None once it is destroyed


@dataclass(frozen=True, slots=True)
class TruceRequest:
    words: str
    asked: bool
    warnings: Sequence[str]
    offers: Sequence[Offer]
    hint: str  # for the general whose request it is


@dataclass(frozen=True, slots=True)
class Headquarters:
    """A side whose secrets the viewer may see."""

    id: str
    name: str
    place: int  # among the sides
    figures: Mapping[str, str]
    notes: Sequence[str]
    points: Sequence[Item]
    letters: Sequence[offers.Message] | None  # None without a GM
    write: Sequence[Offer]
    request: TruceRequest
    depots: Sequence[Item]
    units: Sequence[UnitRow]
    reinforcements: Sequence[Item]


@dataclass(frozen=True, slots=True)
class OpenBattle:
    id: str
    name: str
    facts: Sequence[str]
    items: Sequence[Item]
    theirs: bool  # the viewer is in it or is its GM, and it has opened


class Marcher(NamedTuple):
    """A unit that can be given a route now."""

    id: str
    name: str
    place: str
    speed: int
    route: Sequence[str]
    whereabouts: str
    order: str  # its route, in words
    warnings: Sequence[str]
    stay: Offer  # with areas for its `route`, it is the order to march


class Sheet:
    """Each part is worked out when it is asked for."""

    def __init__(self, view: CampaignView, notices: Notices, unseen: Sequence[Change]) -> None:
        self.view = view
        self._notices = notices
        self._unseen = unseen

    # The marker, and the news.

    @property
    def seated(self) -> bool:
        return self.view.viewer != TABLE

    @property
    def is_gm(self) -> bool:
        return self.view.viewer == GM

    @property
    def turn(self) -> str:
        return turn_name(self.view.turn, self.view.last_turn)

    @property
    def title(self) -> str:
        return about(self.turn, _("Game over") if self.view.over else news.marker(self.view))

    @cached_property
    def now(self) -> News:
        return news.standing(self.view, self._notices)

    @property
    def track(self) -> Track | None:
        """The turn's phases, or the truce's turns."""
        view, truce = self.view, self.view.truce
        if view.over:
            return None
        if truce:
            turns = range(truce.first_turn, truce.last_turn + 1)
            return Track([str(turn) for turn in turns], turns.index(view.turn), "flag")
        return Track([phase_name(phase) for phase in view.phases], view.phases.index(view.phase))

    @cached_property
    def changes(self) -> list[str]:
        return changes.lines(self._unseen, self.view)

    @property
    def seen(self) -> Offer:
        return Offer(_("Got it"), Look())

    @property
    def briefing(self) -> list[str]:
        """What the turn has brought, and then whatever else has changed."""
        standing = news.news(self.view, self._notices)
        return standing + [line for line in self.changes if line not in standing]

    @property
    def ending(self) -> list[str]:
        return [_("Game over"), *news.ending(self.view)] if self.view.over else []

    def replacements(self, replaced: Mapping[str, int]) -> list[str]:
        return news.replacements(replaced, self.view)

    @property
    def moves(self) -> list[Offer]:
        return marker.moves(self.view)

    @property
    def readiness(self) -> list[Offer]:
        return marker.readiness(self.view)

    @property
    def take_back(self) -> list[Offer]:
        return marker.take_back(self.view)

    @property
    def last_entry(self) -> str:
        entry = self.view.own_undo or self.view.undo
        return labels.describe(entry, self.view) if entry else ""

    @property
    def proposals(self) -> list[str]:
        return news.proposals(self.view)

    @property
    def verdicts(self) -> list[Offer]:
        return marker.verdicts(self.view)

    @property
    def ways_out(self) -> list[Group]:
        """Those that can be taken now."""
        ways = (self._victory(marker.endings), self._concession())
        return [group for group in ways if group.items()]

    # The sides.

    @property
    def headquarters(self) -> Iterator[Headquarters]:
        return map(self._headquarters, self.view.sides)

    def request(self, side: str) -> TruceRequest:
        view, asked = self.view, self.view.sides[side].request
        offered = offers.truce(side, view)
        secret = [_("No other side learns of it unless a truce begins.")]
        return TruceRequest(
            news.request(asked),
            bool(asked),
            news.too_long(view, asked) if offered and asked else [],
            offered,
            " ".join(secret if asked else [*secret, *news.too_long(view)]),
        )

    @property
    def truce_answers(self) -> list[Offer]:
        """T5: a general has the same ones whether or not they have asked."""
        return offers.truce_answers(self.view.viewer, self.view)

    def survivors(self, side: str) -> dict[str, str]:
        own = self.view.units.items()
        return {id_: unit.name for id_, unit in own if unit.side == side and not unit.destroyed}

    def unit(self, id_: str) -> UnitRow | None:
        if (unit := self.view.units.get(id_)) is None:
            return None
        return UnitRow(units.row(id_, self.view), None if unit.destroyed else unit.morale)

    def purse(self, side: str) -> Group:
        title = about(self.view.side_names[side], news.points(self.view.sides[side]))
        return Group("points", title, partial(offers.purse, side, self.view))

    # The battles.

    @property
    def battles(self) -> list[OpenBattle]:
        view = self.view
        return [
            OpenBattle(
                name,
                area_name(name, view),
                [battles.stage(name, view), *battles.facts(name, view)],
                battles.actions(name, view),
                view.viewer in (GM, *battle.sides) and not battle.uncommitted,
            )
            for name, battle in view.battles.items()
        ]

    @property
    def new_battles(self) -> list[Offer]:
        return battles.new(self.view)

    @property
    def score(self) -> list[str]:
        return news.score(self.view)

    def battle_menu(self) -> list[Item]:
        return [*battles.listed(self.view), *self.new_battles, *self.score]

    @property
    def has_to_settle(self) -> bool:
        return any(battle.decided for battle in self.view.battles.values())

    # The map.

    @cached_property
    def picture(self) -> Picture | None:
        return picture(self.view) if self.view.map else None

    @property
    def goals(self) -> list[str]:
        return list(areas.standing(self.view))

    @property
    def areas(self) -> Group:
        return Group("areas", _("Areas"), partial(areas.listed, self.view))

    @cached_property
    def marchers(self) -> list[Marcher]:
        view, marchers = self.view, []
        for id_ in units.marchers(view):
            unit, route = view.units[id_], units.route_of(id_, view)
            words = area_name(unit.place, view), news.route(route, view), units.slowed(id_, view)
            stay = units.stay(id_, view)
            marchers.append(Marcher(id_, unit.name, unit.place, unit.speed, route, *words, stay))
        return marchers

    def orders(self, unit: str) -> list[Item]:
        return units.orders(unit, self.view)

    # All of it as a menu, whose rows keep their places whatever the game's state.

    @property
    def menu(self) -> list[Group | Offer]:
        view = self.view
        fights = _("Battles: {n}").format(n=len(view.battles))
        rows: list[Group | Offer] = []
        if view.map:
            rows += [Group("march", _("March"), self._marching), Group("map", _("Map"), self._map)]
        if self.is_gm:
            rows += map(self._side, view.sides)
        else:
            rows += offers.for_side(view.viewer, view)
            rows += self.moves  # two of them, unless there is a GM
        rows.append(Group("battles", fights, self.battle_menu))
        if self.is_gm or not view.gm:
            rows.append(self._victory(self._endings_and_answers))
        return [*rows, self._concession()]

    def _marching(self) -> list[Item]:
        view = self.view
        groups = [
            Group(f"unit-{id_}", view.units[id_].name, partial(units.orders, id_, view))
            for id_ in units.marchers(view)
        ]
        return [*groups] or [_(Reason.TOO_LATE_TO_MARCH.value)]

    def _map(self) -> list[Item]:
        view = self.view
        rows = [Group("routes", _("Routes"), partial(areas.routes, view)), self.areas]
        if not self.is_gm:
            rows.insert(0, Group("sightings", _("Sightings"), partial(areas.enemies_sighted, view)))
        return [*rows, *self.goals]

    def _side(self, side: str) -> Group:
        view, has = self.view, self.view.sides[side]
        detail = [news.points(has), news.request(has.request)]
        return Group(
            f"side-{side}", view.side_names[side], partial(offers.for_side, side, view), detail
        )

    def _endings_and_answers(self, view: CampaignView) -> list[Item]:
        if view.truce and not view.over:
            return [_(Reason.IN_TRUCE.value)]
        return [*marker.endings(view), *marker.verdicts(view)]

    def _victory(self, items: Callable[[CampaignView], Sequence[Item]]) -> Group:
        return Group("end", _("Victory"), partial(items, self.view))

    def _concession(self) -> Group:
        return Group("concede", _("Concede"), partial(marker.concessions, self.view))

    def _headquarters(self, side: str) -> Headquarters:
        view, has = self.view, self.view.sides[side]
        figures = {
            _("Points"): str(has.points),
            _("Production"): f"+{has.production}",
            _("Upkeep"): f"−{view.upkeep[side]}" if view.upkeep[side] else "0",
        }
        own = [id_ for id_, unit in view.units.items() if unit.side == side]
        rebuilds = (offer for id_ in own for offer in units.rebuilds(id_, view))
        return Headquarters(
            side,
            view.side_names[side],
            list(view.side_names).index(side),
            figures,
            news.outlook(side, view),
            offers.points(side, view),
            offers.recent_messages(side, view) if view.gm else None,
            offers.letter(side, view),
            self.request(side),
            offers.depots(side, view),
            [row for row in map(self.unit, own) if row],
            [*units.due(side, view), *rebuilds, *units.arrival(side, view)],
        )
