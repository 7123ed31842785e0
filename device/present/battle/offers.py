"""What a viewer can do in a battle now: in which order, in what words, and what to confirm."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import assert_never

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle.status import STAGES, status
from quartermaster.device.present.model import Group, Item, Offer, Role
from quartermaster.device.present.names import about, name_of, victory
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import supply
from quartermaster.rules.battle.legal import accepts, owed
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.scenario import SHORTAGE_CARDS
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
    """What can be done with a unit without its card (A4, D6, D8, S1)."""
    has = view.battle.units[unit]
    shots = _with_dice(view.battle, [cmd.Fire(unit, defensive=not has.ammo)])
    commands = [*shots, cmd.Draw(unit), cmd.Deploy(unit, not has.on_table), cmd.Destroy(unit)]
    corrections = _offers(view, _corrections(view.battle, unit))
    return [*_offers(view, commands), *_group(f"correct-{unit}", _("Correct"), corrections)]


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
        *_group("dice", _("Dice"), _offers(view, [cmd.UseDice(not battle.own_dice)])),
        *_group("shortages", _("Correct a shortage"), _offers(view, shortages)),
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


def _group(id_: str, title: str, offers: list[Offer]) -> list[Group]:
    return [Group(id_, title, lambda: offers)] if offers else []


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
                if battle.units[unit].ammo and battle.hit_by("ammo", unit):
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


def _correction(to: cmd.Correct, view: BattleView) -> str:
    parts = [
        (to.destroyed, _("Destroyed"), _("Bring back")),
        (to.fuel, _("Has fuel"), _("Out of fuel")),
        (to.ammo, _("Has ammo"), _("Out of ammo")),
        (to.on_table, _("On the table"), _("Off the table")),
    ]
    words = [yes if value else no for value, yes, no in parts if value is not None]
    if to.supply == "resupplying" and to.target:
        words.append(_("Resupplying {unit}").format(unit=name_of(to.target, view)))
    elif to.supply:
        words.append(_(STAGES[to.supply]))
    return ", ".join(words) or _("No change")
