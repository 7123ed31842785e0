"""L4, L5: a battle's result, and how it comes back to the campaign."""

from collections.abc import Collection, Iterator

from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.campaign import ground, marches, points
from quartermaster.rules.campaign.draft import Draft
from quartermaster.rules.campaign.state import Campaign, Engagement
from quartermaster.rules.refusal import Reason, Refusal, require_range
from quartermaster.rules.scenario import MAX_POINTS


def set_losses(campaign: Campaign, name: str, lost: Collection[str]) -> ev.LossesEntered:
    name = open_battle(campaign, name)
    there = set(campaign.troops(name))
    for troop in lost:
        _require_in(there, troop, name)
    return ev.LossesEntered(name, tuple(sorted(set(lost))))


def set_cost(campaign: Campaign, name: str, side: str, cost: int) -> ev.CostEntered:
    name = open_battle(campaign, name)
    _require_in(campaign.battles[name].sides, side, name)
    require_range("L4", cost, 0, MAX_POINTS)
    return ev.CostEntered(name, side, cost)


def set_winner(campaign: Campaign, name: str, winner: str | None) -> ev.WinnerEntered:
    name = open_battle(campaign, name)
    if winner is not None:
        _require_in(campaign.battles[name].sides, winner, name)
    return ev.WinnerEntered(name, winner)


def set_morale(campaign: Campaign, name: str, unit: str, morale: int) -> ev.MoraleEntered:
    name = open_battle(campaign, name)
    _require_in(campaign.battles[name].units, unit, name)
    require_range("L4", morale, 0, 10)
    return ev.MoraleEntered(name, unit, morale)


def settle(campaign: Campaign, name: str) -> list[ev.CampaignEvent]:
    """L4: all of it in one action, so that it happens once or not at all."""
    name = _decided(campaign, name)
    fought, draft = campaign.battles[name], Draft(campaign)
    draft.note(*_result_taken_in(campaign, name))
    draft.note(*ground.holders(draft.campaign))
    if fought.winner and name in campaign.scenario.area:
        draft.note(*marches.fall_back(draft.campaign, name, fought))
    draft.survey()
    return draft.events


def _result_taken_in(campaign: Campaign, name: str) -> Iterator[ev.CampaignEvent]:
    fought, outcome = campaign.battles[name], campaign.result(name)
    yield ev.Settled(name, outcome.lost, outcome.winner)
    for id_ in fought.units:
        unit = campaign.units[id_]
        if unit.destroyed:  # on the map, while the battle was open (C4)
            continue
        if lost := tuple(troop.id for troop in unit.fit if troop.id in outcome.lost):
            yield ev.TroopsLost(id_, lost)
        if len(lost) == len(unit.fit):
            yield ev.Destroyed(id_)
        elif id_ in fought.morale:
            yield ev.MoraleSet(id_, fought.morale[id_])
    for side, cost in outcome.costs:
        if cost:
            yield ev.DeliveriesPaid(side, *points.take(campaign, side, cost))


def call_off(campaign: Campaign, name: str) -> Iterator[ev.CampaignEvent]:
    yield ev.CalledOff(_known(campaign, name))


def agree(campaign: Campaign, word: cmd.Agree) -> Iterator[ev.CampaignEvent]:
    """Without a GM, it takes every general in the battle; one can decline it before it opens."""
    name = _decided(campaign, word.battle) if word.settle else _known(campaign, word.battle)
    fought = campaign.battles[name]
    _require_in(campaign.generals(name), word.side, name)
    to = campaign.result(name) if word.settle else None
    if word.result and word.result != to:
        raise Refusal("L4", Reason.RESULT_CHANGED)
    yield ev.Agreed(name, word.side, to)
    if not fought.battle or {word.side, *agreed(fought, to)} >= {*campaign.generals(name)}:
        yield from settle(campaign, name) if word.settle else call_off(campaign, name)


def without_the_conceded(campaign: Campaign, name: str) -> Iterator[ev.CampaignEvent]:
    """C6: closes a battle that was waiting only for a side that has given up."""
    fought, generals = campaign.battles[name], {*campaign.generals(name)}
    if not fought.battle:
        if len(generals) < len(fought.sides):
            yield ev.CalledOff(name)
    elif not campaign.scenario.gm:
        if generals <= {*agreed(fought, None)}:
            yield ev.CalledOff(name)
        elif fought.decided and generals <= {*agreed(fought, campaign.result(name))}:
            yield from settle(campaign, name)


def agreed(fought: Engagement, to: cmd.Result | None) -> tuple[str, ...]:
    """The generals whose word is for this very result, or with None for calling it off."""
    return tuple(side for side, word in fought.words.items() if word == to)


def require_none_open(campaign: Campaign) -> None:
    """L5: the turn cannot end while a battle is open."""
    if names := campaign.open_battles:
        raise Refusal("L5", Reason.BATTLE_OPEN, battle=", ".join(names))


def _known(campaign: Campaign, name: str) -> str:
    name = campaign.battle_called(name)
    if name not in campaign.battles:
        raise Refusal(None, Reason.UNKNOWN_BATTLE, battle=name[:60])
    return name


def open_battle(campaign: Campaign, name: str) -> str:
    """Its name as it is spelt."""
    name = _known(campaign, name)
    if not campaign.battles[name].battle:
        raise Refusal("L1", Reason.UNKNOWN_BATTLE, battle=name)
    return name


def _decided(campaign: Campaign, name: str) -> str:
    name = open_battle(campaign, name)
    if not campaign.battles[name].decided:
        raise Refusal("L4", Reason.BATTLE_NOT_OVER, battle=name)
    return name


def _require_in(there: Collection[str], id_: str, name: str) -> None:
    if id_ not in there:
        raise Refusal("L4", Reason.NOT_IN_BATTLE, id_, battle=name)
