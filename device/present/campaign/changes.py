"""What has changed since a seat last looked, in words."""

from collections.abc import Iterable, Iterator, Sequence

from quartermaster.device.game.unseen import KEPT, Change
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import areas, battles, news
from quartermaster.device.present.names import about, area_name, listing, name_of, turn_name
from quartermaster.rules import events as ev
from quartermaster.rules.refusal import Reason
from quartermaster.rules.scenario import GM
from quartermaster.rules.views import CampaignView


def lines(changes: Sequence[Change], view: CampaignView) -> list[str]:
    """Oldest first."""
    told = [_("Earlier changes are in the report.")] if len(changes) == KEPT else []
    routine: list[Change] = []  # turns in which nothing else happened share their lines
    for change in changes:
        words = [line for event in change.events for line in _lines(event, view)]
        if change.undone:
            words = _undone(change, words)
        if words:
            told += [*_accounts(routine), *words]
            routine = []
        if not change.undone:
            routine.append(change)
    return [*told, *_accounts(routine)]


def _undone(change: Change, words: list[str]) -> list[str]:
    for event in change.events:
        if isinstance(event, ev.TurnBegan):
            return [_("The GM went back to turn {turn}.").format(turn=event.turn - 1)]
    return [_("Undone: {action}").format(action=w) for w in (*words, *_accounts([change]))]


def _accounts(changes: Sequence[Change]) -> Iterator[str]:
    """Each sum stands under the turns that it was paid for, or produced in."""
    paid: dict[int, int] = {}
    produced: dict[int, int] = {}
    for change in changes:
        turn = change.turn
        for event in change.events:
            match event:
                case ev.TurnBegan():
                    turn = event.turn
                case ev.UpkeepPaid(_side, from_points, from_depots) if from_points or from_depots:
                    paid[turn] = paid.get(turn, 0) + from_points + sum(from_depots.values())
                case ev.Produced(_side, points) if points:
                    produced[turn] = produced.get(turn, 0) + points
    for words, sums in ((_("paid {points}"), paid), (_("produced {points}"), produced)):
        if sums:
            first, last = min(sums), max(sums)
            span = _("Turns {first} to {last}").format(first=first, last=last)
            when = turn_name(first) if first == last else span
            yield about(when, words.format(points=sum(sums.values())))


def _lines(event: ev.Event, view: CampaignView) -> list[str]:
    if told := [*filter(None, [_of_side(event, view)]), *_on_the_map(event, view)]:
        side = name_of(getattr(event, "side", ""), view)
        return [about(side, words) if view.viewer == GM else words for words in told]
    if words := _of_unit(event, view):
        unit = view.units.get(getattr(event, "unit", ""))  # its arrival may have been undone
        return [about(unit.name, words)] if unit else []
    words = _of_all(event, view)
    return [words] if words else []


def _on_the_map(event: ev.Event, view: CampaignView) -> Iterator[str]:
    def names(ids: Iterable[str]) -> str:
        return ", ".join(area_name(area, view) for area in ids)

    match event:
        case ev.Marched(paths=paths, halted=halted):
            for unit, path in paths.items():
                words = _("halted in {area}") if unit in halted else _("now in {area}")
                where = words.format(area=names(path[-1:])) if path else _("could not leave")
                yield about(name_of(unit, view), where)
        case ev.FellBack(places=places):
            for unit, area in places.items():
                yield about(
                    name_of(unit, view), _("fell back to {area}").format(area=names([area]))
                )
        case ev.AreasTaken(areas=taken):
            yield about(_("Areas taken"), names(taken))
        case ev.AreasLost(areas=lost):
            yield about(_("Areas lost"), names(lost))
        case ev.DepotsLost(depots=depots):
            yield news.plundered(depots)
        case ev.SupplyTraced(isolated=isolated, relieved=relieved):
            yield from (about(name_of(unit, view), _("Isolated")) for unit in isolated)
            yield from (about(name_of(unit, view), _("Relieved")) for unit in relieved)
        case ev.Sighted(areas=sighted):
            for area, seen in sighted.items():
                if seen.units:
                    words = _("Sighted in {area}").format(area=names([area]))
                    yield about(words, areas.forces(seen.units, view))


def _of_side(event: ev.Event, view: CampaignView) -> str:
    match event:
        case ev.Requested(turns=turns):
            return news.request(turns)
        case ev.Stocked(depot=depot, points=points):
            return _("Depot {name} {points:+}").format(name=depot, points=points)
        case ev.PointsAdded(points=points):
            return _("Points {points:+}").format(points=points)
        case ev.ProductionSet(points=points, from_turn=turn):
            return news.production(points, turn)
        case ev.UpkeepPaid(shortfall=points) if points:
            return news.shortfall(points)
        case ev.DeliveriesPaid():
            return battles.paid(event)
        case ev.Rested(morale=morale):
            return about(_("Units"), _("Morale {morale}").format(morale=morale))
        case ev.Committed(battle=battle, units=units):
            words = _("Fought by {units}").format(units=listing(units, view))
            return about(area_name(battle, view), words)
        case ev.Written(by_gm=by_gm):
            return _("A message from the GM") if by_gm else _("Orders to the GM")
    return ""


def _of_unit(event: ev.Event, view: CampaignView) -> str:
    match event:
        case ev.MoraleSet(morale=morale):
            return _("Morale {morale}").format(morale=morale)
        case ev.IsolationSet(isolated=isolated):
            return _("Isolated") if isolated else _("Relieved")
        case ev.Destroyed():
            return _("Destroyed")
        case ev.BroughtBack():
            return _("Brought back")
        case ev.UpkeepSet(upkeep=upkeep):
            return _("Upkeep {points}").format(points=upkeep)
        case ev.PlaceSet(place=place):
            return news.place(place, view)
        case ev.TroopsLost(troops=troops):
            return _("lost {troops}").format(troops=listing(troops, view))
        case ev.Rebuilt(troop=troop):
            return _("rebuilt {troop}").format(troop=name_of(troop, view))
        case ev.Routed(route=route):
            return news.route(route, view)
    return ""


def _of_all(event: ev.Event, view: CampaignView) -> str:
    match event:
        case ev.Arrived(unit):
            return _("{unit} arrives").format(unit=unit.name)
        case ev.TruceBegan(turns):
            return news.begun(turns)
        case ev.TruceEnded():
            return _("The truce is over.")
        case ev.BattleCalled(battle):
            return about(area_name(battle, view), _("A battle is called"))
        case ev.Settled(battle, winner=str(winner)):
            return about(area_name(battle, view), battles.verdict(winner, view))
        case ev.Settled(battle):
            return about(area_name(battle, view), _("Settled"))
        case ev.CalledOff(battle):
            return about(area_name(battle, view), _("Called off"))
        case ev.Conceded(side):
            return _(Reason.CONCEDED.value).format(name=name_of(side, view))
        case ev.EndLapsed():
            return _("The proposal to end the game has lapsed.")
        case ev.EndAgreed(side, winner):
            return news.proposal([side], winner, view)
        case ev.EndDeclined(side):
            return about(name_of(side, view), _("Play on"))
        case ev.GameEnded():
            return _("Game over")
    return ""
