"""The battle editor, in a browser as small as a phone's."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from quartermaster.device.files import scenarios
from tests.device.web.phones import aim, fits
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
    page.get_by_label("Or choose files").set_input_files(sent)
    tap(page, "Read the lists")


def paste(page, side, text):
    page.get_by_label("Paste a list").fill(text)
    page.get_by_label("Whose list is it?").fill(side)
    tap(page, "Read the lists")


def row(page, name):
    return page.locator(".entry").filter(has=page.get_by_label(name, exact=True))


def opened(page, name):
    row(page, name).locator("summary").first.click()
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
    assert [truck.side for truck in site.saved("red-blue").supply_units] == ["red", "blue"]


def test_a_wrong_value_is_said_and_nothing_is_saved_until_it_is_mended(site, gm):
    upload(gm, red_csv="name\nTanks\n")
    turn = opened(gm, "Tanks").get_by_label("Arrives in turn")
    turn.press_sequentially("0000")
    tap(gm, "Save")
    said = "Arrives in turn: give a whole number from 1 to 9999."
    expect(gm.locator(".bar .problem")).to_have_text(said)
    expect(turn).to_be_focused()
    turn.fill("2")
    expect(gm.locator(".bar .problem")).to_be_empty()
    save(gm)
    assert site.saved("red").units[0].from_turn == 2


@pytest.mark.parametrize(
    ("script", "button"), [("editor.js", "Save"), ("setup.js", "Read the lists")]
)
def test_no_button_invites_a_tap_before_its_script_has_come(site, phone, script, button):
    """On a busy box a page arrives well before its scripts."""
    gm, held = phone(site["gm"]), []
    gm.route(f"**/setup/{script}", lambda route: held.append(route))
    with gm.expect_request(f"**/setup/{script}"):
        gm.goto(f"{site['gm']}/{'edit' if button == 'Save' else 'setup'}", wait_until="commit")
    gm.locator("footer").wait_for()
    ready = gm.get_by_role("button", name=button, exact=True, disabled=False)
    assert ready.count() == 0
    held[0].continue_()
    ready.click()
    expect(gm.locator(".problem:visible")).to_have_text(re.compile("Add at least|Paste a list"))


def test_pasted_lists_are_sides_of_their_own_and_a_tap_turns_a_line_over(site, gm):
    paste(gm, "U.S. Army", "Hello all!\nSherman (Veteran) - 200pts\nRifles - 90pts\nObserver")
    tap(gm.locator(".entry", has_text="Observer"), "Take in")
    tap(row(gm, "Rifles"), "Leave out")
    expect(gm.locator(".left-out b")).to_have_text(["Rifles", "Hello all!"])
    gm.get_by_text("Add from army lists").click()
    paste(gm, "U.S. Army", "Stuart")
    expect(gm.locator(".force")).to_have_count(2)
    gm.get_by_label("The battle's name").fill("Ford")
    assert fits(gm)
    save(gm)
    ford = site.saved("ford")
    sides = [[u.name for u in ford.units if u.side == side.id] for side in ford.sides]
    assert sides == [["Sherman", "Observer"], ["Stuart"]]
    assert [side.name for side in ford.sides] == ["U.S. Army", "U.S. Army 2"]


def test_a_list_that_was_pasted_but_not_read_is_not_dropped_in_silence(site, gm):
    paste(gm, "Reds", "Rifles")
    gm.get_by_label("The battle's name").fill("Ford")
    gm.get_by_text("Add from army lists").click()
    gm.get_by_label("Paste a list").fill("Tiger")
    tap(gm, "Save")
    expect(gm.get_by_text("A list has not been read yet")).to_be_visible()
    tap(gm, "Read the lists")
    expect(gm.locator(".force")).to_have_count(2)
    save(gm)
    assert [unit.name for unit in site.saved("ford").units] == ["Rifles", "Tiger"]


def test_the_tap_that_leaves_a_field_counts(site, gm):
    follow(gm, "Start from nothing")
    gm.get_by_label("The battle's name").press_sequentially("Ford")
    tick = gm.locator("[data-shortage=fuel]").get_by_label("Side 2")
    tick.click()
    expect(tick).not_to_be_checked()


def test_a_double_tap_removes_one_thing_and_does_nothing_else(site, gm):
    upload(gm, red_csv="name,side\nTanks,Red\nRifles,Red\nGuns,Blue\nCooks,Green\n")
    for control, entries, sides in (
        (lambda: opened(gm, "Rifles").get_by_role("button", name="Remove"), 6, 3),
        (lambda: gm.get_by_role("button", name="Remove this side").first, 4, 2),
    ):
        gm.mouse.dblclick(*aim(control()))
        expect(gm.locator(".entry")).to_have_count(entries)
        expect(gm.locator(".force")).to_have_count(sides)
        expect(gm.locator(".fields")).to_have_count(0)


def test_a_truck_that_loses_its_only_unit_says_whom_it_now_serves(site, gm):
    upload(gm, red_csv="name,supports\nTanks,\nRifles,\nBowser,Tanks\n")
    tap(opened(gm, "Tanks"), "Remove")
    expect(gm.locator(".bar .problem")).to_contain_text("Bowser has no unit of its own left")


def test_the_card_game_waits_in_folds_until_it_is_wanted(site, gm):
    upload(gm, red_csv="name\nTanks\nRifles\n")
    gm.get_by_label("How it is played").select_option("box")
    tanks = opened(gm, "Tanks")
    for unmet in ("Action points", "Starts hidden", "Each hit is a morale test"):
        expect(gm.get_by_label(unmet)).to_be_hidden()
    tanks.get_by_text("More settings").click()
    tanks.get_by_label("Cards").select_option("2")
    tanks.get_by_label("Starts out of fuel").check()
    expect(row(gm, "Tanks").locator("small")).to_contain_text("2 cards · Starts out of fuel")
    dump = opened(gm, "Supply truck")
    dump.get_by_text("More settings").click()
    dump.get_by_label("Loads").fill("3")
    dump.get_by_label("Cannot move").check()
    gm.get_by_text("More rules").click()
    gm.get_by_label("A turn ends").select_option("1")
    gm.get_by_label("Each hit is a morale test").check()
    tap(gm, "Add an event")
    gm.keyboard.type("Charge")
    gm.locator("#events").get_by_label("Tanks").check()
    assert fits(gm)
    save(gm)
    red = site.saved("red")
    assert (red.deck, red.stops, bool(red.morale)) == ("box", ("end-turn",), True)
    assert [(unit.cards, unit.fuel) for unit in red.units] == [(2, False), (1, True)]
    assert (red.supply_units[0].loads, red.supply_units[0].fixed) == (3, True)
    assert red.event_cards["charge"].calls == ("tanks",)


def test_unsaved_changes_and_another_phones_are_said(site, gm, phone):
    upload(gm, red_csv="name\nTanks\n")
    save(gm)
    expect(gm.locator("#changes")).to_be_hidden()
    other = phone(f"{site['gm']}/edit?scenario=red")
    follow(gm, re.compile("^Edit$"))
    gm.get_by_label("Last turn").fill("5")
    follow(gm, "Back")
    expect(gm.locator("#changes")).to_contain_text("A game starts without them")
    follow(gm, "Go back to them")
    other.get_by_label("Last turn").fill("6")
    save(other)
    save(gm)
    expect(gm.locator("#saved-how")).to_contain_text("yours is saved beside it: “red-2”")
    assert [site.saved(name).last_turn for name in ("red", "red-2")] == [6, 5]


def test_drafts_can_be_discarded_and_brought_back(site, gm):
    for side in ("Red", "Blue"):
        paste(gm, side, "Tanks")
        expect(row(gm, "Tanks")).to_be_visible()
        follow(gm, "Back")
    for side in ("Red", "Blue"):
        tap(gm.locator(".draft", has_text=side), "Discard")
    tap(gm.locator(".draft", has_text="Blue"), "Undo")
    gm.reload()
    expect(gm.locator("#unsaved a")).to_have_text(["Blue"])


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
        tap(gm, "Read the lists")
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
    for lands_on in (f"{campaign['gm']}/", f"{campaign.url}/join"):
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
