"""A battle's page. The table's only shows; a seat's also offers what the rules allow it."""

from quartermaster.device.html import Child, Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present.battle import menus, news, offers, status
from quartermaster.device.present.model import Item
from quartermaster.device.present.names import about, name_of, turn_name, victory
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
    roll = _last_roll(view)
    fresh = _is_fresh(view)
    return game.sheet(
        data,
        marker,
        h(
            "div.column",
            game.dock(view, [_now(view), roll if fresh else None], _next(view), battle.active),
            None if fresh else roll,
            _result(view) if view.over else _deck(view),
            _housekeeping(view) if seated else None,
        ),
        h(f"div.armies.{'over' * view.over}", (forces.army(side, view) for side in sides)),
    )


def _now(view: BattleView) -> Html:
    now, told = news.standing(view), news.latest(view)
    latest = None
    if told and not told.verdict:
        title = None if told.title == turn_name(view.turn) else h("b", told.title)
        latest = h("p.latest", title, " ", " · ".join(told.lines))
    dealt = not (view.battle.drawn or view.over)
    return h(
        f"section.panel.now.{'active' if now.unit else 'over' * view.over}",
        h("p.kicker", now.kicker),
        game.turn_marker(view.turn, view.battle.scenario.last_turn) if now.kicker else None,
        h("h2", now.title),
        lines("facts.checklist" if dealt else "facts", now.lines),
        latest,
    )


def _next(view: BattleView) -> list[Item]:
    """A reaction is the other side's, and a double is named before the next is rolled."""
    active = view.battle.active
    own = active and view.battle.scenario.all_units[active].side == view.viewer
    whose = offers.whose_double(view)
    return [*whose, *offers.in_play(view), *([] if own or whose else offers.reactions(view))]


def _is_fresh(view: BattleView) -> bool:
    """Whether the last roll is still what the players are dealing with."""
    battle, told = view.battle, news.latest(view)
    if told:
        return bool(told.verdict)
    return bool(battle.last_roll and battle.last_roll.unit == battle.active)


def _last_roll(view: BattleView) -> Html | None:
    """Only this turn's. Beside an undo, older dice would look like a second try."""
    roll = view.battle.last_roll
    if roll is None or roll.turn < view.turn or view.undone or view.over:
        return None
    told = news.rolled(roll, view.battle.outcome, view)
    faces = [str(face) for face in roll.faces] or ["✓" if roll.good else "✗"]
    dice = (h("span.die", icon("die"), h("b", face)) for face in faces)
    return h(
        f"section.panel.roll.{'good' if roll.good else 'bad'}",
        h("p.dice", dice, data_key="{} {} {} {}".format(*roll.key)),
        h(
            "div",
            h("p.kicker", _("Last roll")),
            h("p.verdict", told.verdict),
            h("p.by", " · ".join([told.title, *(told.lines if _is_fresh(view) else ())])),
        ),
        id="roll",
    )


def _deck(view: BattleView) -> Html:
    battle, cards = view.battle, view.battle.deck_as_printed
    content: Child
    if view.viewer == TABLE:
        changes = h("p.hint", " · ".join(news.checklist(view))) if battle.drawn else None
        content = changes, lines("cards", (name_of(card, view) for card in cards)), forces.legend()
    else:  # a unit's card is drawn from its own row, and the cards that are nobody's from here
        shared = (c for c in battle.scenario.cards if c in battle.dealt and c not in battle.units)
        content = h("div.choices", (_draw(card, view) for card in shared))
    left = offers.cards_left(len(cards))
    bar = h("progress", value=len(cards), max=max(1, len(battle.dealt)), aria_label=left)
    return panel("deck", _("This turn's deck"), bar, content, note=h("p.count", left))


def _draw(card: str, view: BattleView) -> Html:
    """A drawn card keeps its place, or the next would slide under the finger."""
    words = _("Draw: {card}").format(card=name_of(card, view))
    buttons = (controls.button(draw, text=words) for draw in offers.draws([card], view))
    return next(buttons, h("button", words, disabled=True))


def _result(view: BattleView) -> Html:
    battle, losses = view.battle, []
    for side in battle.scenario.sides:
        own = [battle.units[u.id] for u in battle.scenario.all_units.values() if u.side == side.id]
        words = _("{lost} of {all} lost").format(lost=sum(u.destroyed for u in own), all=len(own))
        losses.append(about(side.name, words))
    report = None if view.viewer == TABLE else h("a.button.primary", _("Report"), href="report")
    title = victory(view.winner, view) if view.winner else _("No winner recorded")
    return panel("result", title, lines("facts", losses), report)


def _housekeeping(view: BattleView) -> Html:
    folds = controls.lay_out([*offers.end_turn(view), *menus.settings(view)], "game")
    return panel("housekeeping", _("The game"), folds, game.more(view, {"odds": _("Odds")}))
