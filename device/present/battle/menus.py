"""What a battle's menus hold besides the play: a unit's, corrections and changes (D8, D9)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from quartermaster.device.i18n import _
from quartermaster.device.present.battle import offers
from quartermaster.device.present.battle.offers import allowed, group
from quartermaster.device.present.model import Field, Item, Offer, Slot
from quartermaster.device.present.names import name_of
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import morale, supply
from quartermaster.rules.battle.legal import accepts
from quartermaster.rules.battle.state import Fighter, Supplier
from quartermaster.rules.scenario import MAX_LOADS, MAX_TURNS, SHORTAGE_CARDS
from quartermaster.rules.views import BattleView


def for_unit(unit: str, view: BattleView) -> list[Slot]:
    """Which rows it has depends on the scenario alone."""
    battle, scenario = view.battle, view.battle.scenario
    activation = [replace(offer, label=_("Activate")) for offer in offers.activation(unit, view)]
    if unit in scenario.trucks:
        deploy = allowed(view, [cmd.Deploy(unit, not battle.units[unit].on_table)])
        slots = [Slot(_("Deploy supply"), deploy), Slot(_("Captured"), offers.capture(unit, view))]
    else:
        slots = [Slot(_("Fire"), [*offers.shots(unit, view), *offers.defence(unit, view)])]
        if scenario.morale:
            slots.append(Slot(_("Hits"), offers.hits(unit, view)))
        if scenario.fighters[unit].hidden:
            slots.append(Slot(_("Reveal"), offers.spotting(unit, view)))
    corrections = group(f"correct-{unit}", _("Correct"), _corrections(unit, view))
    return [
        *slots,
        Slot(_("Activate"), activation),
        Slot(_("Mark destroyed"), offers.loss(unit, view)),
        Slot(_("Correct"), corrections),
    ]


def settings(view: BattleView) -> list[Slot]:
    battle = view.battle
    shortages = (cmd.CorrectShortage(k, k not in battle.shortages) for k in SHORTAGE_CARDS.values())
    short = battle.scenario.short_sides
    sides = (cmd.SetShort(side, side not in short) for side in battle.scenario.side_ids)
    return [
        _slot("dice", _("Dice"), allowed(view, [cmd.UseDice(not battle.own_dice)])),
        _slot("shortages", _("Correct a shortage"), allowed(view, [*shortages, *sides])),
        _slot("change", _("Change the battle"), _changes(view)),
        _slot("end", _("Who won?") if battle.over else _("End the game"), offers.winners(view)),
    ]


def _slot(id_: str, title: str, items: Sequence[Item]) -> Slot:
    return Slot(title, group(id_, title, items))


def _form(view: BattleView, title: str, command: cmd.BattleCommand, field: Field) -> list[Offer]:
    accepted = accepts(view.battle, command, view.viewer)
    return [Offer(title, command, fields=[field], verb=_("OK"))] if accepted else []


def _changes(view: BattleView) -> list[Item]:
    """D9. What is not always there comes last, so that the rest keep their places."""
    battle, last = view.battle, view.battle.scenario.last_turn
    name, items = Field("name", _("Name"), phone_only=True), list[Item]()
    # Buttons cannot type, so a new unit has a name to begin with. A card's number tells it apart.
    default = _("New unit") if view.numbers else _("Unit {n}").format(n=len(battle.units) + 1)
    for side in battle.scenario.side_ids:
        additions = [
            *_form(view, _("Add a unit"), cmd.Join(side, default), name),
            *_form(view, _("Add a supply unit"), cmd.Join(side, default, supply=True), name),
            *_rename(side, view),
        ]
        items += group(f"side-{side}", name_of(side, view), additions)
    start = min((last or view.turn) + 1, MAX_TURNS)
    earliest = min(view.turn + 1, MAX_TURNS) if battle.over else view.turn
    turn = Field("turn", _("Turn"), range(earliest, MAX_TURNS + 1), start)
    items += _form(view, _("Set the last turn"), cmd.SetLastTurn(start), turn)
    return [*items, *allowed(view, [cmd.SetLastTurn()] if last else [])]


def _rename(id_: str, view: BattleView) -> list[Offer]:
    return _form(view, _("Rename"), cmd.Rename(id_, view.names[id_]), Field("name", _("Name")))


def _corrections(id_: str, view: BattleView) -> list[Item]:
    """D8."""
    battle, unit = view.battle, view.battle.units[id_]
    if unit.destroyed:
        return [*allowed(view, [cmd.Correct(id_, destroyed=False)])]
    now = battle.profile(id_)
    others = (level for level in battle.scenario.experience if level != now.experience)
    levels = allowed(view, (cmd.Correct(id_, experience=level) for level in others))
    start = 9 if now.morale is None else now.morale
    dial = Field("morale", _("Morale"), range(11), start)
    shared: list[Item] = [
        *allowed(view, [cmd.Correct(id_, on_table=not unit.on_table)]),
        *group("experience", _("Experience"), levels),
        *_form(view, _("Morale"), cmd.Correct(id_, morale=start), dial),
        *_rename(id_, view),
    ]
    if isinstance(unit, Fighter):
        return [*allowed(view, _stocks(id_, unit, view)), *shared, *_bearing(id_, unit, view)]
    return [*_round(id_, unit, view), *shared]


def _stocks(id_: str, unit: Fighter, view: BattleView) -> Iterator[cmd.Correct]:
    yield cmd.Correct(id_, fuel=not unit.fuel)
    yield cmd.Correct(id_, ammo=not unit.ammo)
    yield cmd.Correct(id_, motorised=not view.battle.scenario.fighters[id_].motorised)


def _bearing(id_: str, unit: Fighter, view: BattleView) -> Iterator[Item]:
    """Only in a battle that has hidden units, or morale tests."""
    battle = view.battle
    if any(spec.hidden for spec in battle.scenario.units):
        yield from allowed(view, [cmd.Correct(id_, hidden=not unit.hidden)])
    if morale.is_tested(battle, id_):
        steps = (cmd.Correct(id_, step=step) for step in range(len(morale.steps(battle)) + 1))
        yield from group("step", _("Morale step"), allowed(view, steps))


def _round(id_: str, truck: Supplier, view: BattleView) -> Iterator[Item]:
    spec = view.battle.scenario.trucks[id_]
    stages: list[cmd.Stage] = (
        ["ready", "empty", "restocking"] if spec.refills else ["ready", "spent"]
    )
    waiting = (unit for unit in supply.waiting_for(view.battle, id_) if unit != truck.target)
    commands = [cmd.Correct(id_, supply=stage) for stage in stages]
    commands += (cmd.Correct(id_, supply="resupplying", target=unit) for unit in waiting)
    yield from group("round", _("Its supply state"), allowed(view, commands))
    if spec.loads > 1:
        loads = Field("loads", _("Loads"), range(MAX_LOADS + 1), truck.loads)
        yield from _form(view, _("Loads"), cmd.Correct(id_, loads=truck.loads), loads)
