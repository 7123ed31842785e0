"""Every page of the dialog, found by following every choice from many moments of play."""

from dataclasses import replace
from functools import partial
from itertools import product
from types import SimpleNamespace

from quartermaster.device.game import deck
from quartermaster.device.game.cards import Cards
from quartermaster.device.game.unseen import KEPT, Change, Unseen
from quartermaster.device.i18n import _
from quartermaster.device.oled import alerts, browse, enrolment, phones, replacement, self_test
from quartermaster.device.oled.battle import board, menus, play
from quartermaster.device.oled.box_menu import box_menu
from quartermaster.device.oled.campaign import briefing, entries, private, table
from quartermaster.device.oled.pages import Context, Dial, Prompt, notice
from quartermaster.device.present.campaign import areas
from quartermaster.device.present.campaign.labels import label
from quartermaster.device.present.hardware import trouble_lines
from quartermaster.device.present.kinds import explain
from quartermaster.device.store.records import Acted, Undone
from quartermaster.drivers.signals import Health, Part, Trouble
from quartermaster.rules import views
from quartermaster.rules.refusal import Reason, Refusal
from tests.device.oled import box_gallery
from tests.device.oled.box_gallery import ENDLESS, Catalogue, Saved
from tests.rules.play import Play
from tests.scenarios import BATTLE, CAMPAIGN, CARD_GAME, FRONT, WAR, battle, campaign, front, war

SHORT = "draw no-ammo; end-turn; draw no-fuel; "
BATTLE_SCRIPTS = [
    "deploy truck on; " + SHORT + "draw tank; dice 10; move; dice 10 10; fire; leave; draw foot;"
    "dice 3 3; fire; draw car; dice 2; move; dice 1 2; fire; dice 1 1; fire;"
    "dice 10 10 9; fire gun; draw gun;"
    "end-turn; draw tank; dice 1; test; draw truck; reach foot; draw van; drive; end-turn;"
    "draw tank; dice 9; test; draw foot; dice 2 2; defend foot; draw truck; dice 9; test; end-turn;"
    "draw truck; destroy van; destroy car; correct car destroyed no;"
    "end-turn; end-turn; victory red",
    "use-dice own; " + SHORT + "draw car; own moves; own double; draw tank; own dry; end-turn;"
    "draw truck; reach tank; end-turn; draw truck; own fail; shortage fuel off; end-game",
]
VARIANTS = [
    (
        CARD_GAME | {"last_turn": 3},
        "draw no-ammo; draw no-fuel; draw bonus; call tank; dice 9 9 10; hits tank 3; dice 1;"
        "rally; dice 1; hits foot 1; own hits foot 1; draw foot/2; dice 9; rally; draw hidden-blue;"
        "call gun; dice 1 2; defend gun; reveal gun; draw dump; reach gun; end-turn; draw paras;"
        "dice 9; test; draw dump; dice 1; test; capture dump red; correct dump loads 0;"
        "use-dice own; draw foot; correct car hidden no; end-turn; draw paras; own pass; end-turn;"
        "join red Late; victory none",
    ),
    (
        {"deck": "box", "units": [{"id": "cut", "side": "red", "isolated": True, "fire_dice": 3}]}
        | {"supply_units": [], "end_turn_card": True},
        "draw no-ammo; dice 1 1 2; react 3; name-shot cut; draw end-turn",
    ),
    (
        {"last_turn": 3},
        SHORT + "draw tank; dice 9; move; dice 1 1; fire; draw foot; dice 2 2; fire;"
        "end-turn; draw truck; end-turn",
    ),
    (
        {"last_turn": 1, "supply_units": [{"id": "truck", "side": "red", "carries": "fuel"}]},
        "draw no-ammo; dice 1 1; react; name-shot; dice 2 2; react; name-shot tank;"
        "correct tank fuel no; correct tank morale 3; shortage ammo off; join red Levy;"
        "rename red+1 Guard; end-turn; last-turn 2",
    ),
    ({"deck": "box", "dice": "own"}, "draw no-ammo; draw foot; draw tank; draw car; draw gun"),
    ({"deck": "none", "ammo": None}, "draw foot; end-turn; shortage ammo on; end-turn"),
    ({"stop_cards": 2, "events": [{"id": "fog", "text": ENDLESS}]}, "draw fog; draw end-turn"),
    ({"end_turn_card": True, "fuel": None, "supply_units": []}, "draw end-turn"),
    (
        {"experience_test": "under", "experience": {"green": 4, "regular": 5, "veteran": 6}},
        SHORT + "draw tank; dice 9; move; leave; end-turn; draw tank",
    ),
    (
        {"deck": "none", "supply_units": []}
        | {"units": [{"id": "mass", "side": "red", "fire_dice": 20, "experience": "elite"}]},
        "dice" + " 10" * 20 + "; fire mass",
    ),
    (
        {
            "deck": "none",
            "units": [*BATTLE["units"], {"id": "late", "side": "red", "from_turn": 2}],
        },
        "end-turn",
    ),
]
CAMPAIGN_SCRIPT = (
    "depot red 1 3; production red 0; points red -13; isolate guards; morale guards 1;"
    "destroy militia; arrive red Levy 1 9; request red 5; request blue 6; ready red turn;"
    "next-phase; next-phase; next-phase; next-phase; next-phase; relieve guards; end-turn;"
    "withdraw red; run-truce; victory blue"
)
ENDINGS = {
    True: [
        "upkeep guards 1; place guards The ford; place guards; tell red Hold; red: orders red Dig;"
        "destroy guards; bring-back guards; end-turn; end-turn; end-turn; request red 5; end-turn",
        "request red 5; request blue 5; end-turn; run-truce",
        "end-game",
    ],
    False: ["agree-end blue; play-on red; agree-end red red"],
}
WAR_SCRIPTS = {
    True: "isolate guards; next-phase; battle Ford guards lancers; losses Ford car gun tank;"
    "cost Ford red 2; morale-after Ford guards 1; settle Ford; battle Hill guards hussars;"
    "no-losses Hill; call-off Hill",
    False: "next-phase; commit blue Ford lancers; commit red Ford guards; no-losses Ford;"
    "agree blue Ford call-off; agree blue Ford settle; agree red Ford settle",
}


MAP_SCRIPTS = {
    True: "place guards farm; march guards ford; march militia mill; march hussars ford;"
    "next-phase; next-phase; next-phase; winner ford blue; losses ford tank; settle ford;"
    "place lancers west; place militia hill; place lancers wood; end-turn; place lancers east;"
    "place militia west; end-turn; relieve guards; rebuild tank; concede blue",
    False: "march guards mill ford; march hussars ford; end-turn; winner ford blue;"
    "losses ford tank; red: agree red ford settle; agree blue ford settle; agree-end blue blue;"
    "end-turn; march militia; red: rebuild tank; march guards ford; end-turn",
}
THREE_ON_A_MAP = {
    "gm": False,
    "map": {"wins_with": 9},
    "last_turn": 4,
    "sides": [*FRONT["sides"], {"id": "green", "name": "Green army"}],
    "areas": [*FRONT["areas"], {"id": "isle", "base": "green", "next_to": ["mill"]}],
    "units": [
        *FRONT["units"],
        {"id": "rangers", "side": "green", "speed": 2},
        {"id": "late", "side": "red", "from_turn": 2},
    ],
}
THREE_SCRIPT = (
    "agree-end blue blue; march guards mill ford; march rangers mill west; end-turn;"
    "agree-end blue red; agree red mill call-off; no-losses mill; call-off mill;"
    "end-turn; march guards ford;"
    "end-turn; call-off mill; concede green; end-turn; end-turn; end-turn"
)


def _on_maps(name, cards):
    renamed = _renamed(FRONT, name)
    games = [(front(gm=gm, **renamed), script) for gm, script in MAP_SCRIPTS.items()]
    for scenario, script in [*games, (front(**THREE_ON_A_MAP), THREE_SCRIPT)]:
        crawled = set()
        for state, steps, undone in moments(scenario, script):
            context = seated("red", state, steps, undone, cards)
            yield briefing.of_turn, context
            yield table.home, seated("table", state, steps, undone, cards)
            # The menus are large, so they are walked once in each kind of moment.
            chart, words = (
                context.view.map,
                [(b.decided, bool(b.words)) for b in state.battles.values()],
            )
            kind = state.turn, state.phase, bool(chart.routes), bool(chart.driven_from), *words
            if kind not in crawled:
                crawled.add(kind)
                yield private.home, context
                if scenario.gm and state.turn == 1 and state.routes:
                    yield private.home, seated("gm", state, steps, undone, cards)
                    yield entries.first_step, seated("gm", state, steps, undone, cards)
    public = views.view(state, "table")  # for its page and its report
    yield notice(label(views.UNSEEN_MOVE, public), *areas.facts("west", [], public)), context


def _renamed(scenario, name):
    lists = [key for key in ("sides", "units", "supply_units", "areas") if name and key in scenario]
    return {key: [e | {"name": f"{name} {e['id']}"} for e in scenario[key]] for key in lists}


def moments(scenario, script):
    """The game after each line, and after undoing it."""
    game = Play(scenario)
    yield game.state, [], None
    for line in script.split(";"):
        if line.split()[0] == "ready" and scenario.gm:
            continue
        before = game.state, list(game.steps)
        by, _colon, line = line.strip().rpartition(":")
        game(line, by or "gm")
        if game.steps != before[1]:
            yield game.state, list(game.steps), None
            yield *before, game.steps[-1].action


def seated(viewer, state, steps, undone, cards):
    """The seat has yet to see the last action, or its undo."""
    unseen = Unseen()
    if steps:
        unseen.note(1, Undone(0, undone, "gm") if undone else Acted(steps[-1].action), state)
    view = views.view(state, viewer, steps)
    return Context(view, state.scenario, cards, {}, Catalogue(True), unseen.of(viewer))


def _starts(name):
    """Where the crawl begins: a place, and the context in which it is opened."""
    games = [({}, script) for script in BATTLE_SCRIPTS] + VARIANTS
    for settings, script in games:
        scenario = battle(**settings | _renamed(BATTLE | settings, name))
        for state, steps, undone in moments(scenario, script):
            view = views.view(state, "gm", steps, undone)
            context = Context(view, scenario, Cards(), {}, Catalogue(web=True))
            yield from ((place, context) for place in (play.home, menus.main, board.board))
            if state.unnamed and state.deck and (asked := play.tapped(state.deck[0], context).open):
                yield asked, context
            for unit in state.drawn & set(state.units):
                yield (lambda context, unit=unit: play.in_hand(unit, context)), context

    for gm in (True, False):
        scenario = campaign(gm=gm, **_renamed(CAMPAIGN, name))
        tags = {seat: seat for seat in scenario.cards}
        cards = Cards(tags, sealed=True, replaced={"red": 1}, by_phone={"red": 1})
        for state, steps, undone in moments(scenario, CAMPAIGN_SCRIPT):
            for viewer in ("red", "gm") if gm else ("red",):
                context = seated(viewer, state, steps, undone, cards)
                yield from ((place, context) for place in (private.home, private.greeting))
                if undone and viewer == "gm":
                    yield (lambda context, action=undone: alerts.undone(action, context)), context
            context = replace(context, view=views.view(state, "table"))
            yield table.home, context
        yield partial(replacement.unknown, "new"), context
        yield box_menu, context
        yield (lambda context: replacement.invited("red", context)), context
        scenario = war(gm=gm, **_renamed(WAR, name))
        for moment in moments(scenario, WAR_SCRIPTS[gm]):
            yield private.home, seated("gm" if gm else "red", *moment, cards)
            yield briefing.of_turn, seated("red", *moment, cards)
        for script in ENDINGS[gm]:
            for moment in moments(campaign(gm=gm, last_turn=4), script):
                yield private.greeting, seated("red", *moment, Cards())
                yield private.home, seated("gm" if gm else "red", *moment, Cards())
                yield table.home, seated("table", *moment, Cards())

    yield from _on_maps(name, cards)
    yield briefing.of_turn, replace(context, unseen=[Change(())] * KEPT)
    unsealed = replace(context, cards=Cards({"red": "red"}), catalogue=Catalogue(web=False))
    yield from ((enrolment.before_play(unsealed), unsealed), (box_menu, unsealed))
    yield partial(replacement.unknown, "new"), unsealed
    yield partial(replacement.unknown, "card:40"), context
    scenario = deck.numbered(battle(stop_cards=2, **_renamed(BATTLE, name)))
    for state, steps, undone in moments(scenario, "draw no-ammo; draw tank; join red Levy"):
        view = views.view(state, "gm", steps, undone)
        numbered = replace(unsealed, view=view, scenario=state.scenario)
        yield from ((play.home, numbered), (enrolment.menu, numbered))
    for part, trouble in zip([*reversed(Part), *Part], Trouble, strict=False):
        broken = replace(unsealed, troubles={part: Health(part, trouble)})
        yield from ((box_menu, broken), (notice(*trouble_lines(Health(part, trouble))), broken))
    yield from box_gallery.starts(context)
    yield from ((place, context) for place in alerts.MISREAD.values())
    for game in Saved.games[2:5]:
        yield (lambda context, error=game.unreadable: alerts.lost_game(error, context)), context
    facts = dict.fromkeys(
        ("low", "high", "turn", "points", "depot", "limit", "minimum", "battle", "length"), 12
    )
    facts |= {"area": "x", "start": "Ford", "end": "Hill", "speed": 2}
    facts |= {"dice": 3, "levels": "green, regular"}
    for reason in Reason:
        yield (
            notice(_("Refused"), explain(Refusal("D3", reason, "red", **facts), context.view)),
            context,
        )
    for on, lack, address in product((True, False), ("", ENDLESS), ("", "http://192.0.2.1")):
        catalogue = Catalogue(web=True)
        catalogue.address = address
        catalogue.hotspot = SimpleNamespace(
            on=on, lack=lack, network=lambda: ("Wargame-7K2F", "abcde23456")
        )
        yield from (
            (page, replace(context, catalogue=catalogue))
            for page in (phones.menu, self_test.entry().open)
        )
    yield partial(self_test._result, self_test._Test(())), context
    unplugged = Catalogue(web=True)
    unplugged.address = ""
    yield phones.menu, replace(context, catalogue=unplugged)
    yield notice(_("Error"), alerts.unexpected()), context


def _onward(page):
    if isinstance(page, Dial) or getattr(page, "awaits", "") in ("card:3", "card:42"):  # and so on
        return []
    choices = [*getattr(page, "choices", ()), *getattr(page, "keys", {}).values()]
    if isinstance(page, Prompt):
        choices += filter(None, [page.roll])
        choices += map(page.on_tap, ("red", "blue", "gm", "new")) if page.on_tap else []
    return [choice.open for choice in choices if choice.open]


def screens_of(page):
    stops = [browse.first_stop(page)] if isinstance(page, Dial) else range(browse.stops(page))
    return tuple(browse.screen(page, stop) for stop in stops)


def pages(name=""):
    """Each different page, with its screens. `name` goes before the name of every unit and side."""
    found = {}
    for start, context in _starts(name):
        places, seen = [start], set()
        while places:
            page = places.pop()(context)
            if page is None:
                continue
            screens = screens_of(page)
            # The box's menu is the same all through a game, so it is walked only where it differs.
            if screens not in seen and (screens not in found or screens[0].title != _("The box")):
                places += _onward(page)
            seen.add(screens)
            found[screens] = page
    return [(page, screens) for screens, page in found.items()]
