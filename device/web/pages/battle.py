"""A battle's page. The table's only shows; a seat's also offers what the rules allow it."""

from collections.abc import Sequence

from quartermaster.device.html import Child, Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present.battle.sheet import Army, LastRoll, Sheet
from quartermaster.device.present.model import Item, Offer, Slot, available
from quartermaster.device.present.names import turn_name
from quartermaster.device.web.page_data import PageData
from quartermaster.device.web.pages import controls, game, rows
from quartermaster.device.web.pages.frame import icon, lines, panel
from quartermaster.rules.views import BattleView


def page(view: BattleView, data: PageData) -> Html:
    sheet = Sheet(view)
    badges = (h("span.badge", icon(badge.icon), badge.words) for badge in sheet.shortages)
    marker = [h("p.shortages", badges), game.turn_marker(view.turn, sheet.last_turn)]
    roll = sheet.last_roll
    fresh = _roll(roll) if roll and roll.fresh else None
    stale = _roll(roll) if roll and not roll.fresh else None
    steps = h("div.steps", map(_places, sheet.dock), data_about=sheet.now.unit)
    return game.sheet(
        data,
        marker,
        h(
            "div.column",
            game.docked(view, [_now(sheet), fresh], steps),
            stale,
            _result(sheet) if sheet.over else _deck(sheet),
            _housekeeping(sheet, data.in_battle) if sheet.seated else None,
        ),
        h("div.armies.over" if sheet.over else "div.armies", map(_army, sheet.armies)),
    )


def _now(sheet: Sheet) -> Html:
    now, told, turn = sheet.now, sheet.told, sheet.view.turn
    latest = None
    if told and not told.verdict:
        title = None if told.title == turn_name(turn) else h("b", told.title)
        more = (line for line in told.lines if line not in now.lines)
        latest = h("p.latest", title, " ", " · ".join(more))
    state = "active" if now.unit else "over" if sheet.over else ""
    return h(
        f"section.panel.now.{state}",
        h("p.kicker", now.kicker),
        game.turn_marker(turn, sheet.last_turn) if now.kicker else None,
        h("h2", now.title),
        lines("facts.checklist" if sheet.dealing else "facts", now.lines),
        latest,
    )


def _places(places: Sequence[Sequence[Item]]) -> Html:
    """An empty place keeps its room, so that no other slides under the finger."""
    laid = (h("div.choices", controls.lay_out(items, "dock", controls.ask)) for items in places)
    return h("div.places", laid, data_key=len(places))


def _roll(roll: LastRoll) -> Html:
    told = roll.told
    faces = [str(face) for face in told.dice] or ["✓" if roll.good else "✗"]
    dice = (h("span.die", icon("die"), h("b", face)) for face in faces)
    return h(
        "section.panel.roll.good" if roll.good else "section.panel.roll.bad",
        h("p.dice", dice, data_key=roll.key),
        h(
            "div",
            h("p.kicker", _("Last roll")),
            h("p.verdict", told.verdict),
            h("p.by", " · ".join([told.title, *(told.lines if roll.fresh else ())])),
        ),
        id="roll",
    )


def _deck(sheet: Sheet) -> Html:
    deck = sheet.deck
    content: Child
    if sheet.seated and sheet.needs_cards:  # a unit's card is drawn from its own row
        content = h("div.choices", map(_shared_card, sheet.shared_cards))
    else:
        changes = h("p.hint", " · ".join(deck.changes)) if deck.changes else None
        content = changes, lines("cards", deck.left), rows.legend(sheet.legend)
    bar = h("progress", value=len(deck.left), max=max(1, deck.size), aria_label=deck.count)
    return panel("deck", _("This turn's deck"), bar, content, note=h("p.count", deck.count))


def _shared_card(slot: Slot) -> Html:
    draws = (controls.step(item, "deck") for item in slot.items if isinstance(item, Offer))
    return next(draws, h("button", slot.label, disabled=True))


def _army(army: Army) -> Html:
    note = h("p.count", army.note)
    return panel(f"army.side-{army.place % 4}", army.name, rows.listed(army.rows), note=note)


def _result(sheet: Sheet) -> Html:
    report = h("a.button.primary", _("Report"), href="report") if sheet.seated else None
    return panel("result", sheet.result.title, lines("facts", sheet.result.lines), report)


def _housekeeping(sheet: Sheet, in_campaign: bool) -> Html:
    folds = controls.lay_out([*sheet.end_turn, *available(sheet.settings)], "game")
    if in_campaign and not sheet.may_end:  # its generals do that by agreeing
        folds.append(h("a.button", _("End it, or name its winner"), href="../#battles"))
    return panel("housekeeping", _("The game"), folds, game.more(sheet.view, {"odds": _("Odds")}))
