"""On a phone: two players a second apart, a stream that dies, and pages that lead somewhere."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.device.table import scenario_file
from tests.device.web.phones import calm, fits, press
from tests.device.web.site import Site, fetch, give, state
from tests.scenarios import BATTLE, CAMPAIGN

LONG_WORD = "Kraftfahrzeuginstandsetzungsabteilungsleitung" * 2


def a_second_after(page, action):
    """The page's time stops there, however slow this machine is."""
    version = page.locator("#sheet").get_attribute("data-version")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
    action()
    expect(page.locator("#sheet")).not_to_have_attribute("data-version", version)
    page.clock.run_for(1000)


def test_two_players_tap_next_card_a_second_apart(tmp_path, phone):
    with Site(scenario_file(tmp_path, BATTLE | {"ammo": None}), "--cards", "none") as site:
        site.play("draw tank")
        red, blue = phone(site["red"]), phone(site["blue"])
        calm(blue)
        a_second_after(blue, lambda: press(red, "Next card"))
        left = state(site["gm"])["deck"]
        blue.get_by_role("button", name="Next card").click(force=True)
        expect(blue.locator("#toast")).to_contain_text("Just now")
        assert state(site["gm"])["deck"] == left
        blue.clock.resume()
        press(blue, "Next card")
        assert len(state(site["gm"])["deck"]) == len(left) - 1


def test_two_players_tap_the_last_stop_card_a_second_apart(tmp_path, phone):
    with Site(scenario_file(tmp_path, BATTLE | {"end_turn_card": True})) as site:
        blue = phone(site["blue"])
        calm(blue)
        a_second_after(blue, lambda: give(site["red"], "draw", card="end-turn"))
        blue.get_by_role("button", name="Draw: End").click(force=True)
        expect(blue.locator("#toast")).to_contain_text("Just now")
        expect(blue.locator("dialog[open]")).to_have_count(0)
        assert state(site["gm"])["turn"] == 2


def test_a_stream_that_dies_in_silence_is_opened_again(battle, phone):
    page = phone("about:blank")
    page.add_init_script("""
      const Real = EventSource;
      window.EventSource = class extends Real {
        constructor(address) { super(address); window.stream = this; }
      };""")
    page.goto(battle["gm"])
    battle.play("draw panzers")
    calm(page)
    expect(page.locator(".now h2")).to_have_text("Panzer III")
    page.evaluate("stream.onmessage = null")
    press(page, "Undo")
    expect(page.locator(".now h2")).not_to_have_text("Panzer III", timeout=10_000)


def test_a_finished_games_report_is_downloaded_and_copied_without_resuming_it(battle, phone):
    battle.play("end-game")
    go = fetch(f"{battle['gm']}/setup/start", {"scenario": "bulge", "pack": "none"}).json["go"]
    page = phone(battle.url + go.replace("/links", "/setup"))
    page.locator("summary", has_text="1. ").click()
    page.get_by_role("link", name="Report").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "1-the-last-jerrycan.html"
    page.get_by_role("link", name="Report for a forum").click()
    press(page, "Copy the report")
    assert page.evaluate("getSelection().toString()").startswith("# The Last Jerrycan")
    assert fits(page)
    page.get_by_role("link", name="Back").click()
    expect(page.locator("summary", has_text="On the box now")).to_contain_text("2. ")


def test_the_cards_that_46_units_need_are_printed_and_enrolled(tmp_path, phone):
    units = [{"id": f"u{n}", "side": "red"} for n in range(46)]
    scenario_file(tmp_path, BATTLE | {"units": units, "supply_units": []}, "large")
    with Site("demo", "--cards", "numbered", "--data", tmp_path) as site:
        page = phone(f"{site['gm']}/setup?scenario=large")
        page.get_by_role("link", name="Enrol them now").click()
        expect(page.locator("li.missing")).to_have_text([f"Card {n}" for n in range(41, 47)])
        pdf = page.get_by_role("link", name="Numbered deck (A4)").get_attribute("href")
        sheets = PdfReader(BytesIO(fetch(f"{site['gm']}/{pdf}").body)).pages
        assert "46" in "".join(sheet.extract_text() for sheet in sheets)
        press(page, "Enrol missing cards")
        site.play(*(f"tap card:{n}" for n in range(41, 47)))
        page.locator("main").get_by_role("link", name="Back to the scenario").click()
        page.get_by_role("button", name="Start with the numbered deck").click()
        expect(page.locator("h1")).to_have_text("Crossroads")
        expect(page.locator(".dock")).to_be_visible()


def test_enrolling_is_said_on_the_games_page_and_ends_when_its_own_is_left(phone):
    with Site("demo", "--blank-cards") as site:
        side, gm = phone(site["axis"]), phone(f"{site['gm']}/enrol")
        expect(side.get_by_text("The box is enrolling cards")).to_be_visible()
        calm(gm)
        gm.get_by_role("link", name="Back to the game").click()
        expect(side.get_by_text("The box is enrolling cards")).to_have_count(0)
        assert "Tap the card of" not in site.play("state")["screen"][0]


def test_the_numbered_deck_is_enrolled_on_the_simulators_page(phone):
    with Site("demo", "--blank-cards") as site:
        fetch(f"{site['gm']}/setup/enrol", {"numbered": True, "card": "card:7"})
        phone(site["simulator"]).get_by_role("button", name="Card 7").click()
        expect(phone(f"{site['gm']}/enrol?deck=numbered").locator("p.count")).to_contain_text(
            "1 of"
        )


def test_back_after_changing_games_leads_on(battle, phone):
    page = phone(f"{battle['gm']}/setup?scenario=bulge")
    page.get_by_role("button", name="Start with no cards").click()
    expect(page.locator("h1")).to_have_text("Links for phones")
    calm(page)
    page.go_back()
    page.get_by_role("link", name="Go to the present game").click()
    expect(page.get_by_role("button", name="Next card")).to_be_visible()


def test_a_phone_that_resumes_anothers_campaign_is_told_how_to_join(campaign, phone):
    campaign.play("end-turn")
    go = fetch(f"{campaign['gm']}/setup/start", {"scenario": "demo", "pack": "none"}).json["go"]
    page = phone(campaign.url + go.replace("/links", "/setup"))
    page.locator("summary", has_text="1. ").click()
    page.get_by_role("button", name="Resume").click()
    expect(page.locator("h1")).to_have_text("How to join")


@pytest.mark.parametrize("scenario", [BATTLE, CAMPAIGN], ids=["battle", "campaign"])
def test_a_long_word_wraps(tmp_path, phone, scenario):
    long = {key: [e | {"name": LONG_WORD} for e in scenario[key]] for key in ("sides", "units")}
    with Site(
        scenario_file(tmp_path, scenario | long | {"name": LONG_WORD}), "--data", tmp_path
    ) as site:
        site.answer(f"place guards {LONG_WORD}"), site.answer("draw tank")
        page = phone(site.url, 320)
        for address in ("", "links", "enrol", "setup", "setup?scenario=scenario", "report"):
            page.goto(f"{site['gm']}/{address}")
            page.evaluate(
                "document.querySelectorAll('details').forEach((fold) => fold.open = true)"
            )
            assert fits(page), address
