"""What has changed since a seat last looked, in words."""

from collections.abc import Iterator, Sequence

from quartermaster.device.game.unseen import KEPT, Change
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import battles, news
from quartermaster.device.present.names import about, name_of, turn_name
from quartermaster.rules import events as ev
from quartermaster.rules.scenario import GM
from quartermaster.rules.views import CampaignView


def lines(changes: Sequence[Change], view: CampaignView) -> list[str]:
    """Oldest first."""
    told = [_("Earlier changes are in the report.")] * (len(changes) == KEPT)
    routine: list[ev.Event] = []  # turns in which nothing else happened share one line
    for change in changes:
        words = [*filter(None, (_line(event, view) for event in change.events))]
        if words := _undone(change, words) if change.undone else words:
            told += [*_accounts(routine), *words]
            routine = []
        routine += () if change.undone else change.events
    return [*told, *_accounts(routine)]


def _undone(change: Change, words: list[str]) -> list[str]:
    if turns := _turns(change.events):
        return [_("The GM went back to turn {turn}.").format(turn=turns[0] - 1)]
    return [_("Undone: {action}").format(action=w) for w in (*words, *_accounts(change.events))]


def _turns(events: Sequence[ev.Event]) -> list[int]:
    return [event.turn for event in events if isinstance(event, ev.TurnBegan)]


def _accounts(events: Sequence[ev.Event]) -> Iterator[str]:
    upkeeps = (event for event in events if isinstance(event, ev.UpkeepPaid))
    paid = sum(upkeep.from_points + sum(upkeep.from_depots.values()) for upkeep in upkeeps)
    produced = sum(event.points for event in events if isinstance(event, ev.Produced))
    sums = ((_("paid {points}"), paid), (_("produced {points}"), produced))
    words = ", ".join(text.format(points=points) for text, points in sums if points)
    match _turns(events):
        case [first, *_between, last]:
            when = _("Turns {first} to {last}").format(first=first, last=last)
        case [turn]:
            when = turn_name(turn)
        case _:
            when = _("Points") if words else ""
    if when:
        yield about(when, words) if words else when


def _line(event: ev.Event, view: CampaignView) -> str:
    if words := _of_side(event, view):
        side = getattr(event, "side", "")
        return about(name_of(side, view), words) if view.viewer == GM else words
    if words := _of_unit(event, view):
        unit = view.units.get(getattr(event, "unit", ""))  # its arrival may have been undone
        return about(unit.name, words) if unit else ""
    return _of_all(event, view)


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
            names = ", ".join(name_of(unit, view) for unit in units)
            return about(battle, _("Fought by {units}").format(units=names))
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
            return _("lost {troops}").format(troops=", ".join(name_of(t, view) for t in troops))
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
            return about(battle, _("A battle is called"))
        case ev.Settled(battle):
            return about(battle, _("Settled"))
        case ev.CalledOff(battle):
            return about(battle, _("Called off"))
        case ev.EndAgreed(side, winner):
            return news.proposal([side], winner, view)
        case ev.EndDeclined(side):
            return about(name_of(side, view), _("Play on"))
        case ev.GameEnded():
            return _("Game over")
    return ""
