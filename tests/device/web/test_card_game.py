"""A battle on phones: the card game, and the faults of two players who tap at once."""

import re
from itertools import cycle

from playwright.sync_api import expect

from tests.device.table import scenario_file
from tests.device.web.phones import aim, calm, in_view, press
from tests.device.web.site import Site, in_both_browsers, state, whole_page
from tests.scenarios import BATTLE

SMALL = 320, 568


def answer(page, opener, name):
    press(page, opener)
    page.get_by_role("dialog").get_by_role("button", name=name).click()


def unfold(page, *titles):
    for title in titles:
        page.locator("summary", has_text=title).filter(visible=True).first.click()


@in_both_browsers
def test_hidden_units_hits_a_rally_and_the_winner(phone):
    with Site("platoon", "--cards", "none") as site:
        british, german = phone(site["british"], *SMALL), phone(site["german"], *SMALL)
        site.play("draw hidden-german")
        answer(german, "Called units…", "Sergeant")
        in_view(british, "Active: Farm garrison")
        in_view(british, "4 AP · Hidden")
        unfold(german, "Sergeant")
        press(german, "Reveal")
        site.play("dice 9 9")
        unfold(british, "Lieutenant", "Hits")
        press(british, "2 hits")
        in_view(german, "Lieutenant · Demoralised")
        site.play("draw lieutenant", "dice 6")
        press(british, "Rally")
        in_view(german, "Lieutenant · Pinned")
        site.play("last-turn 1", "end-turn")
        answer(british, "Who won?", "Victory for British platoon")
        british.get_by_role("button", name="Record").click()
        expect(german.locator(".result h2")).to_have_text("Victory for British platoon")


def test_the_step_after_a_roll_lies_elsewhere(battle, phone):
    battle.play("end-turn", "tap no-ammo", "tap no-fuel", "tap panzers", "dice 2 4 4")
    axis = phone(battle["axis"], *SMALL)
    place = aim(axis.get_by_role("button", name="Roll to move"))
    axis.touchscreen.tap(*place)
    in_view(axis, "MOVES")
    calm(axis)
    assert (
        axis.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('button')", place)
        is None
    )


def test_a_television_shows_every_unit_in_need(phone):
    with Site("bulge") as site:
        television = phone(site["table"], 1920, 1080)
        profiles = site.play("state")["state"]["profiles"]
        for unit in [unit for unit, its in profiles.items() if its["side"] == "german"][:8]:
            site.play(f"correct {unit} fuel no", f"correct {unit} ammo no")
        expect(television.locator(".gauge.out")).to_have_count(16)
        assert television.evaluate("document.documentElement.scrollHeight") <= 1080


def test_the_dock_covers_no_link_whatever_the_names(tmp_path, phone):
    units = [unit | {"name": "Sehr lange Kompanie " * 9 + unit["id"]} for unit in BATTLE["units"]]
    with Site(scenario_file(tmp_path, BATTLE | {"units": units})) as site:
        site.play("correct tank fuel no", "end-turn", "tap truck")
        page = phone(site["red"], *SMALL)
        in_view(page, "Nothing to undo")
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        footer, dock = (page.locator(part).bounding_box() for part in ("footer", ".dock"))
        assert footer["y"] + footer["height"] <= dock["y"]


def test_only_a_side_that_is_short_reacts_and_its_double_is_asked_for_first():
    with Site("bridgehead") as site:
        site.play("end-turn", "tap no-ammo", "tap guards")
        assert "Reaction shot" not in whole_page(site["german"])
        site.play("tap end-turn", "dice 3 3", "react")
        assert "Whose double?" in whole_page(site["soviet"])
        assert "Whose double?" not in whole_page(site["german"])
        assert "A double is not named yet" in whole_page(site["german"])


def test_the_other_side_is_asked_before_it_skips_a_roll_and_told_why_a_turn_ended():
    with Site("bridgehead", "--cards", "none") as site:
        site.play("shortage fuel on", "correct guards motorised yes", "draw guards")
        asks = (whole_page(site[side]).count("owes a fuel roll") for side in ("soviet", "german"))
        assert [*asks] == [1, 2]  # before the turn's end, and before the next card
        site.play("draw end-turn", "draw end-turn-2")
        assert "“Stop 2” ended turn 1." in whole_page(site["german"])


def test_a_unit_that_no_supply_unit_may_serve_is_marked_for_all(tmp_path):
    units = [BATTLE["units"][0] | {"isolated": True}, *BATTLE["units"][1:]]
    with Site(scenario_file(tmp_path, BATTLE | {"units": units})) as site:
        assert whole_page(site["blue"]).count("Isolated: no resupply") == 1


@in_both_browsers
def test_a_battle_on_two_phones_with_no_cards_is_played_to_its_winner(phone):
    steps = re.compile("^(Roll to move|Fire|Test|Still driving|Next card|End the (last )?turn)")
    with Site("pocket", "--cards", "none") as site:
        site.play("last-turn 2")
        phones = {side: phone(site[side], *SMALL) for side in ("german", "american")}
        for side, page in cycle(phones.items()):
            before = state(site[side])
            if before["over"]:
                break
            page.reload()  # which spares the wait that follows the other player's step
            calm(page)
            page.locator(".dock button:visible").filter(has_text=steps).first.click()
            if page.get_by_role("dialog").count():
                page.get_by_role("dialog").get_by_role("button").first.click()
            expect(page.locator("#sheet")).not_to_have_attribute("data-version", before["version"])
        answer(phones["american"], "Who won?", "Victory for Task force")
        phones["american"].get_by_role("button", name="Record").click()
        expect(phones["german"].locator(".result h2")).to_have_text("Victory for Task force")
