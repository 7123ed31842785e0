"""What a viewer can do in a campaign now: in which order, in what words, and what to confirm."""

from dataclasses import replace
from functools import partial
from itertools import count

from quartermaster.device.game.orders import Undo
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import news
from quartermaster.device.present.campaign.labels import describe, label
from quartermaster.device.present.model import Field, Group, Item, Offer
from quartermaster.device.present.names import about
from quartermaster.rules import commands as cmd
from quartermaster.rules.campaign.letters import MAX_TEXT
from quartermaster.rules.campaign.truce import MAX_TRUCE
from quartermaster.rules.scenario import GM, MAX_NAME, MAX_POINTS
from quartermaster.rules.schema import tidy
from quartermaster.rules.views import CampaignView

ANY_POINTS = range(MAX_POINTS + 1)
MORALES = range(11)


def marker(view: CampaignView) -> list[Offer]:
    """The ways to move the turn marker on. What is final (C7) or ends the game asks first."""
    if "end-turn" in view.may:
        step, leap = (cmd.EndTurn, cmd.RunTruce) if view.truce else (cmd.NextPhase, cmd.EndTurn)
        return [replace(_move(step(), view), role="main"), _move(leap(), view)]
    given, back = cmd.Ready(view.viewer, view.word), cmd.Ready(view.viewer, "not-yet")
    return [_plain(back, view) if offer.command == given else offer for offer in readiness(view)]


def readiness(view: CampaignView) -> list[Offer]:
    """Without a GM: that the general is ready to end the turn, and the one other thing to say."""
    if "ready" not in view.may:
        return []
    horizons: list[cmd.Horizon] = ["turn", "truce" if view.truce else "phase"]
    offers = [_move(cmd.Ready(view.viewer, horizon), view) for horizon in horizons]
    final = _("Final once all are ready.")
    return [replace(o, confirm=[final, *o.confirm], verb=_("Ready")) for o in offers]


def _move(command: cmd.CampaignCommand, view: CampaignView) -> Offer:
    """Whatever ends a turn asks first: a truce that it begins is then known for good."""
    offer = _plain(command, view)
    match command:
        case cmd.RunTruce() | cmd.Ready(through="truce") if view.truce:
            ended, verb = view.truce.last_turn, _("Run the truce")
        case cmd.NextPhase() | cmd.Ready(through="phase") if view.phase != view.phases[-1]:
            return offer
        case _:
            ended, verb = view.turn, _("End the turn")
    if view.last_turn and ended >= view.last_turn:
        last = _("The game ends with turn {turn}.").format(turn=view.last_turn)
        return replace(offer, confirm=[last], verb=_("End the game"))
    if isinstance(command, cmd.Ready):
        return offer  # a general's word asks in any case
    return replace(offer, confirm=[_("Turn {turn} begins.").format(turn=ended + 1)], verb=verb)


def endings(view: CampaignView) -> list[Group]:
    """C6: the GM ends the game. Without one, a general can only give their word for an end."""
    if "end-game" not in view.may:
        return []
    winners = [*view.side_names, None]
    if view.viewer == GM:
        plain = (_plain(cmd.EndGame(winner), view) for winner in winners)
        offers = [replace(o, confirm=[_("The game ends.")], verb=_("End the game")) for o in plain]
    else:
        offers = [_word(news.end(winner, view), winner, view) for winner in winners]
    return [Group("end", _("Victory"), lambda: offers)]


def verdicts(view: CampaignView) -> list[Offer]:
    """C6: the answers to an end that has been proposed."""
    if not view.verdicts or "agree-end" not in view.may:
        return []
    others = (w for w in view.verdicts.values() if (view.viewer, w) not in view.verdicts.items())
    agree = (_word(about(_("I agree"), news.end(w, view)), w, view) for w in dict.fromkeys(others))
    return [*agree, _plain(cmd.PlayOn(view.viewer), view)]


def _word(words: str, winner: str | None, view: CampaignView) -> Offer:
    told = [_("The game ends if every general says so in this turn.")]
    return Offer(words, cmd.AgreeEnd(view.viewer, winner), confirm=told, verb=_("I agree"))


def take_back(view: CampaignView) -> list[Offer]:
    """The GM's own last entry, when plain undo would take back a general's later one."""
    if view.own_undo is None:
        return []
    return [Offer(_("Undo my entry"), Undo(own=True), detail=[describe(view.own_undo, view)])]


def for_side(side: str, view: CampaignView) -> list[Item]:
    has = view.sides[side]
    stored = _("Depots: {n}").format(n=sum(has.depots.values()))
    groups = [
        Group("truce", news.request(has.request), partial(truce, side, view)),
        Group("points", news.points(has), partial(purse, side, view)),
        Group("depots", stored, partial(depots, side, view)),
        Group("units", _("Units"), lambda: [*units(side, view), *arrival(side, view)]),
    ]
    letters = Group("letters", _("Messages"), partial(_letters, side, view))
    return [*groups, letters] if view.gm else [*groups]  # T5: there whether or not it has any


def truce(side: str, view: CampaignView) -> list[Offer]:
    if "request" not in view.may:
        return []
    asked, lengths = view.sides[side].request, range(view.minimum_truce, MAX_TRUCE + 1)
    turns = Field("turns", _("How many turns?"), lengths, asked or lengths.start)
    words = _("Ask for a truce")
    ask = Offer(words, cmd.Request(side, lengths.start), fields=[turns], verb=words)
    return [ask, Offer(_("Withdraw"), cmd.Withdraw(side))] if asked else [ask]


def letter(side: str, view: CampaignView) -> list[Offer]:
    """C8."""
    if not ("orders" in view.may and view.gm):
        return []
    command, words = cmd.Orders(side, ""), _("Orders to the GM")
    text = Field("text", words, length=range(1, MAX_TEXT + 1))
    if view.viewer != GM:
        return [Offer(words, command, fields=[text], verb=_("Send"))]
    words = _("Write to {side}").format(side=view.side_names[side])
    return [Offer(words, cmd.Tell(side, ""), fields=[replace(text, caption=words)], verb=_("Send"))]


def _letters(side: str, view: CampaignView) -> list[Item]:
    recent = reversed(news.recent_letters(side, view))
    read = (about(news.letterhead(one, side, view), tidy(one.text)) for one in recent)
    return [*letter(side, view), *read]


def purse(side: str, view: CampaignView) -> list[Item]:
    return [*points(side, view), *news.accounts(side, view)]


def points(side: str, view: CampaignView) -> list[Offer]:
    if "add-points" not in view.may:
        return []
    has = view.sides[side]
    caption = _("Points a turn, from turn {turn}").format(turn=view.next_production)
    output = Field("points", caption, ANY_POINTS, has.production)
    return [
        *_amount(_("Points gained"), cmd.AddPoints(side, 0), MAX_POINTS, _("Gain")),
        *_amount(_("Points spent"), cmd.AddPoints(side, 0, spent=True), has.points, _("Spend")),
        Offer(_("Set production"), cmd.SetProduction(side, 0), fields=[output], verb=_("Set")),
    ]


def depots(side: str, view: CampaignView) -> list[Item]:
    has = view.sides[side]
    rows = {name: _depot_row(name, held) for name, held in has.depots.items()}
    if "depot" not in view.may:
        return [*rows.values(), _("Depots can only be changed in the production phase.")]
    old = (
        Group(f"depot-{n}", row, partial(_depot, side, name, view))
        for n, (name, row) in enumerate(rows.items())
    )
    new = cmd.Depot(side, next(name for name in map(str, count(1)) if name not in rows), 0)
    fields = [_name(), Field("points", _("Points"), range(has.points + 1))]
    return [*old, Offer(_("New depot"), new, fields=fields, verb=_("Build"))]


def _depot_row(name: str, held: int) -> str:
    shown = name if name == tidy(name) else f"“{name}”"  # an old game may have its twin
    return _("Depot {name}: {n}").format(name=shown, n=held)


def _depot(side: str, name: str, view: CampaignView) -> list[Offer]:
    has, put, take = view.sides[side], _("Put in"), _("Take out")
    return [
        *_amount(put, cmd.Depot(side, name, 0), has.points, put),
        *_amount(take, cmd.Depot(side, name, 0, out=True), has.depots[name], take),
    ]


def _amount(words: str, command: cmd.CampaignCommand, most: int, verb: str) -> list[Offer]:
    """Each direction is an offer of its own, so that no number needs a minus."""
    amount = Field("points", _("Points"), range(1, most + 1))
    return [Offer(words, command, fields=[amount], verb=verb)] if most else []


def units(side: str, view: CampaignView) -> list[Group]:
    return [
        Group(id_, unit.name, partial(for_unit, id_, view), [news.unit(unit, view)])
        for id_, unit in view.units.items()
        if unit.side == side
    ]


def for_unit(id_: str, view: CampaignView) -> list[Item]:
    unit = view.units[id_]
    if "set-upkeep" not in view.may:
        return []
    if unit.destroyed:
        return [_plain(cmd.BringBack(id_), view)]
    upkeep = Field("upkeep", _("Upkeep"), ANY_POINTS, unit.upkeep)
    place = Field("place", _("Place"), text=unit.place, length=range(MAX_NAME + 1))
    records = [
        Offer(_("Set upkeep"), cmd.SetUpkeep(id_, 0), fields=[upkeep], verb=_("Set")),
        Offer(_("Set place"), cmd.SetPlace(id_), fields=[place], verb=_("Set")),
    ]
    if view.truce:
        return [*records, _("No morale, isolation or loss in a truce.") + " (T6)"]
    morale = Field("morale", _("Morale"), MORALES, unit.morale)
    lost = [_("{unit} is lost, with all its troops.").format(unit=unit.name)]
    return [
        Offer(_("Set morale"), cmd.SetMorale(id_, 0), fields=[morale], verb=_("Set")),
        _plain(cmd.Isolate(id_, not unit.isolated), view),
        replace(_plain(cmd.Destroy(id_), view), confirm=lost, verb=_("Destroyed")),
        *records,
    ]


def arrival(side: str, view: CampaignView) -> list[Offer]:
    n = sum(unit.side == side for unit in view.units.values()) + 1
    usual = cmd.Arrive(side, _("Unit {n}").format(n=n))
    fields = [
        _name(),
        Field("upkeep", _("Upkeep"), ANY_POINTS, usual.upkeep),
        Field("morale", _("Morale"), MORALES, usual.morale, phone_only=True),
    ]
    offer = Offer(_("New unit"), usual, fields=fields, verb=_("Record"))
    return [offer] if "arrive" in view.may else []


def _plain(command: cmd.CampaignCommand, view: CampaignView) -> Offer:
    return Offer(label(command, view), command, repeats=isinstance(command, cmd.NextPhase))


def _name() -> Field:
    return Field("name", _("Name"), phone_only=True)
