"""A battle's page. The table's only shows; a seat's also offers what the rules allow it."""

from quartermaster.device.i18n import _
from quartermaster.device.present import news
from quartermaster.device.present.names import card_name
from quartermaster.device.present.status import needs, status, verdict
from quartermaster.device.web.html import Child, Html, h
from quartermaster.device.web.page_data import PageData
from quartermaster.device.web.pages import controls, forces, game
from quartermaster.device.web.pages.frame import icon, lines, panel
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.battle import offers
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.scenario import GM, TABLE
from quartermaster.rules.views import BattleView


def page(view: BattleView, data: PageData) -> Html:
    battle, seated = view.battle, view.viewer != TABLE
    marker = [_shortages(battle), game.turn_marker(battle.turn, battle.scenario.last_turn)]
    sides = sorted(battle.scenario.sides, key=lambda side: side.id != view.viewer)
    return game.sheet(
        "battle",
        battle.scenario.name,
        data,
        marker,
        h(
            "div.column",
            h("div.moment", _now(view), _last_roll(view), aria_live="polite"),
            _dock(view) if seated else None,
            _deck(view),
            _housekeeping(view) if seated else None,
        ),
        h("div.armies", (forces.army(side, view) for side in sides)),
    )


def _shortages(battle: Battle) -> Html:
    names = {"fuel": _("Fuel shortage"), "ammo": _("Ammo shortage")}
    badges = (h("span.badge", icon(k), name) for k, name in names.items() if k in battle.shortages)
    return h("p.shortages", badges)


def _now(view: BattleView) -> Html:
    battle = view.battle
    kicker, title, text = _standing(view)
    undone = None
    if view.undone:
        undone = h("p.undone", h("b", _("UNDONE")), " ", " · ".join(news.undone(view.undone, view)))
    return h(
        f"section.panel.now.{'active' if battle.active and not battle.over else ''}",
        h("p.kicker", kicker),
        h("h2", title),
        lines("facts" if battle.drawn or battle.over else "facts.checklist", text),
        undone,
    )


def _standing(view: BattleView) -> tuple[str, str, list[str]]:
    battle, latest = view.battle, view.latest
    scenario = battle.scenario
    if battle.over:
        turn, *victory = news.ending(battle.turn, battle.winner, view)
        return turn, _("Game over"), victory
    if unit := battle.active:
        text = status(battle, unit)
        if owed := offers.owed(battle):
            text += [_("Fuel roll to move") if owed == "fuel" else _("Experience test")]
            text += [needs(battle, unit, owed)]
        side = card_name(scenario.all_units[unit].side, scenario)
        kicker = _("Active: {side}").format(side=side)
        return kicker, card_name(unit, scenario), text or [_("Fuel and ammo OK")]
    turn = _("Turn {turn}").format(turn=battle.turn)
    if not battle.drawn:
        title = _("Shuffle the deck") if scenario.deck == "cards" else _("A new turn")
        return turn, title, _checklist(battle)
    if latest and latest.events and not isinstance(latest.events[0], ev.Rolled):
        title, text = news.happened(latest, view)
        return _("Just now"), title, text
    return turn, _("Next card") if battle.cards_left else _("The deck is empty."), []


def _last_roll(view: BattleView) -> Html | None:
    battle, roll = view.battle, view.battle.last_roll
    if roll is None or (roll.turn < battle.turn and not battle.drawn):  # room for the checklist
        return None
    events = view.latest.events if view.latest and roll in view.latest.events else ()
    faces = [str(face) for face in roll.faces] or ["✓" if roll.good else "✗"]
    return h(
        f"section.panel.roll.{'good' if roll.good else 'bad'}",
        h("p.dice", map(_die, faces), data_key="{} {} {} {}".format(*roll.key)),
        h(
            "div",
            h("p.kicker", _("Last roll")),
            h("p.verdict", verdict(battle, roll, events)),
            h("p.by", card_name(roll.unit, battle.scenario)),
        ),
    )


def _die(face: str) -> Html:
    return h("span.die", icon("die"), h("b", face))


def _deck(view: BattleView) -> Html:
    battle = view.battle
    scenario = battle.scenario
    cards = battle.deck_as_printed
    content: Child
    if view.viewer == TABLE:
        changes = h("p.hint", " · ".join(_checklist(battle))) if battle.drawn else None
        names = lines("cards", (card_name(card, scenario) for card in cards))
        content = changes, names, forces.legend()
    else:  # a unit's card is drawn from its own row, and the cards that are nobody's from here
        spare = (cmd.Draw(card) for card in cards if card not in battle.units)
        draws = offers.legal(battle, spare, view.viewer)
        content = h("div.choices", (_draw(draw, view) for draw in draws))
    left = news.cards_left(len(cards))
    bar = h("progress", value=len(cards), max=max(1, len(battle.dealt)), aria_label=left)
    return panel("deck", _("This turn's deck"), bar, content, note=h("p.count", left))


def _checklist(battle: Battle) -> list[str]:
    if battle.turn > 1 or battle.scenario.deck != "cards":
        return news.checklist(battle)
    out = [card for card in battle.scenario.cards if card not in battle.dealt]
    names = ", ".join(card_name(card, battle.scenario) for card in out)
    return [_("Every card but: {cards}").format(cards=names) if out else _("Every card.")]


def _draw(draw: cmd.Draw, view: BattleView) -> Html:
    text = _("Draw: {card}").format(card=card_name(draw.card, view.battle.scenario))
    return controls.button(draw, view, text=text)


def _dock(view: BattleView) -> Html:
    """What comes next, under the thumb."""
    battle, seat = view.battle, view.viewer
    commands = offers.with_dice(battle, offers.activation(battle, seat))
    if not battle.cards_left:
        commands += offers.legal(battle, [cmd.EndTurn()], seat)
    elif battle.scenario.deck == "box":
        commands += offers.legal(battle, [cmd.DrawNext()], seat)
    first = commands and commands[0] != cmd.Leave()
    choices = [
        controls.button(command, view, "primary" if first and n == 0 else "")
        for n, command in enumerate(commands)
    ]
    roll, whose = battle.last_roll, None
    just_rolled = view.latest and not view.undone and roll in view.latest.events
    if choices and battle.active and not (just_rolled and roll and roll.unit == battle.active):
        whose = h("p.kicker", card_name(battle.active, battle.scenario))
    return h(
        "div.dock",
        _last_roll(view) if just_rolled else None,
        h("div", whose, h("div.choices", choices)),
        controls.undo(view),
    )


def _housekeeping(view: BattleView) -> Html:
    battle, seat = view.battle, view.viewer
    folds: list[Child] = []
    if not battle.over:
        left = [card_name(c, battle.scenario) for c in battle.deck_as_printed]
        end_turn = controls.button(cmd.EndTurn(), view, "primary")
        folds.append(controls.fold("end-turn", _("End the turn…"), lines("cards", left), end_turn))
        dice = controls.button(cmd.UseDice(not battle.own_dice), view)
        folds.append(controls.fold("dice", _("Dice…"), dice))
    if seat == GM and not battle.over:
        shortages = controls.buttons(offers.shortage_corrections(battle, seat), view)
        endings = [cmd.EndGame(side.id) for side in battle.scenario.sides]
        no_winner = controls.button(cmd.EndGame(), view, text=_("No winner"))
        folds += [
            controls.fold("shortages", _("Correct a shortage…"), shortages),
            controls.fold("end", _("End the game…"), controls.buttons(endings, view), no_winner),
        ]
    return panel("housekeeping", _("The game"), folds, game.more(view))
