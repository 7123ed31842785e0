"""L6: the links of a campaign and of its battle."""

import re

import pytest
from playwright.sync_api import expect

from tests.device.table import scenario_file
from tests.device.web.phones import fits, press
from tests.device.web.site import Site, Stream, fetch, give, state
from tests.scenarios import WAR


@pytest.fixture
def site(tmp_path):
    with Site(scenario_file(tmp_path, WAR)) as site:
        site.play("end-turn", "next-phase")
        yield site


def test_a_campaigns_links_keep_to_it_and_lead_on_to_the_battle(site):
    red, gm = site["red"], site["gm"]
    assert give(gm, "open-battle", battle="Ford", units=["guards", "lancers"]).status == 200
    assert "phase" in state(site.url)  # opened from afar, it is not on the box yet
    assert give(red, "show-battle", battle="Ford").json["rule"] == "C5"
    assert give(gm, "show-battle", battle="Ford").status == 200
    assert "deck" in state(site.url)

    version = state(red)["version"]
    assert give(f"{red}/battle", "draw", card="tank").json["state"]["active"] == "tank"
    assert give(f"{red}/battle", "destroy", unit="car").status == 422
    assert give(red, "request", version, side="red", turns=6).status == 200
    assert give(f"{red}/battle", "undo").json["state"]["active"] is None
    assert state(red)["sides"]["red"]["request"] == 6

    page = Stream(f"{red}/battle/api/events")
    assert 'href="../"' in page.next()
    assert give(gm, "call-off", battle="Ford").status == 200
    assert "Guards" in page.next()
    page.close()


def links_on(page):
    return set(re.findall(r"http://[^\"<]*/s/[\w-]+", fetch(page).text))


def test_a_battle_has_no_links_but_its_campaigns(site):
    site.play("battle Ford guards lancers")
    assert links_on(f"{site['gm']}/battle/links") == {site[seat] for seat in ("red", "blue", "gm")}
    assert links_on(f"{site['red']}/battle/links") == {site["red"]}


@pytest.mark.parametrize("where", ["", "/battle"])
def test_a_link_revoked_in_the_campaign_or_its_battle_dies_in_both(site, where):
    site.play("battle Ford guards lancers")
    assert fetch(f"{site['gm']}{where}/api/revoke", {"seat": "red"}).status == 200
    for page in ("api/state", "battle/api/state"):
        assert fetch(f"{site['red']}/{page}").status == 403
    [new] = links_on(f"{site['gm']}/links") - set(site.links.values())
    assert give(f"{new}/battle", "destroy", unit="tank").status == 200


def test_the_box_shows_no_seats_link_to_whoever_plays_the_battle(site):
    site.play("battle Ford guards lancers", "press back")
    for label in ("The box", "Phones"):
        while not any(row.startswith(f"> {label}") for row in site.play("state")["screen"]):
            site.play("press down")
        screen = " ".join(site.play("press roll")["screen"])
    assert " ".join(screen.split()) == "Phones > Table For your own link, tap your card first."


def test_a_restart_during_a_battle_prints_the_seats_links(tmp_path):
    with Site(scenario_file(tmp_path, WAR), "--data", tmp_path / "data") as site:
        site.play("end-turn", "next-phase", "battle Ford guards lancers")
    with Site(scenario_file(tmp_path, WAR), "--data", tmp_path / "data") as again:
        assert "phase" in state(again["red"]) and "deck" in state(f"{again['red']}/battle")


def test_a_battle_is_carried_to_another_box_and_its_result_back(site, tmp_path):
    site.play("battle Ford guards lancers", "campaign")
    assert fetch(f"{site.url}/battle.toml?name=Ford").status == 403
    (tmp_path / "ford.toml").write_bytes(fetch(f"{site['blue']}/battle.toml?name=Ford").body)
    with Site(tmp_path / "ford.toml", "--cards", "numbered") as club:
        assert club.play("state")["state"] == site.play("fight Ford")["state"]
    assert give(site["gm"], "set-losses", battle="Ford", troops=["car"]).status == 200
    settled = give(site["gm"], "settle", battle="Ford").json["state"]
    assert settled["units"]["lancers"]["troops"] == ["gun"]


def unfold(page, title):
    page.locator("summary", has_text=title).click()


def tick(page, *names):
    for name in names:
        page.get_by_role("checkbox", name=name).check()


def test_a_gm_opens_a_battle_and_settles_it_while_a_general_follows(site, phone):
    gm, red = phone(site["gm"]), phone(site["red"])
    unfold(gm, "New battle")
    tick(gm, "Guards", "Lancers")
    press(gm, "Open the battle")
    press(gm, "Put it on the box")
    red.get_by_role("link", name="Go to the battle").click()
    expect(red.locator("h1")).to_have_text("Battle 2.1")
    site.play("destroy tank", "end-game")
    unfold(gm, "Change the result")
    unfold(gm, "Troops lost")
    tick(gm, "Car")
    assert fits(gm)
    press(gm, "Record")
    press(gm, "Settle…")
    expect(gm.get_by_role("dialog")).to_contain_text("Troops lost: Car, tank")
    gm.get_by_role("dialog").get_by_role("button", name="Settle").click()
    expect(red.get_by_text("Troops left: 1/2")).to_be_visible()


def test_without_a_gm_two_generals_commit_and_agree(tmp_path, phone):
    with Site(scenario_file(tmp_path, WAR), "--no-gm") as site:
        site.play("next-phase")
        red, blue = phone(site["red"]), phone(site["blue"])
        for page, way, unit in (
            (red, "Attack Blue army…", "Militia"),
            (blue, "Commit units…", "Hussars"),
        ):
            press(page, way)
            tick(page, unit)
            press(page, "Commit them")
        unfold(blue, "Enter its result")
        tick(blue, "Hussars")
        press(blue, "Record")
        for page in (blue, red):
            press(page, "Settle…")
            expect(page.get_by_role("dialog")).to_contain_text("Troops lost: Hussars")
            press(page, "I agree")
        expect(blue.locator(".unit.lost")).to_contain_text("Hussars")
