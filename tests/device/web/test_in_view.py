"""What a small phone shows, wherever it is scrolled to."""

import pytest
from playwright.sync_api import expect

from tests.device.web.phones import broken_words, fits, in_view, press
from tests.device.web.site import Site, give

SMALL = 320, 568


def scrolled(page):
    page.evaluate("scrollTo(0, document.body.scrollHeight / 2)")
    assert page.evaluate("scrollY") > 100
    return page


def test_the_news_is_in_view_on_every_phone(phone):
    with Site("bridgehead") as site:
        phones = [scrolled(phone(site[seat], *SMALL)) for seat in ("gm", "table")]
        for line, *news in [
            ("tap sniper", "picks one enemy unit"),
            ("tap guards", "Guards"),
            ("destroy t-34", "Destroyed", "Guards"),
            ("undo", "UNDONE"),
            ("correct t-34 fuel no", "(correction)"),
            ("end-turn", "Turn 2:"),
            ("destroy guards", "TAKE OUT Guards"),
            ("last-turn 2", "LAST TURN"),
            ("end-turn", "Game over"),
        ]:
            site.play(line)
            for page in phones:
                for words in news:
                    in_view(page, words)
        for page in phones:
            expect(page.locator(".result")).to_contain_text("1 of")
            expect(page.locator(".deck, .draw")).to_have_count(0)


def test_a_gm_who_has_scrolled_down_sees_the_marker_move(campaign, phone):
    gm, axis = (scrolled(phone(campaign[seat], *SMALL)) for seat in ("gm", "axis"))
    press(gm, "Next phase")
    in_view(axis, "Reconnaissance")
    campaign.play("request axis 6", "request allies 5", "end-turn")
    for page in (gm, axis):
        expect(page.locator(".dock .turn b")).to_have_text("2")
        expect(page.locator(".dock .turn b")).to_be_in_viewport()
        in_view(page, "A truce of 5 turns has begun.")


def test_a_roll_stays_as_it_fell_and_goes_with_its_turn(battle, phone):
    battle.play("tap no-ammo", "tap panzers", "dice 4 4")
    axis, allies = phone(battle["axis"]), phone(battle["allies"])
    press(axis, "Fire")
    in_view(allies, "OUT OF AMMO")
    in_view(axis, "defensive fire only")
    press(allies, "Activate Gurkha")
    assert give(battle["gm"], "correct", unit="panzers", ammo=True).status == 200
    for page in (axis, allies):
        in_view(page, "(correction)")
        expect(page.locator(".verdict")).to_have_text("OUT OF AMMO")
    battle.play("end-turn")
    in_view(allies, "Turn 2:")
    press(allies, "Activate Crusader")
    in_view(axis, "Crusader")
    expect(axis.locator(".die")).to_have_count(0)


def test_a_reaction_is_rolled_and_then_named_from_the_dock(battle, phone):
    battle.play("tap no-ammo", "tap panzers", "dice 7 7")
    axis, allies = phone(battle["axis"], *SMALL), phone(battle["allies"], *SMALL)
    press(allies, "Reaction shot")
    in_view(axis, "DOUBLE")
    press(allies, "Whose double?")
    allies.get_by_role("dialog").get_by_role("button", name="Gurkha").tap()
    in_view(axis, "OUT OF AMMO")
    in_view(axis, "Gurkha rifles")


def test_a_battle_is_changed_and_a_finished_one_goes_on(battle, phone):
    gm, axis = phone(battle["gm"], *SMALL), phone(battle["axis"], *SMALL)
    changes = gm.locator("#game-change")
    for fold in ("Change the battle…", "Afrika Korps…", "Add a unit…"):
        gm.locator(".housekeeping").get_by_text(fold).tap()
    changes.get_by_label("Name").filter(visible=True).fill("Flak 88")
    press(gm, "OK")
    in_view(axis, "Joins this turn's deck.")
    expect(axis.locator(".who b", has_text="Flak 88")).to_be_visible()

    battle.play("last-turn 1", "end-turn")
    in_view(gm, "Game over")
    changes.get_by_text("Set the last turn…").tap()
    changes.get_by_label("Turn").fill("4")
    press(gm, "OK")
    in_view(axis, "ADD No fuel")
    expect(axis.locator(".masthead .turn")).to_contain_text("2/4")


@pytest.mark.parametrize(
    ("game", "seat", "script"),
    [
        ("bulge", "german", "end-turn;end-turn;tap no-fuel;tap no-ammo;tap king-tiger;dice 8;move"),
        ("campaign --no-gm", "axis", "request axis 8;depot axis Tobruk 2"),
        ("campaign --gm", "gm", "request axis 8;isolate ariete"),
    ],
)
def test_a_small_screen_breaks_no_word_and_is_mostly_free(phone, game, seat, script):
    with Site(*game.split()) as site:
        site.play(*script.split(";"))
        for language in ("en", "fr", "es"):
            page = phone(site[seat], *SMALL, locale=language)
            assert page.locator(".dock").bounding_box()["height"] < 0.4 * SMALL[1]
            for _depth in range(3):
                page.evaluate("""() => {
                  for (const fold of document.querySelectorAll("details")) fold.open = true;
                  return import("/static/folds.js").then((folds) => folds.fill());
                }""")
            assert fits(page) and broken_words(page) == []


def test_the_simulators_pages_say_what_to_do_after_a_restart(phone):
    with Site("demo") as site:
        phones = phone(site["simulator"]), phone(site["axis"])
    expect(phones[0].locator("#offline")).to_contain_text("start the simulator again")
    with Site("demo", port=site.port):
        for page in phones:
            expect(page.locator(".message")).to_contain_text("printed when it last started")
