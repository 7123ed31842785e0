"""What a viewer can do in a battle now: in which order, in what words, and what to confirm."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import assert_never

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle.status import STAGES, alongside, status, stocks
from quartermaster.device.present.model import Group, Item, Offer, Role
from quartermaster.device.present.names import about, level_name, name_of, victory
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import ammunition, supply
from quartermaster.rules.battle.legal import accepts, owed
from quartermaster.rules.views import BattleView


def in_play(view: BattleView) -> list[Offer]:
    """The active unit's choices, and the way on to the next card or turn."""
    battle, unit = view.battle, view.battle.active
    if unit is None:
        offers = []
    elif unit in battle.scenario.trucks:
        offers = _for_truck(unit, view)
    else:
        offers = _for_fighter(unit, view)
    led = any(offer.role in ("main", "option", "good") for offer in offers)
    box_draws = battle.scenario.deck == "box"
    if box_draws and battle.cards_left:
        onward = allowed(view, [cmd.DrawNext()], "aside" if led else "main")
        return offers + onward if led else onward + offers
    if not (led or box_draws or battle.own_dice):
        offers.sort(key=lambda offer: offer.role != "second")
        offers = [replace(o, role="main") if o.role == "second" else o for o in offers]
    if not battle.cards_left:
        offers += (replace(offer, role="aside" if offers else "main") for offer in end_turn(view))
    return offers


def besides(view: BattleView) -> list[Offer]:
    """What can be done at this moment but has no button of its own."""
    offers = [offer for offer in in_play(view) if not offer.final]
    told = [offer for offer in offers if offer.role in ("good", "second")]
    own = [o for o in offers if o.role in ("aside", "") or o in told[2:]]
    return shooters(view)[-1:] + own + reactions(view)[1:]


def without_card(unit: str, view: BattleView) -> list[Offer]:
    """What can be done with a unit that is not active (A4, D6, S1)."""
    has = view.battle.units[unit]
    commands = cmd.Draw(unit), cmd.Deploy(unit, not has.on_table), cmd.Destroy(unit)
    return [*shots(unit, view), *allowed(view, commands)]


def shots(unit: str, view: BattleView) -> list[Offer]:
    """Only where a double would matter; with their own dice the players tell only that (X3)."""
    battle = view.battle
    if unit in battle.scenario.trucks or not ammunition.at_risk(battle, unit):
        return []
    return allowed(view, [cmd.Fire(unit, told=False if battle.own_dice else None)], "second")


def doubles(view: BattleView) -> list[Offer]:
    """A4, with their own dice: each unit that a double would empty, by name."""
    units = view.battle.scenario.fighters if view.battle.own_dice else ()
    return _by_name(((unit, offer) for unit in units for offer in shots(unit, view)), view)


def losses(view: BattleView, units: Iterable[str] | None = None) -> list[Offer]:
    """D6: each unit that can be lost, by name."""
    units = view.battle.units if units is None else units
    return _by_name(((u, offer) for u in units for offer in allowed(view, [cmd.Destroy(u)])), view)


def reactions(view: BattleView) -> list[Offer]:
    """A4: a shot with no unit named, for each number of dice with which a double would matter."""
    counts = [] if view.battle.own_dice else ammunition.reaction_dice(view.battle)
    return allowed(view, map(cmd.React, counts))


def shooters(view: BattleView) -> list[Offer]:
    """A4: whose the unnamed double can be."""
    units = ammunition.shooters(view.battle)
    named = _by_name(
        ((u, offer) for u in units for offer in allowed(view, [cmd.NameShot(u)])), view
    )
    offers = [replace(offer, detail=()) for offer in named]
    return offers + allowed(view, [cmd.NameShot()]) if offers else []


def whose_double(view: BattleView) -> list[Group]:
    return group("shooters", _("Whose double?"), shooters(view))


def deployments(view: BattleView) -> list[Offer]:
    battle = view.battle
    commands = [cmd.Deploy(t, not battle.units[t].on_table) for t in battle.scenario.trucks]
    return [
        Offer(name_of(deploy.unit, view), deploy, detail=status(battle, deploy.unit))
        for deploy in commands
        if accepts(battle, deploy, view.viewer)
    ]


def draws(cards: Iterable[str], view: BattleView) -> list[Offer]:
    legal = (card for card in cards if accepts(view.battle, cmd.Draw(card), view.viewer))
    return [Offer(name_of(card, view), cmd.Draw(card)) for card in legal]


def end_turn(view: BattleView) -> list[Offer]:
    """D5: a roll that is owed and the cards that are left are named first."""
    battle, confirm = view.battle, still_to_draw(view)
    if roll := owed(battle):
        owes = _("{unit} owes a fuel roll.") if roll == "fuel" else _("{unit} owes a test.")
        confirm.insert(0, owes.format(unit=name_of(battle.acting(), view)))
    words = _("End the last turn") if view.turn == battle.scenario.last_turn else _("End the turn")
    offer = Offer(words, cmd.EndTurn(), final=True, confirm=confirm, verb=words)
    return [offer] if accepts(battle, cmd.EndTurn(), view.viewer) else []


def next_turn(view: BattleView) -> list[Offer]:
    """For players who have shuffled and drawn, and forgot to say that the turn had ended."""
    last = view.turn == view.battle.scenario.last_turn
    words = _("Begin turn {turn}").format(turn=view.turn + 1)
    return [replace(o, label=o.label if last else words, confirm=()) for o in end_turn(view)]


def still_to_draw(view: BattleView) -> list[str]:
    left = [name_of(card, view) for card in view.battle.deck_as_printed]
    return [about(cards_left(len(left)), ", ".join(left))] if left else []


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
        case cmd.Fire():
            return _("Fire")
        case cmd.React(2):
            return _("Reaction shot")
        case cmd.React(dice):
            return _("Reaction, {n} dice").format(n=dice)
        case cmd.NameShot(unit):
            return name_of(unit, view) if unit else _("The double empties nobody")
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
        case cmd.SetShort(side, short):
            words = _("Short of supplies") if short else _("Well supplied")
            return about(name_of(side, view), words)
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


def allowed(
    view: BattleView, commands: Iterable[cmd.BattleCommand], role: Role = ""
) -> list[Offer]:
    """Those that the rules would accept of this viewer."""
    accepted = (command for command in commands if accepts(view.battle, command, view.viewer))
    return [Offer(label(c, view), c, role, repeats=isinstance(c, cmd.DrawNext)) for c in accepted]


def _by_name(offers: Iterable[tuple[str, Offer]], view: BattleView) -> list[Offer]:
    """A name that two units share gets its side's."""
    by_unit, specs = dict(offers), view.battle.scenario.all_units
    uses = Counter(name_of(unit, view) for unit in by_unit)
    named = []
    for unit, offer in by_unit.items():
        name, side = name_of(unit, view), name_of(specs[unit].side, view)
        name = name if uses[name] == 1 else f"{name} ({side})"
        named.append(Offer(name, offer.command, detail=[side], verb=offer.label))
    return named


def group(id_: str, title: str, items: Sequence[Item]) -> list[Group]:
    return [Group(id_, title, lambda: items)] if items else []


def _roll(command: type[cmd.Move | cmd.TakeTest], view: BattleView) -> list[Offer]:
    """X3: with their own dice the players tell its outcome."""
    if not view.battle.own_dice:
        return allowed(view, [command()], "main")
    return allowed(view, [command(True)], "good") + allowed(view, [command(False)], "second")


def _for_fighter(unit: str, view: BattleView) -> list[Offer]:
    """A move is among them only if it changes something."""
    if roll := owed(view.battle):
        return _roll(cmd.Move if roll == "fuel" else cmd.TakeTest, view) + shots(unit, view)
    away = allowed(view, [cmd.Move()]) if supply.serving(view.battle, unit) else []
    return allowed(view, [cmd.Leave()]) + away + shots(unit, view)


def _for_truck(truck: str, view: BattleView) -> list[Offer]:
    """Units that no other has reached come first, each with its need."""
    battle = view.battle
    others = [u for u in supply.waiting_for(battle, truck) if u != battle.units[truck].target]
    role: Role = "aside" if owed(battle) else "option"
    offers = _roll(cmd.TakeTest, view) if owed(battle) else []
    for unit in sorted(others, key=lambda unit: bool(supply.serving(battle, unit))):
        need, served = stocks(supply.wanted(battle, truck, unit)), alongside(battle, unit)
        reach = allowed(view, [cmd.Reach(unit)], role)
        offers += (replace(o, label=f"{o.label} ({need})", detail=served) for o in reach)
    return offers + allowed(view, [cmd.Drive()], role)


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
