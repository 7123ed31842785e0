"""What a battle's menus hold besides the play: corrections, changes and its end (D7 to D9)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.present.battle.offers import allowed, group, without_card
from quartermaster.device.present.model import Field, Item, Offer
from quartermaster.device.present.names import name_of
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import supply
from quartermaster.rules.battle.legal import accepts
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.scenario import MAX_TURNS, SHORTAGE_CARDS
from quartermaster.rules.views import BattleView


def for_unit(unit: str, view: BattleView) -> list[Item]:
    corrections = [*allowed(view, _corrections(view.battle, unit)), *_profile(unit, view)]
    return [*without_card(unit, view), *group(f"correct-{unit}", _("Correct"), corrections)]


def settings(view: BattleView) -> list[Item]:
    battle = view.battle
    shortages = (cmd.CorrectShortage(k, k not in battle.shortages) for k in SHORTAGE_CARDS.values())
    winners = allowed(view, map(cmd.EndGame, (None, *battle.scenario.side_ids)))
    endings = [replace(o, confirm=[_("The game ends.")], verb=_("End the game")) for o in winners]
    short = battle.scenario.short_sides
    sides = (cmd.SetShort(side, side not in short) for side in battle.scenario.side_ids)
    return [
        *group("dice", _("Dice"), allowed(view, [cmd.UseDice(not battle.own_dice)])),
        *group("shortages", _("Correct a shortage"), allowed(view, [*shortages, *sides])),
        *group("change", _("Change the battle"), _changes(view)),
        *group("end", _("End the game"), endings),
    ]


def _form(view: BattleView, title: str, command: cmd.BattleCommand, field: Field) -> list[Offer]:
    accepted = accepts(view.battle, command, view.viewer)
    return [Offer(title, command, fields=[field], verb=_("OK"))] if accepted else []


def _changes(view: BattleView) -> list[Item]:
    """D9. Buttons cannot type, so a new unit has a name to begin with."""
    battle, last = view.battle, view.battle.scenario.last_turn
    start = min((last or view.turn) + 1, MAX_TURNS)
    turn = Field("turn", _("Turn"), range(view.turn, MAX_TURNS + 1), start)
    items: list[Item] = [*_form(view, _("Set the last turn"), cmd.SetLastTurn(start), turn)]
    items += allowed(view, [cmd.SetLastTurn()] if last else [])
    name, default = Field("name", _("Name"), phone_only=True), _("Unit {n}")
    for side in battle.scenario.side_ids:
        new = partial(cmd.Join, side, default.format(n=len(battle.units) + 1))
        offers = [
            *_form(view, _("Add a unit"), new(), name),
            *_form(view, _("Add a supply unit"), new(supply=True), name),
            *_rename(side, view),
        ]
        items += group(f"side-{side}", name_of(side, view), offers)
    return items


def _rename(id_: str, view: BattleView) -> list[Offer]:
    return _form(view, _("Rename"), cmd.Rename(id_, view.names[id_]), Field("name", _("Name")))


def _profile(unit: str, view: BattleView) -> list[Item]:
    battle, now = view.battle, view.battle.profile(unit)
    if battle.units[unit].destroyed:
        return []
    others = (level for level in battle.scenario.experience if level != now.experience)
    levels = allowed(view, (cmd.Correct(unit, experience=level) for level in others))
    start = 9 if now.morale is None else now.morale
    morale = Field("morale", _("Morale"), range(11), start)
    return [
        *group("experience", _("Experience"), levels),
        *_form(view, _("Morale"), cmd.Correct(unit, morale=start), morale),
        *_rename(unit, view),
    ]


def _corrections(battle: Battle, unit: str) -> Iterator[cmd.Correct]:
    has = battle.units[unit]
    if has.destroyed:
        yield cmd.Correct(unit, destroyed=False)
        return
    if has.stage:
        stages: tuple[cmd.Stage, ...] = ("ready", "empty", "restocking")
        yield from (cmd.Correct(unit, supply=stage) for stage in stages if stage != has.stage)
        for target in supply.waiting_for(battle, unit):
            if target != has.target:
                yield cmd.Correct(unit, supply="resupplying", target=target)
    else:
        yield cmd.Correct(unit, fuel=not has.fuel)
        yield cmd.Correct(unit, ammo=not has.ammo)
        yield cmd.Correct(unit, motorised=not battle.scenario.fighters[unit].motorised)
    yield cmd.Correct(unit, on_table=not has.on_table)
