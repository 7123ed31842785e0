"""A script's words for the game's commands."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, get_args

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.rules import commands as cmd
from quartermaster.rules.dice import Attempted
from quartermaster.rules.schema import tidy

IDS = ("CARD", "UNIT", "TROOP", "SIDE")
NUMBERS = ("N", "TURNS", "POINTS", "UPKEEP", "MORALE", "SECONDS")
HORIZONS = "|".join(get_args(cmd.Horizon))


def _told(kind: Attempted, outcome: str) -> cmd.Attempt:
    return cmd.Attempt(kind, told=outcome == "pass")


# Upper case stands for a value, a|b for a choice of words, and NAME may be several words,
# unless a list of units follows it. TEXT... is the rest of the line.
FORMS: dict[str, Callable[..., cmd.Command]] = {
    "end-turn": cmd.EndTurn,
    "end-game": cmd.EndGame,
    "victory none": lambda: cmd.EndGame(nobody=True),
    "victory SIDE": cmd.EndGame,
    "destroy UNIT": cmd.Destroy,
    "draw CARD": cmd.Draw,
    "draw-next": cmd.DrawNext,
    "call UNIT": cmd.Call,
    "reveal UNIT": cmd.Reveal,
    "hits UNIT N": cmd.Hits,
    "own hits UNIT N": lambda unit, failures: cmd.Hits(unit, failures, failed=True),
    **{kind: partial(cmd.Attempt, kind) for kind in get_args(Attempted)},
    **{f"own {kind} pass|fail": partial(_told, kind) for kind in get_args(Attempted)},
    "capture UNIT SIDE": cmd.Capture,
    "move": cmd.Move,
    "fire": cmd.Fire,
    "fire UNIT": cmd.Fire,
    "defend UNIT": lambda unit: cmd.Fire(unit, defensive=True),
    "react": cmd.React,
    "react N": cmd.React,
    "name-shot": cmd.NameShot,
    "name-shot UNIT": cmd.NameShot,
    "leave": cmd.Leave,
    "test": cmd.TakeTest,
    "reach UNIT": cmd.Reach,
    "drive": cmd.Drive,
    "deploy UNIT on|off": lambda unit, place: cmd.Deploy(unit, place == "on"),
    "use-dice own|box": lambda dice: cmd.UseDice(dice == "own"),
    "own moves|dry": lambda outcome: cmd.Move(told=outcome == "moves"),
    "own pass|fail": lambda outcome: cmd.TakeTest(told=outcome == "pass"),
    "own double": lambda: cmd.Fire(told=False),
    "own double UNIT": lambda unit: cmd.Fire(unit, told=False),
    "correct UNIT fuel|ammo|on_table|destroyed|motorised|hidden yes|no": (
        lambda unit, what, so: cmd.Correct(unit, **{what: so == "yes"})
    ),
    "correct UNIT supply ready|empty|restocking|spent": lambda u, stage: cmd.Correct(
        u, supply=stage
    ),
    "correct UNIT supply resupplying UNIT": (
        lambda truck, unit: cmd.Correct(truck, supply="resupplying", target=unit)
    ),
    "correct UNIT morale N": lambda unit, morale: cmd.Correct(unit, morale=morale),
    "correct UNIT step N": lambda unit, step: cmd.Correct(unit, step=step),
    "correct UNIT loads N": lambda unit, loads: cmd.Correct(unit, loads=loads),
    "correct UNIT experience NAME": lambda unit, level: cmd.Correct(unit, experience=level),
    "short SIDE yes|no": lambda side, so: cmd.SetShort(side, so == "yes"),
    "shortage fuel|ammo on|off": lambda kind, so: cmd.CorrectShortage(kind, so == "on"),
    "join SIDE NAME": cmd.Join,
    "join-supply SIDE NAME": lambda side, name: cmd.Join(side, name, supply=True),
    "rename UNIT NAME": cmd.Rename,
    "last-turn N": cmd.SetLastTurn,
    "last-turn none": cmd.SetLastTurn,
    "request SIDE TURNS": cmd.Request,
    "withdraw SIDE": cmd.Withdraw,
    "next-phase": cmd.NextPhase,
    "run-truce": cmd.RunTruce,
    f"ready SIDE {HORIZONS}": cmd.Ready,
    "depot SIDE NAME POINTS": cmd.Depot,
    "points SIDE POINTS": cmd.AddPoints,
    "production SIDE POINTS": cmd.SetProduction,
    "morale UNIT N": cmd.SetMorale,
    "isolate UNIT": cmd.Isolate,
    "relieve UNIT": lambda unit: cmd.Isolate(unit, isolated=False),
    "bring-back UNIT": cmd.BringBack,
    "upkeep UNIT N": cmd.SetUpkeep,
    "place UNIT": cmd.SetPlace,
    "place UNIT TEXT...": cmd.SetPlace,
    "orders SIDE TEXT...": cmd.Orders,
    "tell SIDE TEXT...": cmd.Tell,
    "agree-end SIDE": cmd.AgreeEnd,
    "agree-end SIDE SIDE": cmd.AgreeEnd,
    "play-on SIDE": cmd.PlayOn,
    "concede SIDE": cmd.Concede,
    "march UNIT": cmd.March,
    "march UNIT AREA...": cmd.March,
    "rebuild TROOP": cmd.Rebuild,
    "arrive SIDE NAME UPKEEP MORALE": cmd.Arrive,
    "battle NAME UNIT...": cmd.OpenBattle,
    "commit SIDE NAME UNIT...": cmd.Commit,
    "attack SIDE SIDE NAME UNIT...": (
        lambda side, enemy, battle, units: cmd.Commit(side, battle, units, (enemy,))
    ),
    "no-losses NAME": cmd.SetLosses,
    "losses NAME UNIT...": cmd.SetLosses,
    "cost NAME SIDE POINTS": cmd.SetCost,
    "winner NAME none": cmd.SetWinner,
    "winner NAME SIDE": cmd.SetWinner,
    "morale-after NAME UNIT N": cmd.SetMoraleAfter,
    "settle NAME": cmd.Settle,
    "call-off NAME": cmd.CallOff,
    "agree SIDE NAME settle|call-off": lambda side, name, to: cmd.Agree(side, name, to == "settle"),
}


def read(
    words: list[str], forms: Iterable[str], id_of: Callable[[str], str]
) -> tuple[str, list[Any]]:
    """The form that the words take, and its values. Raises `UserError` if there is none."""
    verb = words[0].casefold()
    candidates = [form for form in forms if form.split()[0] == verb]
    for form in candidates:
        if (values := _values(form.split(), words, id_of)) is not None:
            return form, values
    if candidates:
        raise UserError(_("Write it as: {forms}").format(forms=" / ".join(candidates)))
    verbs = ", ".join(dict.fromkeys(form.split()[0] for form in forms))
    message = _("“{verb}” is not a verb. The verbs are: {verbs}")
    raise UserError(message.format(verb=tidy(words[0][:40]), verbs=verbs))


def _values(slots: list[str], words: list[str], id_of: Callable[[str], str]) -> list[Any] | None:
    if slots[-1] in ("UNIT...", "AREA..."):
        first, units = words[: len(slots) - 1], tuple(map(id_of, words[len(slots) - 1 :]))
        before = _values(slots[:-1], first, id_of)
        return [*before, units] if before and units else None
    slots = ["NAME" if slot == "TEXT..." else slot for slot in slots]
    if "NAME" in slots and len(words) > len(slots):
        start = slots.index("NAME")
        end = start + len(words) - len(slots) + 1
        words = [*words[:start], " ".join(words[start:end]), *words[end:]]
    if len(words) != len(slots):
        return None
    values: list[Any] = []
    for slot, word in zip(slots, words, strict=True):
        if slot in IDS:
            values.append(id_of(word))
        elif slot == "NAME":
            values.append(word)
        elif slot in NUMBERS and re.fullmatch(r"[+-]?[0-9]{1,18}", word):
            values.append(int(word))
        elif word.casefold() not in slot.split("|"):
            return None
        elif "|" in slot:
            values.append(word.casefold())
    return values
