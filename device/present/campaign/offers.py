"""What can be done for one side of a campaign: its request, messages, points and depots."""

from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import news, units
from quartermaster.device.present.campaign.units import ANY_POINTS
from quartermaster.device.present.model import Field, Group, Item, Offer
from quartermaster.device.present.names import about
from quartermaster.rules import commands as cmd
from quartermaster.rules.campaign.letters import MAX_TEXT
from quartermaster.rules.campaign.truce import MAX_TRUCE
from quartermaster.rules.scenario import GM, MAX_POINTS
from quartermaster.rules.schema import tidy
from quartermaster.rules.views import CampaignView


class Message(NamedTuple):
    """C8."""

    turn: int
    head: str
    text: str
    by_gm: bool


def for_side(side: str, view: CampaignView) -> list[Group]:
    has = view.sides[side]
    stored = _("Depots: {n}").format(n=sum(has.depots.values()))
    groups = [
        Group("truce", news.request(has.request), partial(truce, side, view)),
        Group("points", news.points(has), partial(purse, side, view)),
        Group("depots", stored, partial(depots, side, view)),
        Group("units", _("Units"), partial(_units, side, view)),
    ]
    if view.gm:  # T5: there whether or not it has any
        groups.append(Group("letters", _("Messages"), partial(_letters, side, view)))
    return groups


def _units(side: str, view: CampaignView) -> list[Item]:
    rows = (units.row(id_, view) for id_, unit in view.units.items() if unit.side == side)
    groups = (
        Group(row.id, row.name, partial(units.items, row.id, view), row.lines) for row in rows
    )
    return [*groups, *units.arrival(side, view), *units.due(side, view)]


def _open_to(kind: str, side: str, view: CampaignView) -> bool:
    return kind in view.may and side in view.playing


def truce(side: str, view: CampaignView) -> list[Offer]:
    """There is nothing to withdraw until the side has asked."""
    answers = truce_answers(side, view)
    return [offer for offer in answers if offer.id != "withdraw" or view.sides[side].request]


def truce_answers(side: str, view: CampaignView) -> list[Offer]:
    if not _open_to("request", side, view):
        return []
    asked, lengths = view.sides[side].request, range(view.minimum_truce, MAX_TRUCE + 1)
    turns = Field("turns", _("How many turns?"), lengths, asked or lengths.start)
    words = _("Ask for a truce")
    ask = Offer(words, cmd.Request(side, lengths.start), fields=[turns], verb=words)
    return [ask, Offer(_("Withdraw"), cmd.Withdraw(side))]


def letter(side: str, view: CampaignView) -> list[Offer]:
    """C8."""
    if not (_open_to("orders", side, view) and view.gm):
        return []
    command, words = cmd.Orders(side, ""), _("Orders to the GM")
    text = Field("text", words, length=range(1, MAX_TEXT + 1))
    if view.viewer != GM:
        return [Offer(words, command, fields=[text], verb=_("Send"))]
    words = _("Write to {side}").format(side=view.side_names[side])
    return [Offer(words, cmd.Tell(side, ""), fields=[replace(text, caption=words)], verb=_("Send"))]


def messages(side: str, view: CampaignView) -> list[Message]:
    to_side, to_gm = _("Turn {turn}, GM to {side}"), _("Turn {turn}, {side} to GM")
    name = view.side_names[side]
    return [
        Message(
            one.turn,
            (to_side if one.by_gm else to_gm).format(turn=one.turn, side=name),
            one.text,
            one.by_gm,
        )
        for one in view.sides[side].letters
    ]


def recent_messages(side: str, view: CampaignView) -> list[Message]:
    """This turn's, and those of the last turn before it that had any."""
    letters = view.sides[side].letters
    since = max((letter.turn for letter in letters if letter.turn < view.turn), default=0)
    return [message for message in messages(side, view) if message.turn >= since]


def _letters(side: str, view: CampaignView) -> list[Item]:
    read = (about(one.head, tidy(one.text)) for one in reversed(recent_messages(side, view)))
    return [*letter(side, view), *read]


def purse(side: str, view: CampaignView) -> list[Item]:
    return [*points(side, view), *news.accounts(side, view)]


def points(side: str, view: CampaignView) -> list[Item]:
    if not _open_to("add-points", side, view):
        return []
    has = view.sides[side]
    caption = _("Points a turn, from turn {turn}").format(turn=view.next_production)
    output = Field("points", caption, ANY_POINTS, has.production)
    return [
        _amount("gain", _("Points gained"), cmd.AddPoints(side, 0), MAX_POINTS, _("Gain")),
        _amount(
            "spend", _("Points spent"), cmd.AddPoints(side, 0, spent=True), has.points, _("Spend")
        ),
        Offer(_("Set production"), cmd.SetProduction(side, 0), fields=[output], verb=_("Set")),
    ]


def depots(side: str, view: CampaignView) -> list[Item]:
    has = view.sides[side]
    rows = {name: _depot_row(name, held) for name, held in has.depots.items()}
    if not _open_to("depot", side, view):
        return [*rows.values(), _("Depots can only be changed in the production phase.")]
    old = (
        Group(f"depot-{n}", row, partial(_depot, side, name, view))
        for n, (name, row) in enumerate(rows.items())
    )
    new = cmd.Depot(side, next(name for name in map(str, count(1)) if name not in rows), 0)
    fields = [
        Field("name", _("Name"), phone_only=True),
        Field("points", _("Points"), range(has.points + 1)),
    ]
    return [*old, Offer(_("New depot"), new, fields=fields, verb=_("Build"))]


def _depot_row(name: str, held: int) -> str:
    shown = name if name == tidy(name) else f"“{name}”"  # an old game may have its twin
    return _("Depot {name}: {n}").format(name=shown, n=held)


def _depot(side: str, name: str, view: CampaignView) -> list[Item]:
    has, put, take = view.sides[side], _("Put in"), _("Take out")
    return [
        _amount("put", put, cmd.Depot(side, name, 0), has.points, put),
        _amount("take", take, cmd.Depot(side, name, 0, out=True), has.depots[name], take),
    ]


def _amount(id_: str, words: str, command: cmd.CampaignCommand, most: int, verb: str) -> Item:
    """Each direction is an offer of its own, so that no number needs a minus."""
    if not most:
        return about(words, _("no points left"))
    amount = Field("points", _("Points"), range(1, most + 1))
    return Offer(words, command, fields=[amount], verb=verb, id=id_)
