"""A battle's page. The table's only shows; a seat's also offers what the rules allow it."""

from quartermaster.device.i18n import _
from quartermaster.device.present.battle import news, offers, status
from quartermaster.device.present.names import name_of
from quartermaster.device.web.html import Child, Html, h
from quartermaster.device.web.page_data import PageData
from quartermaster.device.web.pages import controls, forces, game
from quartermaster.device.web.pages.frame import icon, lines, panel
from quartermaster.rules.scenario import TABLE
from quartermaster.rules.views import BattleView


def page(view: BattleView, data: PageData) -> Html:
    battle, seated = view.battle, view.viewer != TABLE
    badges = (h("span.badge", icon(kind), name) for kind, name in status.shortages(battle).items())
    marker = [h("p.shortages", badges), game.turn_marker(view.turn, battle.scenario.last_turn)]
    sides = sorted(battle.scenario.sides, key=lambda side: side.id != view.viewer)
    return game.sheet(
        data,
        marker,
        h(
            "div.column",
            game.dock(view, [_now(view), _last_roll(view)], offers.in_play(view), battle.active),
            _deck(view),
            _housekeeping(view) if seated else None,
        ),
        h("div.armies", (forces.army(side, view) for side in sides)),
    )


def _now(view: BattleView) -> Html:
    now, told = news.standing(view), news.latest(view)
    latest = None
    if told and not told.verdict:
        latest = h("p.undone", h("b", told.title), " ", " · ".join(told.lines))
    return h(
        f"section.panel.now.{'active' if now.unit else ''}",
        h("p.kicker", now.kicker),
        game.turn_marker(view.turn, view.battle.scenario.last_turn),
        h("h2", now.title),
        lines("facts" if view.battle.drawn or view.over else "facts.checklist", now.lines),
        latest,
    )


def _last_roll(view: BattleView) -> Html | None:
    battle, roll = view.battle, view.battle.last_roll
    if roll is None or (roll.turn < battle.turn and not battle.drawn):  # room for the checklist
        return None
    events = view.latest.events if view.latest and roll in view.latest.events else ()
    told = news.rolled(roll, events, view)
    faces = [str(face) for face in roll.faces] or ["✓" if roll.good else "✗"]
    dice = (h("span.die", icon("die"), h("b", face)) for face in faces)
    return h(
        f"section.panel.roll.{'good' if roll.good else 'bad'}",
        h("p.dice", dice, data_key="{} {} {} {}".format(*roll.key)),
        h(
            "div",
            h("p.kicker", _("Last roll")),
            h("p.verdict", told.verdict),
            h("p.by", told.title),
        ),
    )


def _deck(view: BattleView) -> Html:
    battle, cards = view.battle, view.battle.deck_as_printed
    content: Child
    if view.viewer == TABLE:
        changes = h("p.hint", " · ".join(news.checklist(view))) if battle.drawn else None
        content = changes, lines("cards", (name_of(card, view) for card in cards)), forces.legend()
    else:  # a unit's card is drawn from its own row, and the cards that are nobody's from here
        draws = offers.draws((card for card in cards if card not in battle.units), view)
        buttons = (controls.button(d, text=_("Draw: {card}").format(card=d.label)) for d in draws)
        content = h("div.choices", buttons)
    left = offers.cards_left(len(cards))
    bar = h("progress", value=len(cards), max=max(1, len(battle.dealt)), aria_label=left)
    return panel("deck", _("This turn's deck"), bar, content, note=h("p.count", left))


def _housekeeping(view: BattleView) -> Html:
    folds = controls.lay_out([*offers.end_turn(view), *offers.settings(view)], "game")
    return panel("housekeeping", _("The game"), folds, game.more(view, {"odds": _("Odds")}))
