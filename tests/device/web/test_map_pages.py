"""A campaign on a map, in browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.device.table import scenario_file
from tests.device.web.phones import calm, fits
from tests.device.web.site import Site, fetch, in_both_browsers, state


def area(page, id_):
    return page.locator(f'#chart [data-area="{id_}"]')


def tap(control):
    control.evaluate("node => node.scrollIntoView({block: 'center'})")
    calm(control.page)
    has_touch = control.page.context.browser.browser_type.name == "chromium"
    control.tap() if has_touch else control.click()


def do(page, *names):
    """Opens the folds and dialogs on the way, as a finger would."""
    for name in names:
        within = page.locator("dialog[open]") if page.locator("dialog[open]").count() else page
        controls = within.locator("button:visible, summary:visible, a:visible")
        tap(controls.filter(has_text=re.compile(f"^{name}")).first)
    calm(page)


def march(page, unit, *areas):
    button = page.locator(".marcher").filter(has_text=unit)
    tap(button)
    for id_ in areas:
        tap(area(page, id_))
    expect(button).to_contain_text(re.compile(f"March to.*{areas[-1]}", re.I))


def told(page, *lines):
    for line in lines:
        expect(page.locator("#changes")).to_contain_text(line)


@pytest.fixture
def sicily():
    with Site("sicily", "--no-gm") as site:
        yield site


@in_both_browsers
def test_two_generals_with_no_gm_play_the_built_in_campaign_to_a_victory(sicily, phone):
    generals = allies, axis = phone(sicily["allies"], 320), phone(sicily["axis"])
    table = phone(sicily.url, 1920, 1080)

    def both(*names):
        for page in generals:
            do(page, *names)

    def end_turn(next_heading):
        both("Ready to end the turn", "Ready")
        for page in generals:
            expect(page.locator(".now")).to_contain_text(re.compile(next_heading))

    march(allies, "1st Canadian", "syracuse")
    march(axis, "Panzer Division", "caltagirone", "ragusa")
    end_turn("Turn2/20")
    told(allies, "Sighted in Catania: Sixth Army ×1", "Areas lost: Ragusa")

    march(allies, "2nd Armored", "caltagirone")
    both("Ask for a truce")
    end_turn("Turn3/20Production")  # and no truce
    told(axis, "Panzer Division: Isolated")
    expect(area(axis, "ragusa").locator(".cut-off")).to_be_visible()
    expect(area(allies, "ragusa")).to_contain_text("Sixth Army ×1 (1 turn ago)")

    march(allies, "1st Infantry", "ragusa")
    march(allies, "2nd Armored", "gela")
    end_turn("Combat")
    expect(area(table, "ragusa")).to_contain_text("A battle is open here.")
    do(axis, "Put it on the box", "Go to the battle")
    sicily.play("draw no-fuel", "draw tigers", "dice 9")
    do(axis, "Roll to move")
    assert state(sicily["axis"] + "/battle")["units"]["tigers"]["fuel"] is False
    sicily.play("destroy rifles-16")
    do(axis, "Back to the campaign", "Who won", "Won by Sixth Army")
    expect(allies.locator(".battles")).to_contain_text("Won by Sixth Army")
    both("Settle", "I agree")
    told(allies, "1st Infantry: lost 16th Infantry", "1st Infantry: fell back to Gela")
    expect(table.locator(".now")).to_contain_text("Battles won: Allies 0, Sixth Army 1")
    end_turn("Turn4/20")

    march(axis, "Livorno", "caltagirone")
    both("Ready for the next phase", "Ready")
    end_turn("TRUCE 1/5")
    do(allies, "Rebuild 16th Infantry")
    assert "rifles-16" in state(sicily["allies"])["units"]["infantry-1"]["troops"]
    both("Ready to end the truce", "Ready")
    assert "The true map as" not in fetch(f"{sicily['allies']}/report").text

    march(allies, "2nd Armored", "licata")
    march(allies, "1st Infantry", "licata")
    end_turn("Turn11/20")
    march(axis, "Panzer Division", "gela")
    end_turn("Victory for Sixth Army")
    do(allies, "Report")
    expect(allies.get_by_text("The true map as each turn ended")).to_be_visible()
    expect(allies.get_by_text("Sixth Army: Panzer Division").first).to_be_attached()
    assert fits(axis)


def test_a_route_is_given_by_keys_and_taken_back_by_taps_on_the_map(sicily, phone):
    axis = phone(sicily["axis"])
    button = axis.locator(".marcher").filter(has_text="15th Grenadier")
    button.focus()
    for key in ("Enter", "Tab", "Enter", "Enter"):  # the second neighbour, and then its first
        axis.keyboard.press(key)
    expect(button).to_contain_text("March to Trapani > Palermo")
    expect(button).to_be_focused()
    tap(area(axis, "corleone"))
    expect(axis.locator("#chart .next")).to_have_count(4)
    tap(area(axis, "messina"))  # no road leads there
    do(axis, "Stay")
    expect(button).not_to_contain_text("March to")


def test_a_march_that_was_undone_does_not_hold_up_the_next(sicily, phone):
    page = phone(sicily["allies"])
    march(page, "1st Infantry", "licata")
    do(page, "Undo")
    expect(page.locator("#marcher-infantry-1")).not_to_contain_text("March to")
    march(page, "1st Infantry", "ragusa")


def test_the_gm_sees_every_route_before_ending_the_movement(phone):
    with Site("sicily") as site:
        site.play("march panzer syracuse", "march armored-2 licata enna", *["next-phase"] * 2)
        gm = phone(site["gm"], 1280, 800)
        expect(gm.locator("#chart .marches > g")).to_have_count(2)
        do(gm, "Next phase")
        expect(gm.locator("dialog[open]")).to_contain_text("2nd Armored: March to Licata > Enna")
        do(gm, "March")
        expect(gm.locator(".battles h3")).to_have_text(["Enna", "Syracuse"])


def test_forty_areas_are_readable_on_the_narrowest_phone(phone, tmp_path):
    def near(n):
        return [
            f"a{m}" for m in (n - 1, n - 8) if m >= 0 and (n % 8 or m != n - 1) and (n * m) % 7 != 3
        ]

    areas = [
        {"id": f"a{n}", "name": f"Villeneuve le {n}", "next_to": near(n), "value": n % 3}
        for n in range(40)
    ]
    areas[0]["base"], areas[39]["base"] = "red", "blue"
    units = [
        {"id": f"u{n}", "side": ("red", "blue")[n // 20], "place": f"a{n}"} for n in range(0, 40, 3)
    ]
    table = {
        "kind": "campaign",
        "sides": [{"id": "red"}, {"id": "blue"}],
        "areas": areas,
        "units": units,
    }
    with Site(scenario_file(tmp_path, table)) as site:
        site.play("end-turn", "end-turn")
        red = phone(site["red"], 320)
        boxes = red.locator("#chart .cell").evaluate_all(
            "all => all.map(n => n.getBoundingClientRect().toJSON())"
        )
        assert fits(red) and len(boxes) == 40
        assert all(
            box["left"] >= 0 and box["right"] <= 320 and box["height"] >= 44 for box in boxes
        )
        name = area(red, "a7").get_by_text("Villeneuve", exact=True).bounding_box()
        assert name["height"] >= 11
