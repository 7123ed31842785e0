"""The battle editor, in a browser as small as a phone's."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from quartermaster.device.files import scenarios
from tests.device.web.phones import fits
from tests.device.web.site import Site, fetch
from tests.device.web.test_browser import HOSTILE


@pytest.fixture
def site(tmp_path):
    with Site("demo", "--data", tmp_path / "data") as site:
        site.saved = lambda name: scenarios.load(tmp_path / "data" / "scenarios" / f"{name}.toml")
        yield site


@pytest.fixture
def gm(site, phone):
    return phone(f"{site['gm']}/setup")


def tap(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).click()
    page.wait_for_load_state()


def upload(page, **files):
    sent = [
        {"name": name.replace("_", "."), "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in files.items()
    ]
    page.get_by_label("Files").set_input_files(sent)
    tap(page, "Upload")


def row(page, name):
    return page.locator(".entry").filter(has=page.get_by_label(name, exact=True))


def opened(page, name):
    row(page, name).locator("summary").click()
    return page.locator(".fields")


def add(page, side, what, name):
    tap(page.locator(".force").nth(side), what)
    page.keyboard.type(name)
    return page.locator(".fields")


def save(page):
    tap(page, "Save")
    page.wait_for_url(re.compile(r"/setup\?scenario="))


def test_a_battle_from_nothing(site, gm):
    follow(gm, "Start from nothing")
    tap(gm, "Save")
    expect(gm.locator(".bar .problem")).to_have_text("Add at least one fighting unit.")
    gm.get_by_label("The battle's name").fill("Ford")
    add(gm, 0, "Add a unit", HOSTILE).get_by_label("Kind").select_option("motorised")
    tap(gm.locator(".fields"), "Copy")
    opened(gm, f"{HOSTILE} 2").get_by_label("Arrives in turn").fill("3")
    truck = add(gm, 0, "Add a supply unit", "Bowser")
    expect(truck.get_by_label("Experience")).to_be_hidden()
    expect(truck.get_by_label("Morale")).to_be_hidden()
    truck.get_by_label("Carries").select_option("fuel")
    truck.get_by_label(f"{HOSTILE} 2").check()
    add(gm, 1, "Add a unit", "Cooks")
    tap(gm.locator(".fields"), "Remove")
    tap(gm, "Undo")
    gm.locator("[data-shortage=fuel]").get_by_label("Side 2").uncheck()
    gm.locator("[data-shortage=fuel]").get_by_label("From turn").fill("2")
    assert fits(gm) and gm.locator("main script, main img").count() == 0
    save(gm)

    ford = site.saved("ford")
    assert [(u.name, u.motorised, u.from_turn) for u in ford.units] == [
        (HOSTILE, True, 1),
        (f"{HOSTILE} 2", True, 3),
        ("Cooks", False, 1),
    ]
    assert (ford.trucks["bowser"].carries, ford.trucks["bowser"].supports) == (
        "fuel",
        (ford.units[1].id,),
    )
    assert (ford.fuel.from_turn, ford.fuel.sides, ford.ammo.sides) == (2, ("side-1",), None)
    expect(gm.locator(".cautions")).to_contain_text("Side 2 can run out of ammunition and has no")


def test_edits_outlive_a_reload_going_back_and_another_language(site, gm):
    upload(gm, red_csv="name\nTanks\nRifles\n")
    opened(gm, "Rifles").get_by_label("Name").fill("Guards")
    gm.reload()
    expect(row(gm, "Guards")).to_be_visible()
    gm.go_back()
    gm.locator("#unsaved a").click()
    follow(gm, "Français")
    expect(row(gm, "Guards")).to_contain_text("Régulier")
    follow(gm, "English")
    save(gm)
    expect(gm.locator(".cautions")).to_have_text("The battle has only one side.")

    gm.go_back()
    opened(gm, "Guards").get_by_label("Morale").select_option("4")
    save(gm)
    follow(gm, "Français")
    expect(gm.locator("h1")).to_have_text("red")
    follow(gm, "English")
    follow(gm, "Back")
    expect(gm.locator(".tile", has_text=re.compile("^red"))).to_have_count(1)
    expect(gm.locator("#unsaved")).to_be_hidden()
    assert site.saved("red").units[1].morale == 4


def test_one_tap_sets_the_ticked_units_and_a_count_can_be_split(site, gm):
    upload(gm, red_csv="name,qty\nAlpha,3\nBravo,2\nCharlie,1\n")
    expect(row(gm, "Alpha")).to_contain_text("One unit of 3")
    tap(opened(gm, "Alpha"), "Make separate units")
    gm.get_by_label("Tick all of this side").check()
    row(gm, "Charlie").get_by_role("checkbox").uncheck()
    row(gm, "Supply truck").get_by_role("checkbox").uncheck()
    tap(gm.locator("#ticked"), "Motorised")
    tap(gm.locator("#ticked"), "Veteran")
    gm.locator("#ticked").get_by_label("Arrival").select_option("2")
    assert fits(gm)

    gm.get_by_text("Add from army lists").click()
    upload(gm, blue_csv="name\nAlpha\n")
    expect(gm.locator(".force")).to_have_count(2)
    save(gm)
    found = [(u.name, u.motorised, u.experience, u.from_turn) for u in site.saved("red-blue").units]
    ticked = [(name, True, "veteran", 2) for name in ("Alpha 1", "Alpha 2", "Alpha 3", "Bravo")]
    assert found == [*ticked, ("Charlie", False, "regular", 1), ("Alpha", False, "regular", 1)]


def test_a_wrong_value_is_put_back_and_said(site, gm):
    gm.goto(f"{site['gm']}/edit?scenario=demo")
    turn = opened(gm, "Panzer III").get_by_label("Arrives in turn")
    turn.fill("0")
    turn.blur()
    expect(turn).to_have_value("1")
    expect(gm.locator(".bar .problem")).to_contain_text("1")


def test_a_wrong_file_is_explained_until_it_is_mended(site, gm):
    problem = gm.locator("#upload .problem")
    upload(gm, big_csv="x" * 6_000_000, bigger_csv="x" * 5_500_000)
    expect(problem).to_have_text("The files are too large: the limit is 10 MB together.")
    gm.clock.install()
    upload(gm, a_csv="Koszt;Oddzial\n10;Czolgi\n20;Piechota\n", b_csv="Hinta;Joukko\n5;Sissit\n")
    expect(problem).to_contain_text("a.csv has no column of names")
    gm.clock.run_for(60_000)
    assert "a.csv" in problem.inner_text() and "--" not in problem.inner_text()
    for heading in ("Oddzial", "Joukko"):
        gm.get_by_label("Which column").select_option(heading)
        tap(gm, "Upload")
    expect(row(gm, "Czolgi")).to_be_visible()
    expect(row(gm, "Sissit")).to_be_visible()


def test_a_built_in_battle_is_copied_and_the_copy_downloaded_and_deleted(site, gm):
    follow(gm, "The Bulge")
    expect(gm.get_by_text("Delete…")).to_have_count(0)
    follow(gm, "Edit a copy")
    save(gm)
    assert site.saved("the-bulge-copy").units == scenarios.load(scenarios.locate("bulge")).units
    with gm.expect_download() as file:
        gm.get_by_role("link", name="Download", exact=True).click()
    assert file.value.suggested_filename == "the-bulge-copy.toml"
    assert file.value.path().read_text().startswith("# An evening's battle")
    go = fetch(f"{site['gm']}/setup/start", {"scenario": "the-bulge-copy"}).json["go"]
    gm.goto(f"{site.url}/s/{go.split('/')[2]}/setup?scenario=the-bulge-copy")
    expect(gm.get_by_role("button", name="Delete the scenario")).to_be_hidden()
    tap(gm, "Delete…")
    tap(gm, "Delete the scenario")
    expect(gm.locator(".scenarios .tile")).to_have_count(len(scenarios.built_in()))
    assert site.play("tap king-tiger")["state"]["active"] == "king-tiger"


def resume(page, title):
    page.locator(".saved summary", has_text=title).click()
    page.locator(".saved [open]").get_by_role("button", name="Resume").click()


def test_the_gm_lands_on_a_resumed_battle_and_its_phones_wake(site, gm, phone):
    axis = phone(site["axis"])
    follow(gm, "The Bulge")
    gm.get_by_role("button", name="Start").first.click()
    expect(axis.locator("h1")).to_have_text("Not available")
    gm.wait_for_url(lambda url: site["gm"] not in url)
    gm.goto(gm.url.rpartition("/")[0] + "/setup")
    resume(gm, "The Last Jerrycan")
    gm.wait_for_url(f"{site['gm']}/")
    expect(axis.locator("h1")).to_have_text("The Last Jerrycan")


def test_only_the_tab_that_left_a_campaign_as_its_gm_lands_on_it_again(campaign, phone):
    gm = phone(f"{campaign['gm']}/setup")
    for lands_on in (f"{campaign['gm']}/", f"{campaign.url}/"):
        go = fetch(f"{campaign['gm']}/setup/start", {"scenario": "demo"}).json["go"]
        gm.goto(f"{campaign.url}/s/{go.split('/')[2]}/setup")
        resume(gm, re.compile(r"^1\. "))
        gm.wait_for_url(lands_on)
        gm = phone(campaign.url)


def test_the_odds_and_the_report_lead_back(site, gm, phone):
    follow(gm, "The Last Jerrycan A battle")
    follow(gm, "Odds")
    follow(gm, "Back")
    expect(gm).to_have_url(f"{site['gm']}/setup?scenario=demo")
    axis = phone(f"{site['axis']}/report")
    follow(axis, "Report for a forum")
    expect(axis.locator("body")).to_contain_text("# The Last Jerrycan")
    axis.go_back()
    follow(axis, "Back to the game")
    expect(axis).to_have_url(f"{site['axis']}/")


def test_unsaved_changes_outlive_their_scenario(site, gm):
    upload(gm, red_csv="name\nTanks\n")
    save(gm)
    follow(gm, re.compile("^Edit$"))
    opened(gm, "Tanks").get_by_label("Name").fill("Guards")
    assert fetch(f"{site['gm']}/setup/delete", {"scenario": "red"}).status == 200
    gm.reload()
    save(gm)
    assert [(unit.id, unit.name) for unit in site.saved("red").units] == [("tanks", "Guards")]


def test_two_battles_with_one_numbered_deck_and_no_terminal(phone):
    def start_and_roll(card, face, verdict):
        save(gm)
        with gm.expect_download() as roster:
            gm.get_by_role("link", name="Roster sheet (A4)").click()
        assert roster.value.path().read_bytes().startswith(b"%PDF")
        tap(gm, "Start with the numbered deck")
        gm.wait_for_url(re.compile("/s/[^/]+/$"))
        site.play("tap no-fuel", f"tap card:{card}", f"dice {face}", "press roll")
        expect(gm.locator(".verdict").first).to_have_text(verdict)
        active = gm.locator(".now h2").inner_text()
        follow(gm, "Set up a game")
        return active

    with Site("demo", "--cards", "numbered") as site:
        gm = phone(site["gm"])
        follow(gm, "Set up a game")
        upload(gm, ford_csv="name,side,type\nRifles,Red,infantry\nT-34,Red,tank\nJaeger,Blue,\n")
        assert start_and_roll(2, 8, "OUT OF FUEL") == "2 T-34"

        follow(gm, "Start from nothing")
        add(gm, 0, "Add a unit", "Partisans")
        add(gm, 1, "Add a unit", "Puma").get_by_label("Kind").select_option("motorised")
        assert start_and_roll(2, 3, "MOVES") == "2 Puma"
        expect(gm.locator(".saved summary").first).to_contain_text(str(date.today().year))

        upload(gm, horde_csv="name\n" + "Mob\n" * 42)
        save(gm)
        expect(gm.locator(".start .caution")).to_contain_text("Enrol 3 more cards")
        expect(gm.get_by_role("button", name="Start with the numbered deck")).to_have_count(0)
        follow(gm, "Enrol them now")
        expect(gm.locator("h1")).to_have_text("Numbered deck")
