"""A campaign's battles, for one viewer: opening one, how it stands, and settling it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import count

from quartermaster.device.game.orders import ShowBattle
from quartermaster.device.i18n import _
from quartermaster.device.present.model import Field, Group, Item, Offer
from quartermaster.device.present.names import about, area_name, listing, name_of
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.scenario import GM, MAX_POINTS
from quartermaster.rules.views import CampaignView


def listed(view: CampaignView) -> list[Group]:
    return [
        Group(
            f"battle-{name}",
            area_name(name, view),
            partial(for_battle, name, view),
            [stage(name, view)],
        )
        for name in view.battles
    ]


def new(view: CampaignView) -> list[Offer]:
    """L1: the GM names everybody's units; without one, a general names theirs and the enemy."""
    if "open-battle" not in view.may and "commit" not in view.may:
        return []
    names = (_("Battle {turn}.{n}").format(turn=view.turn, n=n) for n in count(1))
    name = next(name for name in names if name not in (*view.battles, *view.settled))
    units = _free_units(view)
    if not units.options:
        return []
    fields = [Field("battle", _("Name"), phone_only=True, text=name), units]
    if "open-battle" in view.may:
        order = cmd.OpenBattle(name, (), _("Supply"))
        return [Offer(_("New battle"), order, fields=fields, verb=_("Open the battle"))]
    others = tuple(side for side in view.playing if side != view.viewer)
    enemies: list[tuple[str, ...]] = [(side,) for side in others]
    if len(others) > 1:
        enemies.append(others)
    return [
        Offer(
            _("Attack {sides}").format(sides=listing(against, view)),
            cmd.Commit(view.viewer, name, (), against, _("Supply")),
            confirm=[_("Final once the battle opens.")],
            fields=fields,
            verb=_("Commit them"),
            id="attack-" + " ".join(against),
        )
        for against in enemies
    ]


def stage(name: str, view: CampaignView) -> str:
    return _("To be settled") if view.battles[name].decided else public_stage(name, view)


def public_stage(name: str, view: CampaignView) -> str:
    battle = view.battles[name]
    if battle.uncommitted:
        return "".join(waiting_for(battle.uncommitted, view))
    return _("To be settled") if battle.over else _("Being fought")


def waiting_for(sides: Iterable[str], view: CampaignView) -> list[str]:
    names = listing(sides, view)
    return [_("Waiting for {names}").format(names=names)] if names else []


def facts(name: str, view: CampaignView) -> list[str]:
    battle = view.battles[name]
    lines = {
        _("Units"): battle.units,
        _("Short of supplies"): battle.short,
        _("Agreed to settle"): battle.would_settle,
        _("Would call it off"): battle.would_call_off,
    }
    told = [about(caption, listing(ids, view)) for caption, ids in lines.items() if ids]
    if battle.result and battle.winner_named:
        told.append(verdict(battle.result.winner, view))
    if agreed := battle.would_settle or battle.would_call_off:
        told += waiting_for((s for s in battle.sides if s not in (*agreed, *view.conceded)), view)
    return told


def for_battle(name: str, view: CampaignView) -> list[Item]:
    return [*actions(name, view), *facts(name, view)]


def actions(name: str, view: CampaignView) -> list[Item]:
    """An open battle has the same five, so what cannot be done yet leaves a line."""
    battle = view.battles[name]
    if not view.may or not (battle.result or (view.viewer in battle.sides and not view.gm)):
        return []
    if battle.result is None:
        return _answers(name, view)
    show = Offer(_("Put it on the box"), ShowBattle(name))
    winners = Group("winner", _("Who won?"), partial(_winners, name, view))
    lost = cmd.SetLosses(name, battle.result.lost)
    ticks = [Field("troops", _("Troops lost"), options=_by_side(battle.troops, view))]
    losses = Offer(_("Troops lost"), lost, fields=ticks, verb=_("Record"))
    entry: Item = replace(losses, label=_("Enter its result"))
    if battle.decided:
        entry = Group("result", _("Change the result"), lambda: [losses, *_figures(name, view)])
    return [show, winners, entry, _settle(name, view), _call_off(name, view)]


def _winners(name: str, view: CampaignView) -> list[Offer]:
    return [
        Offer(verdict(side, view), cmd.SetWinner(name, side), id=f"winner-{side or ''}")
        for side in (*view.battles[name].sides, None)
    ]


def result(name: str, view: CampaignView) -> list[str]:
    """L4: what settling would do, as far as this viewer may know."""
    battle = view.battles[name]
    if battle.result is None or not battle.decided:
        return []
    lost = battle.result.lost
    lines = [about(_("Troops lost"), listing(lost, view)) if lost else _("No troops lost")]
    if view.map and name in view.map.areas:  # M7
        then = _("The losers fall back.") if battle.result.winner else _("All stay.")
        lines.insert(0, f"{verdict(battle.result.winner, view)}. {then}")
    elif battle.result.winner:
        lines.insert(0, verdict(battle.result.winner, view))
    for id_, morale in battle.morale.items():
        unit = view.units[id_]
        if all(troop.id in lost for troop in unit.fit):
            lines.append(about(unit.name, _("Destroyed")))
        elif morale != unit.morale:
            lines.append(about(unit.name, _("Morale {morale}").format(morale=morale)))
    costs = battle.result.costs
    return lines + [about(name_of(side, view), pays(cost)) for side, cost in costs if cost]


def verdict(winner: str | None, view: CampaignView) -> str:
    return _("Won by {side}").format(side=name_of(winner, view)) if winner else _("No winner")


def pays(points: int) -> str:
    return _("Pays {points} for deliveries").format(points=points)


def paid(event: ev.DeliveriesPaid) -> str:
    words = pays(event.from_points + sum(event.from_depots.values()))
    owed = _("{points} could not be paid").format(points=event.unpaid)
    return f"{words} ({owed})" if event.unpaid else words


def _answers(name: str, view: CampaignView) -> list[Item]:
    """To a battle that has been called, and is not open yet."""
    side, units = view.viewer, _free_units(view)
    decline = _call_off(name, view)
    if side not in view.battles[name].uncommitted or "commit" not in view.may or not units.options:
        return [decline]
    commit = cmd.Commit(side, name, (), (), _("Supply"))
    final = [_("Final once the battle opens.")]
    offer = Offer(_("Commit units"), commit, confirm=final, fields=[units], verb=_("Commit them"))
    return [offer, decline]


def _settle(name: str, view: CampaignView) -> Item:
    battle, words = view.battles[name], _("Settle")
    if not battle.decided:
        return about(words, _("once it is over, or has a result"))
    if view.viewer == GM:
        return Offer(words, cmd.Settle(name), confirm=result(name, view), verb=words)
    if view.viewer in battle.would_settle:
        return about(words, _("you have agreed"))
    word = cmd.Agree(view.viewer, name, result=battle.result)
    told = [*result(name, view), _("Final once all agree.")]
    return Offer(words, word, confirm=told, verb=_("I agree"), id="settle")


def _call_off(name: str, view: CampaignView) -> Item:
    battle, words = view.battles[name], _("Call it off")
    told = [_("Nothing of it will count.")]
    if view.viewer == GM:
        return Offer(words, cmd.CallOff(name), confirm=told, verb=words)
    if view.viewer in battle.would_call_off:
        return about(words, _("you have agreed"))
    if not battle.uncommitted:
        told.append(_("Final once all agree."))
    word = cmd.Agree(view.viewer, name, settle=False)
    return Offer(words, word, confirm=told, verb=words, id="call-off")


def _figures(name: str, view: CampaignView) -> Iterable[Offer]:
    battle = view.battles[name]
    for id_, morale in battle.morale.items():
        dial = Field("morale", _("Morale"), range(11), morale)
        words = about(name_of(id_, view), _("Morale {morale}").format(morale=morale))
        yield Offer(
            words,
            cmd.SetMoraleAfter(name, id_, 0),
            fields=[dial],
            verb=_("Set"),
            id=f"morale-{id_}",
        )
    for side, cost in battle.result.costs if battle.result else ():
        dial = Field("points", _("Points"), range(MAX_POINTS + 1), cost)
        words = about(name_of(side, view), pays(cost))
        yield Offer(
            words, cmd.SetCost(name, side, 0), fields=[dial], verb=_("Set"), id=f"cost-{side}"
        )


def _free_units(view: CampaignView) -> Field:
    busy = {unit for battle in view.battles.values() for unit in battle.units}
    units = view.units.items()
    free = {id_: u.side for id_, u in units if u.fit and not u.destroyed and id_ not in busy}
    return Field("units", _("Units"), options=_by_side(free, view))


def _by_side(sides: Mapping[str, str], view: CampaignView) -> dict[str, dict[str, str]]:
    options: dict[str, dict[str, str]] = {}
    for id_, side in sides.items():
        options.setdefault(view.side_names[side], {})[id_] = name_of(id_, view)
    return options
