"""Two phones on one game, with hasty fingers and a poor network."""

import re

import pytest
from playwright.sync_api import expect

from tests.device.web.phones import aim, calm, in_view, press, stopped_clock
from tests.device.web.site import Site, give, state


def turn(site):
    return state(site.url)["turn"]


def shown(page, link):
    expect(page.locator("#sheet")).to_have_attribute("data-version", state(link)["version"])


def test_two_confirmations_end_one_turn(battle, phone):
    axis, allies = phone(battle["axis"]), phone(battle["allies"])
    for page in (axis, allies):
        press(page, "End the turn…")
    late = aim(allies.locator("dialog[open] .primary"))
    with stopped_clock(allies):
        axis.locator("dialog[open] .primary").tap()
        expect(allies.locator("#toast")).to_contain_text("The game has moved on")
        expect(allies.locator("dialog[open]")).to_have_count(0)
        allies.touchscreen.tap(*late)
    calm(allies)
    assert (turn(battle), state(battle.url)["active"]) == (2, None)
    assert allies.url == f"{battle['allies']}/"  # nor did the tap reach a link that lay beneath

    # A phone that has not heard is stopped by the box.
    allies.route("**/api/events*", lambda route: route.abort())
    allies.reload()
    for page in (allies, axis):
        press(page, "End the turn…")
    for page in (axis, allies):
        page.locator("dialog[open] .primary").tap()
        calm(page)
    expect(allies.locator("#toast")).to_contain_text("The game has moved on")
    assert turn(battle) == 3


def test_a_button_that_changes_under_the_finger_takes_no_tap(battle, phone):
    battle.play("end-turn", "tap no-fuel", "tap panzers")
    gm, allies = phone(battle["gm"]), phone(battle["allies"])
    spot = aim(gm.get_by_role("button", name="Roll to move"))
    rows = gm.locator(".armies").bounding_box()
    with stopped_clock(gm) as clock:
        press(allies, "Activate Crusader")  # the same words and command, for another unit
        shown(gm, battle["gm"])
        before = state(battle["gm"])
        clock.run_for(300)
        gm.touchscreen.tap(*spot)
    calm(gm)
    assert state(battle["gm"]) == before
    assert aim(gm.get_by_role("button", name="Roll to move")) == spot
    gm.touchscreen.tap(*spot)
    expect(allies.locator(".dock .by")).to_contain_text("Crusader")
    shown(gm, battle["gm"])
    assert gm.locator(".armies").bounding_box()["y"] == rows["y"]


def test_the_other_side_is_told_what_is_owed(battle, phone):
    battle.play("end-turn", "tap no-fuel", "tap bersaglieri", "tap crusaders", "tap gurkhas")
    axis, allies = phone(battle["axis"]), phone(battle["allies"])
    if "no-ammo" in state(battle.url)["deck"]:
        battle.play("tap no-ammo")
    press(axis, "Activate Panzer")
    allies.locator(".dock").get_by_role("button", name="End the turn").tap()
    expect(allies.locator("dialog[open]")).to_contain_text("Panzer III owes a fuel roll.")
    assert turn(battle) == 2


@pytest.mark.parametrize(
    ("game", "script", "name"),
    [
        ("demo", ["tap no-ammo", "tap panzers", "dice 1 2 3 4"], "^Fire$"),
        ("demo", ["tap panzers", "tap gurkhas", "tap crusaders"], "^Undo"),
        ("bridgehead", [], "^Draw: Stop 1"),
        ("campaign", [], "^End the turn"),
    ],
)
def test_a_double_tap_counts_once(phone, game, script, name):
    with Site(game) as site:
        site.play("state", *script)
        gm, table = phone(site["gm"]), phone(site.url)
        button = gm.get_by_role("button", name=re.compile(name)).first
        if button.get_attribute("data-opens"):
            button.tap()
            button = gm.locator("dialog[open] .primary")
        spot, before = aim(button), state(site["gm"])
        with stopped_clock(gm) as clock:
            with gm.expect_response("**/api/command"):
                gm.touchscreen.tap(*spot)
            shown(gm, site["gm"])
            once = state(site["gm"])
            clock.run_for(400)
            gm.touchscreen.tap(*spot)
        calm(gm)
        assert before != once == state(site["gm"])
        expect(gm.locator("dialog[open]")).to_have_count(0)

        for _ in range(2):  # however late it comes, and a third too
            gm.touchscreen.tap(*spot)
            calm(gm)
        assert state(site["gm"]) == once
        shown(table, site.url)


def test_what_is_meant_twice_is_done_twice(battle, phone):
    battle.play("tap panzers", "tap gurkhas", "tap crusaders")
    gm, axis = phone(battle["gm"]), phone(battle["axis"])
    press(gm, "Undo")
    press(gm, "Undo")
    gm.get_by_role("dialog").get_by_role("button", name="Undo Drew Gurkha").tap()
    in_view(axis, "Drew Gurkha")
    assert state(battle.url)["active"] == "panzers"


@pytest.mark.parametrize("game", ["bulge", "campaign --no-gm", "campaign --gm"])
def test_no_second_step_lies_where_the_first_was(phone, game):
    with Site(*game.split()) as site:
        page = phone(site["axis" if "--no-gm" in game else "gm"], 320, 568)
        firsts = ".dock > .next [data-opens], .housekeeping :is([data-opens], summary), "
        firsts += ".army:first-child :is(.fold, .unit:first-child > details) > summary"
        tried = set()
        with stopped_clock(page) as clock:
            while fresh := [
                (key, first)
                for first in page.locator(firsts).filter(visible=True).element_handles()
                if (key := first.evaluate("e => e.dataset.opens ?? e.parentNode.id")) not in tried
            ]:
                key, first = fresh[0]
                tried.add(key)
                clock.run_for(1000)
                first.evaluate("e => e.scrollIntoView({block: 'center'})")
                spot, was = aim(first), first.bounding_box()
                page.touchscreen.tap(*spot)
                expect(page.locator("[open] > * > [data-later]:empty")).to_have_count(0)
                if page.locator("dialog[open]").count():
                    now = page.locator("dialog[open]").bounding_box()
                    top = max(now["y"], was["y"])
                    assert top > min(now["y"] + now["height"], was["y"] + was["height"]), key
                    page.keyboard.press("Enter")  # only closes it
                    expect(page.locator("dialog[open]")).to_have_count(0)
                else:
                    assert first.bounding_box() == pytest.approx(was, abs=1.5), key
        assert len(tried) > 5 and turn(site) == 1


def losing_answers(page, address, n):
    """The box gets every request, and the phone not its first `n` answers. Gives their keys."""
    keys = []

    def lose(route):
        keys.append(route.request.headers["idempotency-key"])
        answer = route.fetch()
        route.abort() if len(keys) <= n else route.fulfill(response=answer)

    page.route(address, lose)
    return keys


def test_a_command_whose_answer_is_lost_is_done_once(campaign, phone):
    axis, gm = phone(campaign["axis"]), phone(campaign["gm"])
    keys = losing_answers(axis, "**/api/command", 4)
    axis.get_by_text("New depot").tap()
    axis.get_by_label("Name").first.fill("Tobruk")
    axis.get_by_label("Points", exact=True).filter(visible=True).fill("3")
    axis.get_by_role("button", name="Build").tap()
    expect(axis.locator("#toast")).to_contain_text("Still asking")
    calm(axis)
    expect(axis.locator("#toast")).to_be_empty()
    expect(gm.get_by_text("Depot Tobruk: 3").first).to_be_visible()
    assert (len(keys), len(set(keys))) == (5, 1)
    assert state(campaign["axis"])["sides"]["axis"]["depots"] == {"Tobruk": 3}


def test_a_slow_answer_is_waited_for(battle, phone):
    axis, allies, held = phone(battle["axis"]), phone(battle["allies"]), []
    axis.route("**/api/command", lambda route: held.append((route, route.fetch())))
    with stopped_clock(axis) as clock:
        axis.get_by_role("button", name="Activate Panzer").tap()
        in_view(allies, "Panzer III")
        clock.run_for(6000)
        expect(axis.locator("#toast")).to_contain_text("Still asking")
        while len(held) < 2:
            axis.wait_for_timeout(20)
        assert held[1][1].json()["ok"]
        held[0][0].fulfill(response=held[0][1])
    calm(axis)
    expect(axis.locator("#toast")).to_be_empty()


def test_a_form_that_ends_its_own_link_still_gets_its_answer(battle, phone):
    axis, gm = phone(f"{battle['axis']}/links"), phone(f"{battle['gm']}/links")
    keys = losing_answers(axis, "**/api/revoke", 1)
    axis.locator(".invitation > summary").first.tap()
    press(axis, "Revoke…")
    axis.get_by_role("button", name="Revoke: ").tap()
    axis.wait_for_url(lambda url: not url.startswith(battle["axis"]))
    gm.reload()
    assert gm.locator(".invitation a").first.text_content() + "/links" == axis.url
    assert len(keys) == 2


def test_a_push_keeps_what_is_typed_and_the_focus(campaign, phone):
    axis, gm = phone(campaign["axis"]), phone(campaign["gm"])
    axis.get_by_text("New depot").tap()
    axis.get_by_label("Name").first.press_sequentially("Tobk")
    axis.keyboard.press("ArrowLeft")
    for name in ("1", "Derna 🏜"):  # each puts a form above this one, and the first takes its name
        assert give(campaign["gm"], "depot", side="axis", name=name, points=1).status == 200
        shown(axis, campaign["axis"])
    axis.keyboard.type("ru")
    axis.keyboard.press("Tab")
    axis.keyboard.type("2")
    calm(axis)
    axis.keyboard.press("Enter")
    expect(gm.get_by_text("Depot Tobruk: 2").first).to_be_visible()
    expect(axis.get_by_text("Depot Derna 🏜: 1").first).to_be_visible()


def test_an_open_row_follows_the_game_and_keeps_the_keyboard(battle, phone):
    axis, allies = phone(battle["axis"]), phone(battle["allies"])
    row = axis.locator("#unit-panzers")
    row.locator("> summary").tap()
    row.get_by_text("Correct…").tap()
    row.get_by_text("Rename…").tap()
    row.get_by_label("Name").fill("Rommel's")
    press(allies, "Draw: No ammo")
    expect(row.get_by_role("button", name="Fire")).to_be_visible()
    axis.keyboard.type(" own")
    calm(axis)
    axis.keyboard.press("Enter")
    in_view(allies, "Rommel's own")

    calm(axis)
    axis.get_by_role("button", name="Activate Bersaglieri").focus()
    battle.play("tap bersaglieri")
    shown(axis, battle["axis"])
    assert axis.evaluate("document.activeElement.matches('li:has(#unit-bersaglieri)')")
