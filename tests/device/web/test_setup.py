"""Changing the game from the page, and the documents that it offers."""

from base64 import b64encode

from tests.device.web.site import Site, fetch, give, state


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
    assert fetch(f"{gm}/setup/resume", {"game": 1}).json == {"ok": True, "go": "/"}
    assert {fetch(f"{gm}/{page}").status for page in ("api/state", "links", "report")} == {403}
    assert state(campaign["axis"])["sides"]["axis"]["request"] == 7


def test_a_campaign_without_a_gm_hands_out_no_link(battle):
    start = {"scenario": "campaign", "gm": False}
    assert fetch(f"{battle['gm']}/setup/start", start).json == {"ok": True, "go": "/"}
    assert state(battle["table"])["waiting_for"] == ["axis", "allies"]


def test_an_uploaded_scenario_overwrites_nothing(tmp_path):
    toml = b'kind="battle"\nname="../Demo"\n[[sides]]\nid="a"\n[[units]]\nid="u"\nside="a"\n'
    with Site("demo", "--data", tmp_path) as site:
        assert upload(site, "../x.toml", toml).json["go"] == "setup?scenario=demo-2"
        assert upload(site, "x.toml", toml).json["go"] == "setup?scenario=demo-3"
        refused = upload(site, "army.rosz", b"PK\x03\x04 not really")
        assert refused.status == 422 and "army.rosz" in refused.json["message"]
    assert {f.name for f in (tmp_path / "scenarios").iterdir()} == {"demo-2.toml", "demo-3.toml"}
