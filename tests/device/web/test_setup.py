"""Changing the game from the page, and the documents that it offers."""

import html
import json
import os
import re
import signal
from base64 import b64encode
from contextlib import ExitStack, closing, suppress
from http.client import HTTPResponse
from pathlib import Path
from time import monotonic, sleep
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from quartermaster.device.files import scenarios
from quartermaster.device.game.saved_games import SavedGames
from tests.device.web.site import (
    PATIENCE,
    Site,
    connect,
    fetch,
    give,
    half_sent,
    in_both_browsers,
    state,
)


def upload(site, name, content):
    files = [{"name": name, "content": b64encode(content).decode()}]
    return fetch(f"{site['gm']}/setup/upload", {"files": files})


def test_the_gms_papers(battle):
    battle.play("draw panzers", "dice 3 3", "fire")
    report, odds = (fetch(f"{battle['gm']}/{page}") for page in ("report", "odds"))
    assert (report.status, odds.status) == (200, 200)
    assert "<svg" in odds.text and "<table" in report.text
    assert "default-src 'none'" in report.headers["content-security-policy"]
    assert fetch(f"{battle['gm']}/report.md").text.startswith("# ")


def test_a_sides_report_has_only_its_own(campaign):
    campaign.play("depot axis Tobruk 2", "depot allies Alamein 3")
    own = fetch(f"{campaign['axis']}/report").text
    assert "Tobruk" in own and "Alamein" not in own
    assert fetch(f"{campaign['gm']}/report?side=axis").text == own


def test_a_battles_gm_gets_no_seat_in_a_campaign_that_was_under_way(campaign):
    campaign.play("request axis 7")
    go = fetch(f"{campaign['gm']}/setup/start", {"scenario": "demo"}).json["go"]
    gm = campaign.url + go.removesuffix("/enrol")
    assert give(gm, "draw", card="panzers").status == 200
    assert fetch(f"{campaign['axis']}/api/state").status == 403
    assert fetch(f"{gm}/setup/resume", {"game": 9}).status == 422
    assert fetch(f"{gm}/setup/resume", {"game": 1, "token": "a guess"}).json["go"] == "/join"
    assert {fetch(f"{gm}/{page}").status for page in ("api/state", "links", "report")} == {403}
    assert state(campaign["axis"])["sides"]["axis"]["request"] == 7


def test_a_campaign_without_a_gm_hands_out_no_link(battle):
    start = {"scenario": "campaign", "gm": False}
    assert fetch(f"{battle['gm']}/setup/start", start).json == {"ok": True, "go": "/join"}
    assert state(battle["table"])["waiting_for"] == ["axis", "allies"]


def test_an_uploaded_scenario_overwrites_nothing(tmp_path):
    toml = b'kind="battle"\nname="../Demo"\n[[sides]]\nid="a"\n[[units]]\nid="u"\nside="a"\n'
    with Site("demo", "--data", tmp_path) as site:
        assert upload(site, "../x.toml", toml).json["go"] == "setup?scenario=demo-2"
        assert upload(site, "x.toml", toml).json["go"] == "setup?scenario=demo-2"
        assert upload(site, "x.txt", toml + b"morale=3").json["go"] == "setup?scenario=demo-3"
        assert "../Demo (demo-3)" in fetch(f"{site['gm']}/setup").text
        refused = upload(site, "army.rosz", b"PK\x03\x04 not really")
        assert refused.status == 422 and "army.rosz" in refused.json["message"]
    assert {f.name for f in (tmp_path / "scenarios").iterdir()} == {"demo-2.toml", "demo-3.toml"}


def draft(site, query):
    page = fetch(f"{site['gm']}/edit?{query}").text
    return json.loads(html.unescape(re.search('data-given="(.*?)"', page)[1]))["draft"]


def test_saving_never_writes_over_what_it_has_not_seen(tmp_path):
    def save(file, draft, **changes):
        saved = fetch(f"{site['gm']}/setup/save?scenario={file}", draft | changes)
        return saved.json["go"].removeprefix("setup?scenario=")

    with Site("demo", "--data", tmp_path) as site:
        demo = draft(site, "scenario=demo")
        assert [save("demo", demo, name="Mine") for _twice in range(2)] == ["mine", "mine"]
        mine = draft(site, "scenario=mine")
        assert [save("mine", mine, last_turn=5) for _twice in range(2)] == ["mine", "mine"]
        assert save("mine", mine, last_turn=6) == "mine-2"
        assert fetch(f"{site['gm']}/setup/delete", {"scenario": "mine-2"}).status == 200
        assert save("mine-2", mine, last_turn=7) == "mine-2"
        assert fetch(f"{site['gm']}/setup/delete", {"scenario": "demo"}).status == 422
    turns = {file.stem: scenarios.load(file).last_turn for file in scenarios.dropped(tmp_path)}
    assert turns == {"mine": 5, "mine-2": 7}
    assert scenarios.load(scenarios.locate("demo")).name == "The Last Jerrycan"


def test_a_bad_scenario_can_be_removed_but_no_other_file_is_touched(tmp_path):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios" / "bad.toml").write_text('kind = "batle"')
    (tmp_path / "config.toml").write_text('web = "0.0.0.0:80"')
    with Site("demo", "--data", tmp_path) as site:
        assert 'Did you mean "battle"' in fetch(f"{site['gm']}/setup?scenario=bad").text
        for name, status in {"bad": 200, "config": 422, "../config": 404}.items():
            assert fetch(f"{site['gm']}/scenario.toml?scenario={name}").status == status
            assert fetch(f"{site['gm']}/setup/delete", {"scenario": name}).status == status
    assert scenarios.dropped(tmp_path) == [tmp_path / "config.toml"]


def test_what_was_guessed_in_reading_a_scenario_is_on_its_page(battle):
    toml = "Our spring game\n" + scenarios.locate("demo").read_text()
    go = upload(battle, "spring.toml", toml.encode()).json["go"]
    assert "is taken as a title" in fetch(f"{battle['gm']}/{go}").text


def test_set_up_is_the_gms_alone(battle):
    for seat in (battle["axis"], battle["table"]):
        pages = "edit", "scenario.toml?scenario=demo", "export?game=1"
        assert {fetch(f"{seat}/{page}").status for page in pages} == {403}
        posts = (fetch(f"{seat}/setup/{p}", {"scenario": "demo"}) for p in ("save", "delete"))
        assert {reply.status for reply in posts} == {403}


def test_a_running_campaign_is_exported_only_by_its_own_gm(campaign, tmp_path):
    campaign.play("request axis 7")
    (tmp_path / "own.qmgame").write_bytes(fetch(f"{campaign['gm']}/export?game=1").body)
    elsewhere = SavedGames(tmp_path)
    game = elsewhere.open(elsewhere.import_(tmp_path / "own.qmgame"))
    assert game.view("axis").sides["axis"].request == 7
    go = fetch(f"{campaign['gm']}/setup/start", {"scenario": "demo"}).json["go"]
    gm = f"{campaign.url}/s/{go.split('/')[2]}"
    statuses = [fetch(f"{gm}/export?game={number}").status for number in (1, 2, 3, "x")]
    assert statuses == [422, 200, 422, 404]


def test_a_running_campaigns_file_is_downloaded_only_by_its_own_gm(tmp_path):
    (file := tmp_path / "ours.toml").write_bytes(scenarios.locate("campaign").read_bytes())
    with Site(file, "--data", tmp_path) as site:
        site.play("request axis 7")
        assert fetch(f"{site['gm']}/scenario.toml?scenario=ours").body == file.read_bytes()
        go = fetch(f"{site['gm']}/setup/start", {"scenario": "demo"}).json["go"]
        gm = f"{site.url}/s/{go.split('/')[2]}"
        for page in ("scenario.toml", "edit"):
            assert fetch(f"{gm}/{page}?scenario=ours").status == 422
        assert fetch(f"{gm}/scenario.toml?scenario=campaign").status == 200  # built in, so public


def test_the_limit_on_uploads_is_the_manuals_and_is_said_truly(battle):
    said = "The files are too large: the limit is 10 MB together."
    assert upload(battle, "army.csv", b"name\nTanks".ljust(10 * 2**20, b"\n")).json["ok"]
    assert upload(battle, "army.csv", b"x" * (10 * 2**20 + 1)).json["message"] == said
    with half_sent(battle, "setup/upload", 11_500_000 * 4 // 3) as phone:
        (reply := HTTPResponse(phone)).begin()
        assert (reply.status, json.load(reply)["message"]) == (413, said)


def test_phones_asleep_in_mid_upload_hold_up_nobody(battle):
    with ExitStack() as phones:
        asleep = [phones.enter_context(half_sent(battle, "setup/upload", 999)) for _ in range(5)]
        assert {fetch(f"{battle['gm']}/{page}").status for page in ("report", "setup")} == {200}
        for phone in asleep:  # none had to time out first
            phone.setblocking(False)
            with pytest.raises(BlockingIOError):
                phone.recv(1)


def children(site):
    found = []
    for thread in Path(f"/proc/{site.process.pid}/task").iterdir():
        with suppress(OSError):  # it has ended
            found += map(int, (thread / "children").read_text().split())
    return found


def until(condition):
    deadline = monotonic() + PATIENCE
    while not (found := condition()):
        assert monotonic() < deadline
        sleep(0.01)
    return found


def test_the_odds_hold_up_nobody_and_stop_when_their_page_is_left(battle):
    for _more_than_may_wait in range(4):
        with half_sent(battle, "odds"):
            [child] = until(lambda: children(battle))
            until(lambda pid=child: "jobs" in Path(f"/proc/{pid}/cmdline").read_text())
            os.kill(child, signal.SIGSTOP)  # so it cannot end by itself
            assert fetch(f"{battle['gm']}/report.md").status == 200
        until(lambda: not children(battle))


def test_the_exact_odds_come_first_and_a_bar_leads_to_the_simulated_ones(battle):
    with closing(connect(battle.url)) as phone:
        phone.request("GET", f"{urlsplit(battle['gm']).path}/odds?scenario=bulge&lang=fr")
        reply, first = phone.getresponse(), b""
        while b"<progress" not in first:
            first += reply.read1()
        rest = reply.read().decode()
    exact = first.decode().partition("<progress")[0]
    assert '<html lang="fr">' in exact and "50\u00a0%" in exact and "<svg" not in exact
    shares = [float(share) for share in re.findall(r'<progress value="(.*?)"', rest)]
    assert len(shares) > 5 and shares == sorted(shares) and shares[-1] == 1
    assert "<svg" in rest and "Parties simulées" in rest and rest.endswith("</html>\n")


@in_both_browsers
def test_a_browser_shows_the_exact_odds_and_a_bar_while_it_waits(battle, browser):
    with closing(browser.new_page()) as page:
        page.goto(f"{battle['gm']}/odds", wait_until="commit")
        [child] = until(lambda: children(battle))
        os.kill(child, signal.SIGSTOP)
        expect(page.get_by_role("heading", name="Exact odds")).to_be_visible()
        expect(page.locator("progress").last).to_be_visible()
        os.kill(child, signal.SIGCONT)
        expect(page.get_by_role("heading", name="Simulated games")).to_be_visible()
        expect(page.locator("progress:visible")).to_have_count(0)
