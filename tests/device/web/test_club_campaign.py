"""From a shortfall to a battle to a truce, on phones, through the proxy."""

from functools import partial

import pytest
from playwright.sync_api import expect

from quartermaster.device.files import scenarios
from tests.device.web.phones import fits, press
from tests.device.web.proxy import Caddy, Home, needs_caddy
from tests.device.web.site import Site, chromium, give
from tests.device.web.test_campaign_battles import tick, unfold
from tests.device.web.test_generals import confirm

pytestmark = needs_caddy


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        browser.new_page = partial(browser.new_page, ignore_https_errors=True)
        yield browser


@pytest.fixture
def caddy(tmp_path):
    with Caddy(tmp_path) as caddy:
        yield caddy


@pytest.fixture
def desert(tmp_path):
    """The built-in campaign, with nothing saved up by the Axis."""
    text = scenarios.locate("campaign").read_text().replace("points = 18", "points = 0")
    (file := tmp_path / "desert.toml").write_text(text)
    return file


def follow(page, name):
    page.get_by_role("link", name=name).click()


def fight(box):
    """Only the side that could not pay rolls for fuel, and its tanks are lost."""
    box.play("tap no-fuel", "tap indian-5")
    assert "Roll to move" not in " ".join(box.play("state")["screen"])
    assert "OUT OF FUEL" in box.play("tap carri-132", "dice 9", "press roll")["screen"]
    box.play("destroy carri-132", "victory allies")


def ask_for_truce(axis, allies):
    for page, turns in ((axis, "8"), (allies, "6")):
        expect(page.locator(".request")).to_have_text("No truce asked")
        page.get_by_label("How many turns?").fill(turns)
        press(page, "Ask for a truce")


def see_truce(*pages):
    for page in pages:
        expect(page.locator(".now h2")).to_have_text("TRUCE 1/6")
        assert fits(page)


def test_with_a_gm_on_a_box_that_is_online(caddy, desert, phone):
    with Site(desert, "--public-url", caddy.url, port=caddy.behind) as box:
        gm, axis, allies = (phone(box[seat]) for seat in ("gm", "axis", "allies"))
        press(gm, "End the turn…")
        gm.locator("dialog[open] .primary").click()
        expect(axis.locator("main")).to_contain_text("Shortfall")
        expect(allies.locator("main")).not_to_contain_text("Shortfall")
        box.play(*["next-phase"] * 3)
        unfold(gm, "New battle")
        tick(gm, "Ariete", "4th Indian")
        press(gm, "Open the battle")
        press(gm, "Put it on the box")
        expect(allies.locator(".battles")).to_contain_text("Short of supplies: Panzerarmee")
        follow(axis, "Go to the battle")
        expect(axis.locator("h1")).to_have_text("Battle 2.1")

        box.play("fight Battle 2.1")
        fight(box)
        press(gm, "Settle…")
        expect(gm.get_by_role("dialog")).to_contain_text("Troops lost: Carri 132")
        confirm(gm)
        expect(axis.get_by_text("Troops left: 1/2")).to_be_visible()
        expect(gm.locator(".housekeeping")).not_to_be_in_viewport()  # the page has not leapt

        ask_for_truce(axis, allies)
        press(gm, "End the turn…")
        gm.locator("dialog[open] .primary").click()
        see_truce(gm, axis, allies)


def test_without_a_gm_from_a_server_to_the_clubs_box_and_back(caddy, desert, phone, tmp_path):
    def agree(words):
        for page in (axis, allies):
            press(page, words)
            confirm(page)

    with Home(caddy, tmp_path / "home", desert, "--no-gm") as home:
        links = [link for seat, link in home.links().items() if seat != "table"]
        axis, allies = map(phone, links)
        agree("Ready to end the turn")
        expect(axis.locator("main")).to_contain_text("Shortfall")
        for side, link in [*zip(("axis", "allies"), links, strict=True)] * 3:
            assert give(link, "ready", side=side, through="phase").status == 200
        for page, way, unit in ((allies, "Attack", "4th Indian"), (axis, "Commit units", "Ariete")):
            press(page, way)
            tick(page, unit)
            press(page, "Commit them")

        with axis.expect_download() as download:
            follow(axis, "Its file, for another box")
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        with Site("demo", "--cards", "numbered") as club:
            host = phone(f"{club['gm']}/setup")
            host.get_by_label("Or choose files").set_input_files(file)
            press(host, "Read the lists")
            expect(host.locator("h1")).to_have_text("Battle 2.1")
            press(host, "Start with the numbered deck")
            expect(host.locator(".dock")).to_be_visible()
            fight(club)

        unfold(allies, "Enter its result")
        tick(allies, "Carri 132")
        press(allies, "Record")
        agree("Settle…")
        expect(axis.get_by_text("Troops left: 1/2")).to_be_visible()

        ask_for_truce(axis, allies)
        agree("Ready to end the turn")
        see_truce(axis, allies)
