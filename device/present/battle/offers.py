"""What a viewer can do in a battle now: in which order, in what words, and what to confirm."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import assert_never

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle.status import STAGES, status
from quartermaster.device.present.model import Field, Group, Item, Offer, Role
from quartermaster.device.present.names import about, level_name, name_of, victory
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import ammunition, supply
from quartermaster.rules.battle.legal import accepts, owed
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.scenario import MAX_TURNS, SHORTAGE_CARDS
from quartermaster.rules.views import BattleView

ROLES: dict[bool | None, Role] = {True: "good", False: "second", None: ""}


def in_play(view: BattleView) -> list[Offer]:
    """The active unit's choices, and the way on to the next card or turn. One may be `main`."""
    battle = view.battle
    commands = list(_with_dice(battle, _activation(battle)))
    if not battle.cards_left:
        commands.append(cmd.EndTurn())
    elif battle.scenario.deck == "box":
        undecided = owed(battle) or battle.active in battle.scenario.trucks
        commands.insert(len(commands) if undecided else 0, cmd.DrawNext())
    offers = _offers(view, commands)
    # One press too many must not send a unit away.
    unasked = offers and not owed(battle) and offers[0].command in (cmd.Leave(), cmd.Move())
    if offers and not offers[0].role and not unasked:
        offers[0] = replace(offers[0], role="main")
    return offers


def for_unit(unit: str, view: BattleView) -> list[Item]:
    """What can be done with a unit without its card (A4, D6, D8, D9, S1)."""
    has = view.battle.units[unit]
    shots = _with_dice(view.battle, [cmd.Fire(unit, defensive=not has.ammo)])
    commands = [*shots, cmd.Draw(unit), cmd.Deploy(unit, not has.on_table), cmd.Destroy(unit)]
    corrections = [*_offers(view, _corrections(view.battle, unit)), *_profile(unit, view)]
    return [*_offers(view, commands), *_group(f"correct-{unit}", _("Correct"), corrections)]


def reactions(view: BattleView) -> list[Offer]:
    """A4: a shot with no unit named, for each number of dice with which a double would matter."""
    counts = [] if view.battle.own_dice else ammunition.reaction_dice(view.battle)
    return _offers(view, map(cmd.React, counts))


def shooters(view: BattleView) -> list[Offer]:
    """A4: whose the unnamed double can be."""
    offers = _offers(view, map(cmd.NameShot, ammunition.shooters(view.battle)))
    return offers + _offers(view, [cmd.NameShot()]) if offers else []


def deployments(view: BattleView) -> list[Offer]:
    battle = view.battle
    commands = [cmd.Deploy(t, not battle.units[t].on_table) for t in battle.scenario.trucks]
    return [
        Offer(name_of(deploy.unit, view), deploy, detail=status(battle, deploy.unit))
        for deploy in commands
        if accepts(battle, deploy, view.viewer)
    ]


def draws(cards: Iterable[str], view: BattleView) -> list[Offer]:
    allowed = (card for card in cards if accepts(view.battle, cmd.Draw(card), view.viewer))
    return [Offer(name_of(card, view), cmd.Draw(card)) for card in allowed]


def end_turn(view: BattleView) -> list[Offer]:
    """D5: the cards that are left are named first."""
    left = [name_of(card, view) for card in view.battle.deck_as_printed]
    confirm = [about(cards_left(len(left)), ", ".join(left))] if left else []
    return [replace(o, confirm=confirm, verb=o.label) for o in _offers(view, [cmd.EndTurn()])]


def settings(view: BattleView) -> list[Item]:
    battle = view.battle
    shortages = (cmd.CorrectShortage(k, k not in battle.shortages) for k in SHORTAGE_CARDS.values())
    endings = [cmd.EndGame(), *(cmd.EndGame(side.id) for side in battle.scenario.sides)]
    return [
        *_group("shooters", _("Whose double?"), shooters(view)),
        *reactions(view),
        *_group("dice", _("Dice"), _offers(view, [cmd.UseDice(not battle.own_dice)])),
        *_group("shortages", _("Correct a shortage"), _offers(view, shortages)),
        *_group("change", _("Change the battle"), _changes(view)),
        *_group("end", _("End the game"), _offers(view, endings)),
    ]


def cards_left(n: int) -> str:
    return ngettext("{n} card left", "{n} cards left", n).format(n=n)


def label(command: cmd.BattleCommand, view: BattleView) -> str:
    """A few words, for a place where the unit in question is already named."""
    match command:
        case cmd.Draw():
            return _("Activate")
        case cmd.DrawNext():
            return _("Next card")
        case cmd.Move(None):
            return _("Roll to move") if owed(view.battle) else _("Move away")
        case cmd.Move(told):
            return _("Moves") if told else _("Dry")
        case cmd.TakeTest(None):
            return _("Take the test")
        case cmd.TakeTest(told):
            return _("Pass") if told else _("Fail")
        case cmd.Fire(told=False):
            return _("Rolled a double")
        case cmd.Fire(defensive=defensive):
            return _("Defensive fire") if defensive else _("Fire")
        case cmd.React(2):
            return _("Reaction shot")
        case cmd.React(dice):
            return _("Reaction, {n} dice").format(n=dice)
        case cmd.NameShot(unit):
            return name_of(unit, view) if unit else _("None of these")
        case cmd.Leave():
            return _("Leave the table")
        case cmd.Reach(unit):
            return _("Got to {unit}").format(unit=name_of(unit, view))
        case cmd.Drive():
            return _("Still driving")
        case cmd.Deploy(on_table=on_table):
            return _("Start on the table") if on_table else _("Start off the table")
        case cmd.Destroy():
            return _("Mark destroyed")
        case cmd.UseDice(own):
            return _("Use our own dice") if own else _("Use the box's dice")
        case cmd.Correct():
            return _correction(command, view)
        case cmd.CorrectShortage("fuel", in_force):
            return _("Start the fuel shortage") if in_force else _("Lift the fuel shortage")
        case cmd.CorrectShortage(in_force=in_force):
            return _("Start the ammo shortage") if in_force else _("Lift the ammo shortage")
        case cmd.Join(name=name):
            return _("{card} joins").format(card=name)
        case cmd.Rename(name=name):
            return _("New name: {name}").format(name=name)
        case cmd.SetLastTurn(turn):
            return _("Last turn: {turn}").format(turn=turn) if turn else _("No last turn")
        case cmd.EndTurn():
            return _("End the turn")
        case cmd.EndGame(winner):
            return victory(winner, view) if winner else _("End with no winner")
        case _:
            assert_never(command)


def _offers(view: BattleView, commands: Iterable[cmd.BattleCommand]) -> list[Offer]:
    """Those that the rules would accept of this viewer."""
    offers = []
    for command in commands:
        if accepts(view.battle, command, view.viewer):
            told = getattr(command, "told", None)
            offers.append(Offer(label(command, view), command, ROLES[told]))
    return offers


def _form(view: BattleView, title: str, command: cmd.BattleCommand, field: Field) -> list[Offer]:
    allowed = accepts(view.battle, command, view.viewer)
    return [Offer(title, command, fields=[field], verb=_("OK"))] if allowed else []


def _group(id_: str, title: str, items: Sequence[Item]) -> list[Group]:
    return [Group(id_, title, lambda: items)] if items else []


def _changes(view: BattleView) -> list[Item]:
    """D9. Buttons cannot type, so a new unit has a name to begin with."""
    battle, last = view.battle, view.battle.scenario.last_turn
    start = min((last or view.turn) + 1, MAX_TURNS)
    turn = Field("turn", _("Turn"), range(view.turn, MAX_TURNS + 1), start)
    items: list[Item] = [*_form(view, _("Set the last turn"), cmd.SetLastTurn(start), turn)]
    items += _offers(view, [cmd.SetLastTurn()] if last else [])
    name, default = Field("name", _("Name"), phone_only=True), _("Unit {n}")
    for side in battle.scenario.side_ids:
        new = partial(cmd.Join, side, default.format(n=len(battle.units) + 1))
        offers = [
            *_form(view, _("Add a unit"), new(), name),
            *_form(view, _("Add a supply unit"), new(supply=True), name),
            *_rename(side, view),
        ]
        items += _group(f"side-{side}", name_of(side, view), offers)
    return items


def _rename(id_: str, view: BattleView) -> list[Offer]:
    return _form(view, _("Rename"), cmd.Rename(id_, name_of(id_, view)), Field("name", _("Name")))


def _profile(unit: str, view: BattleView) -> list[Item]:
    battle, now = view.battle, view.battle.profile(unit)
    if battle.units[unit].destroyed:
        return []
    others = (level for level in battle.scenario.experience if level != now.experience)
    levels = _offers(view, (cmd.Correct(unit, experience=level) for level in others))
    start = 9 if now.morale is None else now.morale
    morale = Field("morale", _("Morale"), range(11), start)
    return [
        *_group("experience", _("Experience"), levels),
        *_form(view, _("Morale"), cmd.Correct(unit, morale=start), morale),
        *_rename(unit, view),
    ]


def _activation(battle: Battle) -> list[cmd.BattleCommand]:
    """A move is among them only if it changes something."""
    unit = battle.active
    if unit is None:
        return []
    if unit in battle.scenario.trucks:
        others = [u for u in supply.waiting_for(battle, unit) if u != battle.units[unit].target]
        return [cmd.TakeTest(), *map(cmd.Reach, others), cmd.Drive()]
    if owed(battle):
        return [cmd.Move(), cmd.TakeTest(), cmd.Fire(unit)]
    away: list[cmd.BattleCommand] = [cmd.Leave()]
    away += [cmd.Move()] if supply.serving(battle, unit) else []
    return [*away, cmd.Fire(unit)] if battle.own_dice else [cmd.Fire(unit), *away]


def _with_dice(
    battle: Battle, commands: Iterable[cmd.BattleCommand]
) -> Iterator[cmd.BattleCommand]:
    """X3: with their own dice the players tell outcomes, and only those that matter."""
    for command in commands:
        match command:
            case cmd.Move() | cmd.TakeTest() if battle.own_dice and owed(battle):
                yield from (type(command)(told=True), type(command)(told=False))
            case cmd.Fire(str(unit)) if battle.own_dice:
                if ammunition.at_risk(battle, unit):
                    yield cmd.Fire(unit, told=False)
            case _:
                yield command


def _corrections(battle: Battle, unit: str) -> Iterator[cmd.Correct]:
    has = battle.units[unit]
    if has.destroyed:
        yield cmd.Correct(unit, destroyed=False)
        return
    yield cmd.Correct(unit, fuel=not has.fuel)
    yield cmd.Correct(unit, ammo=not has.ammo)
    yield cmd.Correct(unit, on_table=not has.on_table)
    if has.stage:
        stages: tuple[cmd.Stage, ...] = ("ready", "empty", "restocking")
        yield from (cmd.Correct(unit, supply=stage) for stage in stages if stage != has.stage)
        for target in supply.waiting_for(battle, unit):
            if target != has.target:
                yield cmd.Correct(unit, supply="resupplying", target=target)
    else:
        yield cmd.Correct(unit, motorised=not battle.scenario.fighters[unit].motorised)


def _correction(to: cmd.Correct, view: BattleView) -> str:
    parts = [
        (to.destroyed, _("Destroyed"), _("Bring back")),
        (to.fuel, _("Has fuel"), _("Out of fuel")),
        (to.ammo, _("Has ammo"), _("Out of ammo")),
        (to.on_table, _("On the table"), _("Off the table")),
        (to.motorised, _("Motorised"), _("On foot")),
    ]
    words = [yes if value else no for value, yes, no in parts if value is not None]
    if to.experience:
        words.append(level_name(to.experience.casefold()))
    if to.morale is not None:
        words.append(_("Morale {morale}").format(morale=to.morale))
    if to.supply == "resupplying" and to.target:
        words.append(_("Resupplying {unit}").format(unit=name_of(to.target, view)))
    elif to.supply:
        words.append(_(STAGES[to.supply]))
    return ", ".join(words) or _("No change")
