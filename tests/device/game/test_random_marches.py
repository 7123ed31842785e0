"""Random play by three sides on a map, checked against M4 and M5 as the rulebook words them."""

import random
from contextlib import closing, suppress
from functools import partial

import pytest

from quartermaster.device.analysis.report import report
from quartermaster.device.game.orders import Undo
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.present.campaign.sheet import Sheet
from quartermaster.device.present.model import Group, Offer
from quartermaster.rules import commands as cmd
from quartermaster.rules.refusal import Refusal
from tests.rules.test_map import GREEN
from tests.scenarios import front

RARE = (cmd.Concede, cmd.EndGame, cmd.AgreeEnd, cmd.Destroy, cmd.Request)


def offers_in(items):
    for item in items:
        if isinstance(item, Group):
            yield from offers_in(item.items())
        elif isinstance(item, Offer) and isinstance(item.command, cmd.CampaignCommand):
            yield item


def some_move(rng, sheet):
    """Each kind of offer is as likely as any other, however many it has."""
    offers = [*offers_in([*sheet.menu, *sheet.moves])]
    kinds = {
        type(offer.command): 0.03 if isinstance(offer.command, RARE) else 1 for offer in offers
    }
    kinds |= {kind: 4 for kind in (cmd.March, cmd.Ready, cmd.Agree) if kind in kinds}
    if not kinds or rng.random() < 0.05:
        return Undo()
    [kind] = rng.choices([*kinds], [*kinds.values()])
    offer = rng.choice([offer for offer in offers if type(offer.command) is kind])
    return offer.given(
        {field.name: _value(rng, field) for field in offer.fields if _value(rng, field) is not None}
    )


def _value(rng, field):
    if field.options:
        return tuple(id_ for some in field.options.values() for id_ in some if rng.random() < 0.3)
    choices = field.one_of or (field.values or ())[:5]
    return rng.choice([*choices]) if choices else None


def check_the_ground(view, ruled_on):
    units = {id_: unit for id_, unit in view.units.items() if not unit.destroyed}
    there = {area: {u.side for u in units.values() if u.place == area} for area in view.map.areas}
    held, roads = view.map.held, view.map.roads
    assert all({held.get(area)} == sides for area, sides in there.items() if len(sides) == 1)
    assert not set(held.values()) & set(view.conceded)
    for id_, unit in units.items():
        side = unit.side
        connected = {a for a, area in view.map.areas.items() if area.base == side == held.get(a)}
        for _ in roads:
            near = {other for area in connected for other in roads[area]}
            connected |= {a for a in near if held.get(a, side) == side and there[a] <= {side}}
        assert id_ in ruled_on or unit.isolated == (unit.place not in connected | near)


@pytest.mark.parametrize("seed", range(4))
def test_the_ground_stays_true_and_the_game_opens_again_as_it_was(tmp_path, seed):
    rng, saved = random.Random(seed), SavedGames(tmp_path)
    game = saved.open(saved.start(front(gm=seed % 2 == 0, last_turn=12, **GREEN)))
    with closing(game.journal):
        ruled_on = set()
        for _ in range(250):
            seat = rng.choice(game.seats)
            sheet = Sheet(game.view(seat), game.cards.notices(seat), game.unseen.of(seat))
            assert sheet.picture and None not in sheet.briefing
            move = some_move(rng, sheet)
            with suppress(Refusal):
                game.undo(seat) if isinstance(move, Undo) else game.do(move, seat)
            if isinstance(move, cmd.Isolate):
                ruled_on.add(move.unit)
            check_the_ground(game.view("gm"), ruled_on)
        again, viewers = saved.open(), (*game.seats, "table")
        assert [*map(again.view, viewers)] == [*map(game.view, viewers)]
        assert [*map(again.unseen.of, game.seats)] == [*map(game.unseen.of, game.seats)]
        assert all(map(partial(report, game.journal), viewers))
        assert game.view("gm").turn > 1
