"""Several real browsers on one game."""

from playwright.sync_api import expect

from tests.device.web.phones import calm, fits, press
from tests.device.web.site import Site, give

HOSTILE = "<script>alert(1)</script><img src=x>\"'&"


def test_a_truce_agreed_from_two_phones(campaign, phone):
    axis, allies, gm, table = (phone(campaign[s]) for s in ("axis", "allies", "gm", "table"))
    axis.get_by_label("How many turns?").fill("9")
    press(axis, "Ask for a truce")
    expect(gm.get_by_text("Asked: 9 turns", exact=True)).to_be_visible()

    allies.get_by_label("How many turns?").fill("6")
    press(gm, "Next phase")
    expect(allies.locator(".now h2")).to_have_text("Reconnaissance")
    expect(allies.locator(".request")).to_have_text("No truce asked")
    calm(allies)
    allies.keyboard.press("Enter")  # the push left the focus, and what was typed
    expect(gm.get_by_text("Asked: 6 turns", exact=True)).to_be_visible()

    press(gm, "End the turn…")
    gm.locator("dialog[open] .primary").click()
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
        site.play("end-turn", "end-turn", "tap no-fuel", "dice 8 2")
        press(simulator, "King Tiger")
        german.get_by_role("button", name="Roll to move").dblclick()
        expect(table.locator(".verdict")).to_have_text("OUT OF FUEL")
        expect(table.locator(".die")).to_have_text("8")
        expect(simulator.locator(".oled")).to_have_attribute(
            "alt", " / ".join(site.play("state")["screen"])
        )

        site.play("end-turn")
        expect(table.locator(".checklist")).to_contain_text("ADD Fuel bowsers")
        expect(german.locator(".masthead .turn b")).to_have_text("4")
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
        expect(axis.locator(".masthead .turn b")).to_have_text("2")
        expect(axis.locator("#offline")).to_be_hidden()
        press(axis, "Activate Panzer")
        assert site.play("state")["state"]["active"] == "panzers"

        gm = phone(f"{site['gm']}/links")
        gm.locator(".invitation > summary").first.click()
        gm.get_by_role("button", name="Revoke…").click()
        gm.get_by_role("button", name="Revoke: ").click()
        expect(axis.get_by_text("may have been revoked")).to_be_visible()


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
