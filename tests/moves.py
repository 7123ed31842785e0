"""Random commands, legal or not, for property tests."""

from msgspec.structs import replace

from quartermaster.device.present.battle import menus
from quartermaster.device.present.battle.sheet import Sheet
from quartermaster.device.present.model import Group, available
from quartermaster.rules import commands as cmd
from quartermaster.rules import views


def in_battle(rng, battle):
    unit, other = (rng.choice(list(battle.units)) for _ in range(2))
    told = rng.choice([None, None, True, False])
    likely = [*offered(battle)[:2], *offered(battle), cmd.DrawNext()]
    anything = [
        cmd.Draw(rng.choice(list(battle.scenario.cards))),
        cmd.Move(told),
        cmd.TakeTest(told),
        cmd.Fire(unit, rng.random() < 0.3, told),
        cmd.React(rng.choice([2, 2, 3])),
        cmd.NameShot(rng.choice([unit, unit, None])),
        cmd.Attempt("rally", told),
        cmd.Hits(unit, rng.randint(1, 3), failed=rng.random() < 0.3),
        cmd.Call(unit),
        cmd.Leave(),
        cmd.Reach(unit),
        cmd.Drive(),
        cmd.EndTurn(),
    ]
    rare = [
        cmd.Destroy(unit),
        cmd.Reveal(unit),
        cmd.Capture(unit, rng.choice(battle.scenario.side_ids)),
        cmd.Correct(unit, hidden=rng.random() < 0.5),
        cmd.Correct(unit, loads=rng.randint(0, 2)),
        cmd.Deploy(unit, rng.random() < 0.5),
        cmd.UseDice(rng.random() < 0.5),
        cmd.CorrectShortage(rng.choice(["fuel", "ammo"]), rng.random() < 0.8),
        cmd.Correct(unit, destroyed=False),
        cmd.Correct(unit, morale=rng.randint(0, 10), experience=rng.choice(["green", "elite"])),
        cmd.Correct(unit, motorised=rng.random() < 0.5),
        cmd.Join(rng.choice(battle.scenario.side_ids), "Levy", rng.random() < 0.3),
        cmd.Rename(unit, rng.choice(["Alpha", "Bravo"])),
        cmd.Correct(unit, supply="resupplying", target=other),
        *commands_in(available(menus.for_unit(unit, views.view(battle, "gm")))),
    ]
    return rng.choice(rng.choices([likely, anything, rare], [6, 3, 1])[0])


def in_war(rng, view):
    """What a viewer might try about battles, from what they see."""
    name, side = rng.choice([*view.battles] * 3 + ["Ford", "Hill"]), view.viewer
    units = tuple(unit for unit in view.units if rng.random() < 0.6)
    troops = tuple(
        t for n, b in view.battles.items() for t in b.troops if n == name and rng.random() < 0.2
    )
    return rng.choice(
        [
            *[cmd.OpenBattle(name, units) if side == "gm" else cmd.Commit(side, name, units)] * 3,
            *[cmd.Settle(name) if side == "gm" else cmd.Agree(side, name)] * 3,
            cmd.CallOff(name) if side == "gm" else cmd.Agree(side, name, settle=False),
            *[cmd.SetLosses(name, troops)] * 2,
            cmd.SetCost(name, rng.choice(list(view.side_names)), rng.randint(0, 30)),
            cmd.SetMoraleAfter(name, rng.choice(list(view.units)), rng.randint(0, 10)),
        ]
    )


def of_general(rng, side, units):
    """What a general might try. Without a GM, all of it is theirs to do."""
    unit = rng.choice(units)
    return rng.choice(
        [
            cmd.Request(side, rng.randint(4, 9)),
            cmd.Request(side, rng.randint(5, 9)),
            cmd.Withdraw(side),
            cmd.Depot(side, rng.choice("12"), rng.randint(-4, 8)),
            cmd.AddPoints(side, rng.randint(-9, 5)),
            cmd.SetProduction(side, rng.randint(0, 9)),
            cmd.SetMorale(unit, rng.randint(0, 10)),
            cmd.Isolate(unit, rng.random() < 0.3),
            cmd.Arrive(side, "Levy", rng.randint(0, 3)),
            cmd.SetUpkeep(unit, rng.randint(0, 5)),
            cmd.SetPlace(unit, rng.choice(["Ford", "Hill", ""])),
            cmd.BringBack(unit),
            cmd.Orders(side, "Hold. " * rng.randint(0, 9)),
            cmd.Destroy(unit) if rng.random() < 0.3 else cmd.Withdraw(side),
        ]
    )


def offered(battle):
    """The commands of the activation, as the box would offer them with its own dice."""
    view = views.view(replace(battle, own_dice=False), "gm")
    onward = cmd.DrawNext | cmd.EndTurn
    return [o.command for o in Sheet(view).steps if not isinstance(o.command, onward)]


def commands_in(items):
    for item in items:
        yield from commands_in(item.items()) if isinstance(item, Group) else [item.command]
