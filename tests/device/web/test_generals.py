"""A campaign's messages, news, bulletins and links, by HTTP and on phones."""

import json
import re
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from quartermaster.device.web import feeds
from tests.device.web.phones import fits, press
from tests.device.web.site import Site, Stream, fetch, give, state, whole_page

SMALL = 320, 568
BATTLE = (
    "next-phase; next-phase; next-phase; isolate ariete; battle Gazala ariete indian-4;"
    "destroy carri-132; victory allies; campaign; settle Gazala; relieve ariete"
)


def play(site, script):
    return site.play(*map(str.strip, script.split(";")))


def unfold(page, title):
    page.locator("summary", has_text=title).first.click()


def confirm(page):
    page.locator("dialog[open] .primary").click()
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def test_the_longest_message_gets_through_however_it_is_encoded(campaign):
    axis = campaign["axis"]
    assert give(axis, "orders", side="axis", text="🐪" * 4000).status == 200
    assert len(json.dumps("🐪" * 4000)) > 48_000
    refused = give(axis, "orders", side="axis", text="x" * 4001).json
    assert (refused["rule"], "4001 characters" in refused["message"]) == ("C8", True)
    assert [len(one["text"]) for one in state(campaign["gm"])["letters"]["axis"]] == [4000]


def test_a_message_is_only_on_the_pages_of_its_side_and_the_gm(campaign):
    play(campaign, "orders axis <i>Take Tobruk; end-turn; tell axis Fog; end-turn; end-turn")
    for seat, own in {"axis": True, "gm": True, "allies": False, "table": False}.items():
        now, *all_ = (fetch(f"{campaign[seat]}/{page}").text for page in ("", "turns", "report"))
        assert ("Fog" in now, "Tobruk" in now) == (own, False)
        assert all(("&lt;i&gt;Take Tobruk" in text) == own for text in all_)


def test_writing_and_looking_change_nothing_that_others_fetch_or_are_sent(within, monkeypatch):
    monkeypatch.setattr(feeds, "HEARTBEAT", 3600)
    _sim, links = within
    pages = ("", "api/state", "turns", "bulletin.txt")
    others = [f"{links[seat]}/{page}" for seat in ("allies", "table") for page in pages]
    before = [fetch(address).body for address in others]
    with ExitStack() as stack:
        allies, axis = (
            stack.enter_context(closing(Stream(f"{links[seat]}/api/events")))
            for seat in ("allies", "axis")
        )
        assert allies.next() and axis.next()
        for seat, do, fields in (
            ("axis", "orders", {"side": "axis", "text": "Attack"}),
            ("gm", "tell", {"side": "axis", "text": "Fog"}),
            ("axis", "look", {}),
            ("gm", "set-place", {"unit": "pavia", "place": "Siwa"}),
            ("gm", "undo", {}),
            ("gm", "set-place", {"unit": "pavia", "place": "Derna"}),
        ):
            assert give(links[seat], do, **fields).status == 200
            assert axis.next()
            assert [fetch(address).body for address in others] == before
        umpires = fetch(f"{links['gm']}/").body
        give(links["axis"], "look")
        assert axis.next() and fetch(f"{links['gm']}/").body == umpires
        give(links["gm"], "next-phase")
        assert "<h2>Reconnaissance" in allies.next(beats=True)


def test_a_bulletin_has_each_turn_as_the_table_knows_it(campaign):
    play(campaign, f"{BATTLE}; request axis 40; request allies 50; end-turn; run-truce")

    def bulletin(turn):
        [text] = {fetch(f"{link}/bulletin.txt?turn={turn}").text for link in seats}
        return text.splitlines()

    seats = [campaign[seat] for seat in ("table", "axis", "allies", "gm")]
    assert bulletin(1) == [
        "The Coast Road: Turn 1/30",
        "Gazala: Panzerarmee – Eighth Army",
        "- Short of supplies: Panzerarmee",
        "- Victory for Eighth Army",
        "- Troops lost: Carri 132",
    ]
    assert bulletin(2)[1:] == [
        "A truce of 40 turns has begun.",
        "TRUCE 1/40 · The game ends in this truce, with turn 30.",
    ]
    assert bulletin(30)[-1] == "Game over: Turn 30 was the last."
    assert {fetch(f"{campaign.url}/bulletin.txt?turn={n}").status for n in (0, 31, "x")} == {404}


def test_from_a_battle_each_seat_reads_only_its_own_letters(campaign):
    play(
        campaign,
        "tell axis Fog; next-phase; next-phase; next-phase; battle Gazala ariete pavia indian-4",
    )
    assert "Gazala: Being fought" in fetch(f"{campaign.url}/bulletin.txt").text
    for seat in ("axis", "allies", "table"):
        page = fetch(f"{campaign[seat]}/battle/turns")
        assert (page.status, "Fog" in page.text) == (200, seat == "axis")


def test_a_link_that_a_phone_revoked_is_reported_until_it_is_revoked_again(campaign):
    told = "A phone revoked the link of Panzerarmee"
    others = [fetch(f"{campaign[seat]}/").text for seat in ("allies", "table")]
    taken = fetch(f"{campaign['axis']}/api/revoke", {"seat": "axis"}).json["go"]
    thief = campaign.url + taken.removesuffix("/links")
    give(thief, "look")
    assert "revoke it again" in fetch(f"{campaign['axis']}/").text
    assert told in fetch(f"{campaign['gm']}/").text
    assert [fetch(f"{campaign[seat]}/").text for seat in ("allies", "table")] == others
    on_card = play(campaign, "tap axis" + "; press roll" * 4)["screen"]
    assert "A phone revoked the" in on_card

    play(campaign, "end-turn; end-turn")
    assert told in fetch(f"{campaign['gm']}/links").text
    fetch(f"{campaign['gm']}/api/revoke", {"seat": "axis"})
    assert told not in fetch(f"{campaign['gm']}/links").text
    assert fetch(f"{thief}/api/state").status == 403


def test_orders_an_entry_and_its_undoing_between_three_phones(campaign, phone):
    gm, axis = phone(campaign["gm"]), phone(campaign["axis"], *SMALL)
    orders = "1. Hold <b>Bardia</b>\n2. See https://example.org/" + "x" * 80
    unfold(axis, "Orders to the GM")
    axis.locator("textarea").fill(orders)
    axis.reload()
    assert axis.locator("textarea").bounding_box()["width"] > 200
    press(axis, "Send")
    expect(gm.locator(".letter")).to_contain_text(orders)
    axis.reload()
    expect(axis.locator("textarea")).to_have_value("")
    assert fits(axis)

    unfold(gm, "Ariete")
    press(gm, "Mark destroyed…")
    assert not state(campaign["gm"])["units"]["ariete"]["destroyed"]
    confirm(gm)
    expect(axis.locator("#changes")).to_contain_text("Ariete: Destroyed")
    press(axis, "Got it")
    expect(axis.locator("#changes")).to_have_count(0)
    press(axis, "Ask for a truce")
    press(gm, "Undo my entry")
    expect(axis.locator("#changes")).to_contain_text("Undone: Ariete: Destroyed")
    assert state(campaign["axis"])["sides"]["axis"]["request"] == 5

    campaign.play("request axis 12")
    expect(axis.locator(".request")).to_contain_text("12")
    press(axis, "Undo")
    expect(axis.locator("#toast")).to_contain_text("a later action has used it or changed it")


def test_points_are_spent_and_a_depot_emptied_with_no_minus(campaign, phone):
    campaign.play("depot axis Tobruk 6")
    gm = phone(campaign["gm"])
    for folds, verb in ((["Points spent"], "Spend"), (["Depot Tobruk", "Take out"], "Take out")):
        for title in folds:
            unfold(gm, title)
        gm.locator("details[open] > div > form input").fill("5")
        press(gm, verb)
    has = state(campaign["gm"])["sides"]["axis"]
    assert (has["points"], has["depots"]) == (27 - 6 - 5 + 5, {"Tobruk": 1})
    assert not re.search(r'min="-', gm.content())


def test_a_bulletin_is_copied_with_no_clipboard_api(campaign, phone):
    campaign.play("end-turn")
    page = phone(f"{campaign['axis']}/turns")
    page.context.grant_permissions(["clipboard-read"])
    page.evaluate(
        "() => { window.board = navigator.clipboard; delete Navigator.prototype.clipboard }"
    )
    page.get_by_role("button", name="Copy the bulletin").last.click()
    assert page.evaluate("board.readText()") == "The Coast Road: Turn 1/30\nNothing to report."
    expect(page.get_by_role("button", name="Copied")).to_be_visible()


@pytest.fixture
def no_gm():
    with Site("campaign", "--no-gm") as site:
        yield site


def test_without_a_gm_a_victory_takes_both_phones(no_gm, phone):
    axis, allies = phone(no_gm["axis"]), phone(no_gm["allies"])
    unfold(axis, "Victory")
    press(axis, "Victory for Panzerarmee")
    confirm(axis)
    assert not state(no_gm["axis"])["over"]
    press(allies, "I agree: Victory for Panzerarmee")
    confirm(allies)
    expect(axis.locator(".now")).to_contain_text("Game over")


def test_the_dock_leaves_two_thirds_of_a_small_screen_however_much_news_there_is(no_gm, phone):
    asked = "request axis {0}; request allies {0}"
    play(no_gm, f"{asked.format(5)}; end-turn; {asked.format(50)}; run-truce; ready axis turn")
    for locale in ("en", "fr", "es"):
        page = phone(no_gm["axis"], *SMALL, locale=locale)
        assert page.locator("#dock").bounding_box()["height"] < SMALL[1] / 3
        expect(page.locator(".in-full li")).to_have_count(5)
        assert fits(page)


def test_a_general_who_is_typing_when_the_phase_moves_is_told_why_the_form_has_gone(
    campaign, phone
):
    axis = phone(campaign["axis"])
    axis.get_by_text("New depot…").click()
    axis.get_by_label("Name").fill("Tobruk")
    campaign.play("next-phase")
    expect(axis.locator("#toast")).to_contain_text("moved on")
    expect(axis.get_by_text("Depots can only be changed in the production phase.")).to_be_visible()


def test_a_victory_warns_of_a_battle_that_is_still_open(campaign):
    warning = "Not settled, so it will not count: Gazala"
    assert warning not in whole_page(campaign["gm"])
    campaign.play(*["next-phase"] * 3, "battle Gazala ariete free-french")
    assert warning in whole_page(campaign["gm"])
