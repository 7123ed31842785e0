"""Commands, and the state that they change."""

import gettext
import socket
from contextlib import closing

from quartermaster.device.i18n import language
from tests.device.web.site import Site, Stream, fetch, give, state


def test_the_state_is_the_scripts_own(battle):
    scripted = battle.play("draw panzers")["state"]
    served = state(battle["table"])
    assert {key: served[key] for key in scripted} == scripted
    token = battle["axis"].rpartition("/")[2]
    as_axis = fetch(f"{battle.url}/api/state", authorization=f"Bearer {token}")
    assert as_axis.json == state(battle["axis"])
    assert (served["viewer"], as_axis.json["viewer"]) == ("table", "axis")


def test_a_stale_command_is_refused_and_a_repeat_applied_once(tmp_path):
    def points(site):
        return site.play("state")["state"]["sides"]["axis"]["points"]

    with Site("campaign", "--data", tmp_path) as site:
        before, old = points(site), state(site["axis"])["version"]
        depot = {"do": "depot", "side": "axis", "name": "Tobruk", "points": 2, "version": old}
        assert give(site["axis"], key="once", **depot).status == 200
        assert give(site["axis"], key="once", **depot).json["repeated"]
        assert give(site["axis"], key="other", **depot).status == 409
        version = state(site["axis"])["version"]
    with Site("campaign", "--data", tmp_path) as site:
        assert state(site["axis"])["version"] == version
        assert give(site["axis"], key="once", **depot).json["repeated"]
        assert points(site) == before - 2


def test_each_seat_has_its_own_rights_and_no_more(battle):
    before = battle.play("draw panzers")["state"]
    assert give(battle["table"], "end-turn").status == 403
    for do, fields in [
        ("fire", {}),
        ("destroy", {"unit": "panzers"}),
        ("end-game", {}),
        ("undo", {}),
    ]:
        assert give(battle["allies"], do, **fields).status == 422
    for order in ("power-off", "PowerOff", "revoke-link", "start-game"):
        assert give(battle["gm"], order).status == 400
    assert battle.play("state")["state"] == before
    battle.play("dice 3 4")
    assert give(battle["axis"], "fire").json["rolled"] == [3, 4]
    assert give(battle["axis"], "undo").status == 200
    assert give(battle["axis"], "draw", card="panzers").json["rule"] == "D3"


def test_a_stalled_phone_holds_up_nobody():
    with Site("bulge") as site, socket.socket() as stalled:
        # Small packets and a small window, or the kernel would hide the stall in its buffers.
        stalled.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", site.port))
        events = f"{site['gm']}/api/events"
        path = events.removeprefix(site.url)
        stalled.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        with closing(Stream(events)) as lively:
            for card in state(site.url)["deck"][:12]:
                site.play(f"tap {card}")
                version = state(site["gm"])["version"]
                while version not in (event := lively.next()):
                    assert event
            site.stop()


def test_opening_a_seat_seals_a_campaign_and_nothing_else_does():
    with Site("campaign", "--blank-cards") as site:
        for page in (site["table"], site["gm"] + "/enrol", site["gm"] + "/links"):
            assert fetch(f"{page}/" if page == site.url else page).status == 200
        assert "Tap the card of" in site.play("state")["screen"]
        state(site["axis"])
        assert "Tap the card of" not in site.play("state")["screen"]


def test_the_gms_phone_alone_can_agree_to_a_new_card():
    with Site("campaign", "--blank-cards") as site:
        state(site["axis"])
        assert fetch(f"{site['axis']}/setup/enrol", {"card": "gm"}).status == 403
        assert fetch(f"{site['gm']}/setup/enrol", {"card": "axis"}).status == 200
        assert site.play("tap spare")["screen"][0] == "Card enrolled"
        assert "The card of Panzerarmee" in " ".join(
            site.play("tap spare", *["press roll"] * 4)["screen"]
        )


def test_a_phones_language_is_for_the_phone_alone(within, monkeypatch):
    class Marked(gettext.NullTranslations):
        def gettext(self, message):
            return f"{language.current()} {message}"

    monkeypatch.setattr(language, "_catalogue", lambda code: Marked())
    sim, links = within

    def in_french(do):
        envelope = {"command": {"do": do}, "version": state(links["gm"])["version"], "key": do}
        return fetch(f"{links['gm']}/api/command", envelope, accept_language="fr").json

    assert in_french("run-truce")["message"].startswith("fr ")
    assert in_french("end-turn")["ok"]
    assert sim.call(lambda: sim.daemon.screen.title) == "en Turn 2/30"
