"""All that `present/` gives a surface in the gallery's games, as each move changes it."""

from dataclasses import fields
from difflib import SequenceMatcher
from pathlib import Path

from quartermaster.device.present import kinds
from quartermaster.device.present.battle import news
from quartermaster.device.present.battle.sheet import Sheet
from quartermaster.device.present.model import Field, Group, News, Offer, Preview, available
from quartermaster.rules import views
from tests.device.oled import gallery
from tests.scenarios import battle

FILE = Path(__file__).with_name("offers.txt")


def transcript():
    return "".join(f"{row}\n" for game in _games() for row in _played(*game))


def _games():
    for settings, script in [({}, script) for script in gallery.BATTLE_SCRIPTS] + gallery.VARIANTS:
        yield battle(**settings), script, _of_battle


def _played(scenario, script, given):
    """A game's first rows are left out, as each of its kind begins with much the same."""
    yield f"\n# {script}\n{_said(kinds.preview(scenario))}"
    before = None
    for state, steps, undone in gallery.moments(scenario, script):
        if undone:
            yield from (f"  undone: {row}" for row in given(state, steps, undone))
            continue
        rows = [*given(state, steps, None)]
        if steps:
            yield kinds.describe(steps[-1].action, views.view(state, "gm"))
        if before or script in (gallery.BATTLE_SCRIPTS[0], gallery.CAMPAIGN_SCRIPT):
            for kind, a, b, c, d in SequenceMatcher(None, before or [], rows, False).get_opcodes():
                if kind == "delete":
                    yield f"  - {before[a][:60]}" + f" (and {b - a - 1} more)" * (b - a > 1)
                elif kind != "equal":
                    yield from (f"  + {row}" for row in rows[c:d])
        before = rows


def _of_battle(state, steps, undone):
    view = views.view(state, "gm", steps, undone)
    yield _said(news.latest(view))
    if undone:
        return
    yield _said(news.standing(view))
    sheet = Sheet(view)
    yield f"board {sheet.board} {sheet.others_in_need(True)}"
    for part in ("steps", "besides", "next_turn"):
        yield from _rows(part, getattr(sheet, part))
    answers = (a for asked in (sheet.double, sheet.doubles) if asked for a in asked.answers)
    yield from _rows("menu", [*answers, *sheet.reactions, *available(sheet.settings)])
    for unit in [*state.scenario.fighters][:1] + [*state.scenario.trucks][:1]:
        yield f"{unit} {sheet.particulars(unit)}"
        yield from _rows(unit, available(sheet.menu(unit)))


def _rows(path, items):
    for item in items:
        if isinstance(item, Group):
            yield f"{path}: ▸ {item.title} {' '.join(item.detail)}".rstrip()
            yield from _rows(f"{path}/{item.id}", item.items())
        else:
            yield f"{path}: {_said(item)}"


def _said(thing):
    """Only what differs from its default."""
    if isinstance(thing, list):
        return f"[{', '.join(map(_said, thing))}]"
    if not isinstance(thing, Offer | Field | News | Preview):
        return str(thing)
    values = ((f, getattr(thing, f.name)) for f in fields(thing))
    return "; ".join(
        _said(value) if f.name in ("label", "title") else f"{f.name} {_said(value)}"
        for f, value in values
        if value not in (f.default, []) and f.name not in ("id", "repeats")
    )
