"""Enrolling and printing from the GM's page."""

import io

from pypdf import PdfReader

from quartermaster.device.game import deck
from tests.device.web.phones import fits
from tests.device.web.site import Site, fetch


def printed(address):
    pages = PdfReader(io.BytesIO(fetch(address).body)).pages
    return [" ".join(page.extract_text().split()) for page in pages]


def test_the_numbered_deck_is_enrolled_added_to_and_mended_from_a_phone(phone):
    with Site("demo") as site:
        page = phone(f"{site['gm']}/enrol")
        page.get_by_role("link", name="Numbered deck").click()

        def asks_for(name):
            page.locator(".now h2", has_text=name).wait_for()

        page.get_by_role("button", name="Enrol missing cards").click()
        asks_for("No fuel")
        site.play("tap deck-no-fuel")
        assert not site.answer("tap deck-no-fuel")["ok"]
        asks_for("No ammo")
        site.play(*(f"tap deck-{card}" for card in deck.cards({})[1:]))
        page.get_by_role("button", name="Add cards").click()
        asks_for("Card 41")
        site.play("tap more")
        page.get_by_role("button", name="Stop enrolling").click()
        page.get_by_text("Enrolled: 45 of 45").wait_for()
        page.get_by_text("Replace a lost card").click()
        assert fits(page)
        page.get_by_role("button", name="Card 7", exact=True).click()
        asks_for("Card 7")
        site.play("tap spare")
        asks_for("Every card is enrolled")
        assert "Card 41" in printed(f"{site['gm']}/deck.pdf")[-2]


def test_another_language_keeps_the_page_and_holds_for_its_pushes(battle, phone):
    page = phone(f"{battle['gm']}/enrol?deck=numbered")
    page.get_by_role("link", name="Français").click()
    page.wait_for_url("**/enrol?deck=numbered&lang=fr")
    page.get_by_role("button", name="Associer le reste").click()
    page.locator("[data-on-leaving]").wait_for(state="attached")
    assert "No fuel" not in page.locator(".now h2").inner_text()


def test_only_the_decks_cards_can_be_asked_for(battle):
    for card in ("card:0", "card:99999", "panzers"):
        asked = {"numbered": True, "card": card}
        assert fetch(f"{battle['gm']}/setup/enrol", asked).status == 422
    assert fetch(f"{battle['gm']}/deck.pdf?numbers=9-3").status == 422


def test_a_numbered_battles_page_and_roster_have_the_numbers():
    with Site("bulge", "--cards", "numbered") as site:
        site.play("join american Levy")
        assert "2 King Tiger" in fetch(site["table"] + "/").text
        [roster] = printed(f"{site['gm']}/roster.pdf")
        assert "27 Levy" in roster
        assert "Levy" not in printed(f"{site['gm']}/roster.pdf?scenario=bulge")[0]
        assert fetch(f"{site['gm']}/roster.pdf?scenario=campaign").status == 422


def test_the_page_lists_older_games_five_at_a_time(battle):
    gm = battle["gm"]
    for _ in range(6):
        go = fetch(f"{gm}/setup/start", {"scenario": "demo"}).json["go"]
        gm = battle.url + go.removesuffix("/enrol")
    first, second = (fetch(f"{gm}/setup{query}").text for query in ("", "?older=5"))
    assert ("3. The Last" in first, "2. The Last" in first, "older=5" in first) == (1, 0, 1)
    assert ("1. The Last" in second, "?older=" in second.replace("older=5", "")) == (1, 0)
