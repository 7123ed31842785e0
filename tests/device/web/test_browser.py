"""Several real browsers on one game."""

import re

import pytest
from playwright.sync_api import expect

from tests.device.web.site import Site, chromium, give
from tests.shared import needs_tool

pytestmark = needs_tool("chromium")
expect.set_options(timeout=30_000)

HOSTILE = "<script>alert(1)</script><img src=x>\"'&"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def phone(browser):
    """Opens a link on a phone of its own. No page may break its policy or its script."""
    pages, faults = [], []

    def open_(link, width=360):
        page = browser.new_page(viewport={"width": width, "height": 740}, locale="en-GB")
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda r: "referer" in r.headers and r.headers["referer"] and faults.append(r),
        )
        page.goto(link)
        pages.append(page)
        return page

    yield open_
    for page in pages:
        page.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name).click()
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_truce_agreed_from_two_phones(campaign, phone):
    axis, allies, gm, table = (phone(campaign[s]) for s in ("axis", "allies", "gm", "table"))
    axis.get_by_label("How many turns?").fill("9")
    press(axis, "Ask for a truce")
    expect(gm.get_by_text("Asked: 9 turns")).to_be_visible()

    allies.get_by_label("How many turns?").fill("6")
    press(gm, "Next phase")
    expect(allies.locator(".now h2")).to_have_text("Reconnaissance")
    expect(allies.locator(".request")).to_have_text("No truce asked")
    allies.keyboard.press("Enter")  # the push left the focus, and what was typed
    expect(gm.get_by_text("Asked: 6 turns")).to_be_visible()

    press(gm, "End the turn")
    for page in (axis, allies, gm, table):
        expect(page.locator(".now h2")).to_have_text("TRUCE 1/6")
        assert fits(page)


def test_a_battle_half_by_tap_and_half_by_phone(phone):
    with Site("bulge") as site:
        german, table, simulator = (
            phone(site["german"]),
            phone(site.url, 1280),
            phone(site["simulator"]),
        )
        site.play("end-turn", "end-turn", "tap no-fuel", "dice 8 9")
        press(simulator, "King Tiger")
        german.get_by_role("button", name="Roll to move").dblclick()
        expect(table.locator(".verdict")).to_have_text("OUT OF FUEL")
        expect(table.locator(".die")).to_have_text("8")
        expect(simulator.locator(".oled")).to_have_attribute(
            "alt", " / ".join(site.play("state")["screen"])
        )

        site.play("end-turn")
        expect(table.locator(".checklist")).to_contain_text("ADD Fuel bowsers")
        expect(german.locator(".turn b")).to_have_text("4")
        press(german, "Activate Fuel bowsers")
        press(german, "Got to King Tiger")
        bowsers = table.locator(".truck", has_text="Fuel bowsers")
        expect(bowsers.locator(".here")).to_have_text("Resupplying")

        site.play("end-turn", "tap bowsers")
        simulator.keyboard.press("r")
        expect(german.locator(".dock .verdict")).to_have_text("DELIVERED")
        assert site.play("state")["state"]["units"]["king-tiger"]["fuel"]
        assert fits(german) and fits(simulator)


def test_a_phone_outlives_kill_9_but_not_a_revocation(tmp_path, phone):
    with Site("demo", "--data", tmp_path) as site:
        axis = phone(site["axis"])
        site.play("tap gurkhas")
        expect(axis.locator(".now h2")).to_contain_text("Gurkha")
        site.process.kill()
        site.process.communicate()
    expect(axis.locator("#offline")).to_be_visible()
    with Site("demo", "--data", tmp_path, port=site.port) as site:
        site.play("end-turn")
        expect(axis.locator(".turn b")).to_have_text("2")
        expect(axis.locator("#offline")).to_be_hidden()
        press(axis, "Activate Panzer")
        assert site.play("state")["state"]["active"] == "panzers"

        gm = phone(f"{site['gm']}/links")
        gm.locator(".invitation > summary").first.click()
        gm.locator("#revoke-axis summary").click()
        gm.get_by_role("button", name="Revoke").click()
        expect(axis.get_by_text("may have been revoked")).to_be_visible()


def test_from_army_lists_to_the_first_card(tmp_path, phone):
    quoted = HOSTILE.replace('"', '""')
    lists = tmp_path / "armies.csv"
    lists.write_text(f'name,side,type\n"{quoted}",Red,tank\nRifles,Blue,infantry\nCooks,Blue,\n')
    with Site("demo", "--blank-cards") as site:
        gm = phone(site["gm"])
        gm.get_by_role("link", name="Set up a game").click()
        gm.get_by_label("Files").set_input_files(lists)
        gm.get_by_role("button", name="Upload").click()
        expect(gm.locator("[name='units.0.name']")).to_have_value(re.compile("^<script>"))
        gm.locator("[name='units.0.name']").fill(HOSTILE)
        assert fits(gm)
        gm.locator("[name='units.2.kind']").select_option("left-out")
        gm.locator("[name='ammo.hits']").select_option("none")
        gm.locator("[name='fuel.hits']").select_option(label="Only Red")
        gm.get_by_label("Add a supply unit").uncheck()
        gm.get_by_role("button", name="Save the scenario").click()
        with gm.expect_download() as cards:
            gm.get_by_role("link", name="Download the cards (A4)").click()
        assert cards.value.path().read_bytes().startswith(b"%PDF")
        gm.get_by_role("button", name="Start").click()

        for n, name in enumerate([HOSTILE, "Rifles", "No fuel"]):
            expect(gm.locator(".now h2")).to_have_text(name)
            site.play(f"tap blank-{n}")
        gm.get_by_role("link", name="Play").click()
        site.play("tap blank-0")
        expect(gm.locator(".now h2")).to_have_text(HOSTILE)
        assert gm.locator("main script, main img").count() == 0 and fits(gm)


def test_a_generals_own_words_stay_text(campaign, phone):
    axis = phone(campaign["axis"])
    axis.get_by_text("New depot").click()
    axis.get_by_label("Name").first.fill(HOSTILE)
    axis.get_by_label("Points", exact=True).fill("3")
    press(axis, "Build")
    assert give(campaign["gm"], "arrive", side="axis", name=HOSTILE * 5).status == 200
    expect(axis.locator(".fold > summary, .who b", has_text=HOSTILE)).to_have_count(2)
    assert axis.locator("main script, main img").count() == 0 and fits(axis)
    press(axis, "Undo")
    assert campaign.play("state")["state"]["sides"]["axis"]["depots"] == {}
