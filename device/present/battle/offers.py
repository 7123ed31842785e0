"""What a viewer can do with a battle's cards and units now, and what must be asked first."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle import rolls
from quartermaster.device.present.battle.labels import label
from quartermaster.device.present.battle.status import status
from quartermaster.device.present.model import Field, Group, Item, Offer, Role
from quartermaster.device.present.names import about, name_of
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import ammunition, deck, duties
from quartermaster.rules.battle.legal import accepts
from quartermaster.rules.battle.morale import MAX_HITS
from quartermaster.rules.views import BattleView

FEW_HITS = 3  # from here on the number is dialled


def allowed(
    view: BattleView, commands: Iterable[cmd.BattleCommand], role: Role = ""
) -> list[Offer]:
    """Those that the rules would accept of this viewer."""
    accepted = (command for command in commands if accepts(view.battle, command, view.viewer))
    return [Offer(label(command, view), command, role) for command in accepted]


def group(id_: str, title: str, items: Sequence[Item]) -> list[Group]:
    return [Group(id_, title, lambda: items)] if items else []


def own_side(view: BattleView) -> str | None:
    return view.viewer if view.viewer in view.battle.scenario.side_ids else None


def names(units: Iterable[str], view: BattleView) -> dict[str, str]:
    """A name that two of them share gets its side's."""
    plain, specs = {unit: name_of(unit, view) for unit in units}, view.battle.scenario.all_units
    uses = Counter(plain.values())
    return {
        unit: name if uses[name] == 1 else f"{name} ({name_of(specs[unit].side, view)})"
        for unit, name in plain.items()
    }


# Cards and turns.


def draws(cards: Iterable[str], view: BattleView) -> list[Offer]:
    battle, offers = view.battle, []
    for card in cards:
        if accepts(battle, cmd.Draw(card), view.viewer):
            name = name_of(card, view)
            ends = [_("The turn ends.")] if deck.ends_the_turn(battle, card) else []
            offers.append(Offer(name, cmd.Draw(card), confirm=ends, verb=_("Draw it")))
    return [minding_the_double(offer, view) for offer in offers]


def activation(unit: str, view: BattleView) -> list[Offer]:
    """By the card that calls it, or else by the next of its own."""
    battle = view.battle
    own = [card for card in battle.scenario.cards_of[unit] if battle.holds(card)]
    offers = allowed(view, [cmd.Call(unit)]) if unit in battle.called else []
    words = _("Activate {unit}").format(unit=name_of(unit, view))
    return [replace(offer, label=words) for offer in offers or draws(own[:1], view)]


def next_card(view: BattleView) -> list[Offer]:
    """V1. It asks before it passes over called units, or a roll that is another side's to make."""
    battle, skipped = view.battle, still_called(view)
    if battle.active and own_side(view) not in (
        None,
        battle.scenario.all_units[battle.active].side,
    ):
        skipped = [*still_owed(view), *skipped]
    offers = allowed(view, [cmd.DrawNext()]) if battle.scenario.deck == "box" else []
    asked = (replace(offer, confirm=skipped, verb=offer.label, repeats=True) for offer in offers)
    return [minding_the_double(offer, view) for offer in asked]


def calls(view: BattleView) -> list[Offer]:
    """G4: the units that the last card can still activate. Even the last one is picked, since
    a press that was meant for the active unit must not end its activation.
    """
    units = [u for u in _called(view) if accepts(view.battle, cmd.Call(u), view.viewer)]
    if not units:
        return []
    pick = Field("unit", _("Which unit?"), one_of=names(units, view), harmless=True)
    return [Offer(_("Called units"), cmd.Call(units[0]), fields=[pick])]


def end_turn(view: BattleView) -> list[Offer]:
    """D5: what is owed and the cards that are left are named first."""
    confirm = [*still_owed(view), *still_called(view), *still_to_draw(view)]
    last = view.turn == view.battle.scenario.last_turn
    words = _("End the last turn") if last else _("End the turn")
    offers = allowed(view, [cmd.EndTurn()])
    asked = (replace(o, label=words, final=True, confirm=confirm, verb=words) for o in offers)
    return [minding_the_double(offer, view) for offer in asked]


def next_turn(view: BattleView) -> list[Offer]:
    """For players who have shuffled and drawn, and forgot to say that the turn had ended."""
    last = view.turn == view.battle.scenario.last_turn
    words = _("Begin turn {turn}").format(turn=view.turn + 1)
    plain = (replace(o, label=o.label if last else words, confirm=()) for o in end_turn(view))
    return [minding_the_double(offer, view) for offer in plain]


def still_owed(view: BattleView) -> list[str]:
    battle, unit = view.battle, view.battle.active or ""
    reminders = (rolls.wording(roll.kind, battle, unit).reminder for roll in duties.owed(battle))
    return [reminder.format(unit=name_of(unit, view)) for reminder in reminders]


def still_called(view: BattleView) -> list[str]:
    left = ", ".join(name_of(unit, view) for unit in _called(view))
    return [_("Still to act: {units}").format(units=left)] if left else []


def _called(view: BattleView) -> list[str]:
    """In the order of their cards."""
    left = set(view.battle.callable)
    return [unit for unit in view.battle.scenario.fighters if unit in left] if left else []


def still_to_draw(view: BattleView) -> list[str]:
    left = [name_of(card, view) for card in view.battle.deck_as_printed]
    return [about(cards_left(len(left)), ", ".join(left))] if left else []


def cards_left(n: int) -> str:
    return ngettext("{n} card left", "{n} cards left", n).format(n=n)


def winners(view: BattleView) -> list[Offer]:
    """D7: how the battle ends, or who won one that is over."""
    battle = view.battle
    if battle.over:
        commands = [*map(cmd.EndGame, battle.scenario.side_ids), cmd.EndGame(nobody=True)]
        told = [_("It goes into the report.")]
        return [replace(o, confirm=told, verb=_("Record")) for o in allowed(view, commands)]
    offers = allowed(view, map(cmd.EndGame, (None, *battle.scenario.side_ids)))
    asked = (replace(o, confirm=[_("The game ends.")], verb=_("End the game")) for o in offers)
    return [minding_the_double(offer, view) for offer in asked]


# Shots.


def shots(unit: str, view: BattleView) -> list[Offer]:
    """Only where a double would matter; with their own dice the players tell only that (X3)."""
    battle = view.battle
    if unit in battle.scenario.trucks or not ammunition.at_risk(battle, unit):
        return []
    return allowed(view, [cmd.Fire(unit, told=False if battle.own_dice else None)], "second")


def defence(unit: str, view: BattleView) -> list[Offer]:
    """A3: an empty unit's one shot, for players whose dice the box rolls."""
    battle = view.battle
    if unit in battle.scenario.trucks or battle.fighter(unit).ammo or battle.own_dice:
        return []
    return allowed(view, [cmd.Fire(unit, defensive=True)])


def doubles(view: BattleView) -> list[Offer]:
    """A4, with their own dice: each unit that a double would empty, by name."""
    units = view.battle.scenario.fighters if view.battle.own_dice else ()
    return _by_name({unit: offer for unit in units for offer in shots(unit, view)}, view)


def reactions(view: BattleView) -> list[Offer]:
    """A4: a shot with no unit named, for each number of dice with which a double would matter."""
    counts = [] if view.battle.own_dice else ammunition.reaction_dice(view.battle, own_side(view))
    fewest, more = map(cmd.React, counts[:1]), map(cmd.React, counts[1:])
    usual = [replace(offer, id="usual-reaction") for offer in allowed(view, fewest)]
    return [minding_the_double(offer, view) for offer in (*usual, *allowed(view, more))]


def shooters(view: BattleView) -> list[Offer]:
    """A4: whose the unnamed double can be."""
    units = ammunition.shooters(view.battle)
    named = {unit: offer for unit in units for offer in allowed(view, [cmd.NameShot(unit)])}
    return [replace(offer, detail=()) for offer in _by_name(named, view)]


def nobodys_double(view: BattleView) -> list[Offer]:
    return allowed(view, [cmd.NameShot()]) if shooters(view) else []


def minding_the_double(offer: Offer, view: BattleView) -> Offer:
    """A4: what would let an unnamed double lapse asks first."""
    if not ammunition.shooters(view.battle):
        return offer
    lapses = _("A double is not named yet. It will empty nobody.")
    return replace(offer, confirm=[lapses, *offer.confirm], verb=offer.verb or offer.label)


# What befalls a unit at any time.


def loss(unit: str, view: BattleView) -> list[Offer]:
    """D6."""
    return allowed(view, [cmd.Destroy(unit)])


def hits(unit: str, view: BattleView) -> list[Group]:
    """G5. With their own dice the players give the failures."""
    own = view.battle.own_dice
    offers = allowed(view, (cmd.Hits(unit, n, own) for n in range(1, FEW_HITS + 1)))
    if not offers:
        return []
    one, two, three = offers
    title = _("Failed tests") if own else _("Hits")
    number = Field("hits", title, range(FEW_HITS, MAX_HITS + 1), FEW_HITS)
    more = _("{n} or more").format(n=FEW_HITS)
    many = Offer(more, three.command, fields=[number], verb=_("OK"), id="many")
    return group("hits", title, [replace(one, id="one"), replace(two, id="two"), many])


def spotting(unit: str, view: BattleView) -> list[Offer]:
    """G3."""
    return allowed(view, [cmd.Reveal(unit)])


def capture(unit: str, view: BattleView) -> list[Group]:
    """S10."""
    captors = (cmd.Capture(unit, side) for side in view.battle.scenario.side_ids)
    return group("capture", _("Captured"), allowed(view, captors))


def deployments(view: BattleView) -> list[Offer]:
    """S1."""
    battle = view.battle
    commands = [cmd.Deploy(id_, not truck.on_table) for id_, truck in battle.suppliers.items()]
    return [
        Offer(name_of(deploy.unit, view), deploy, detail=status(battle, deploy.unit))
        for deploy in commands
        if accepts(battle, deploy, view.viewer)
    ]


def _by_name(offers: dict[str, Offer], view: BattleView) -> list[Offer]:
    named = []
    for unit, name in names(offers, view).items():
        side = name_of(view.battle.scenario.all_units[unit].side, view)
        named.append(Offer(name, offers[unit].command, detail=[side], verb=offers[unit].label))
    return named
