"""Who is let in, and how much they may ask."""

import re
import socket
from contextlib import ExitStack, closing

import pytest

from quartermaster.device.web import limits
from tests.device.web.site import PATIENCE, Site, Stream, connect, fetch, give, state

GM_PAGES = ["setup", "setup?scenario=demo", "setup/events", "enrol", "odds", "cards.pdf"]
GM_PAGES += ["enrol?deck=numbered", "deck.pdf", "roster.pdf"]
GM_POSTS = ["setup/upload", "setup/save", "setup/start", "setup/resume", "setup/enrol"]


@pytest.fixture(scope="module")
def site():
    with Site("campaign") as site:
        yield site


@pytest.mark.parametrize("seat", ["table", "axis"])
def test_setting_up_is_the_gms(site, seat):
    assert {fetch(f"{site[seat]}/{page}").status for page in GM_PAGES} == {403}
    assert {fetch(f"{site[seat]}/{post}", {}).status for post in GM_POSTS} == {403}


def test_a_side_gets_no_other_link_or_report(site):
    page = fetch(f"{site['axis']}/links").text
    assert re.findall(r'href="(http[^"]*/s/[^"]*)"', page) == [site["axis"]]
    for other in ("allies", "gm"):
        assert fetch(f"{site['axis']}/report?side={other}").status == 403
        assert fetch(f"{site['axis']}/api/revoke", {"seat": other}).status == 403
    assert {fetch(f"{site.url}/{page}").status for page in ("links", "report")} == {403}


def test_a_wrong_link_is_refused_and_never_downgraded(site):
    for path in ("/s/wrong", "/s/", "/s", "/s/%C3%A9%00/api/state", "/s/wrong/api/events"):
        assert fetch(site.url + path).status == 403
    for header in ("Bearer wrong", "Bearer", "", "Basic Z206Z20="):
        assert fetch(f"{site.url}/api/state", authorization=header).status == 403
    assert "does not open the game that is on the box" in fetch(f"{site.url}/s/wrong").text


def test_only_its_own_link_opens_the_simulator(site):
    own, gm = (site[name].rpartition("/")[2] for name in ("simulator", "gm"))
    assert fetch(site["simulator"]).status == 200
    for path in ("/sim", "/sim/", "/sim//events", f"/sim/{gm}", f"/s/{gm}/sim/", f"/s/{own}"):
        assert fetch(site.url + path).status == 403
    assert fetch(f"{site['gm']}/sim/gesture", {"tap": "gm"}).status == 403


def test_a_revoked_link_ends_at_once(campaign):
    with closing(Stream(f"{campaign['axis']}/api/events")) as stream:
        assert "Panzerarmee" in stream.next()
        assert fetch(f"{campaign['gm']}/api/revoke", {"seat": "axis"}).status == 200
        assert [stream.next(), stream.next()] == ["event: gone\ndata:\n", ""]
    assert fetch(f"{campaign['axis']}/api/state").status == 403
    links = re.findall(r'href="(http[^"]*/s/[^"]*)"', fetch(f"{campaign['gm']}/links").text)
    assert [state(link)["viewer"] for link in links] == ["axis", "allies", "gm"]


def test_host_and_origin(site):
    address = f"{site['gm']}/api/state"
    for host in ("localhost", f"localhost:{site.port}", "[::1]:80", socket.gethostname()):
        assert fetch(address, host=host).status == 200
    for host in ("other.example", "127.0.0.1.example", "localhost@other.example", ""):
        assert fetch(address, host=host).status == 400
    assert fetch(address, origin=site.url).status == 200
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert fetch(f"{site['gm']}/api/revoke", {"seat": "gm"}, origin=origin).status == 403


@pytest.mark.parametrize("path", ["/", "/api/state", "/nothing", "/s/wrong", "/static/page.js"])
def test_every_reply_has_its_policy(site, path):
    headers = fetch(site.url + path).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert headers["referrer-policy"] == "no-referrer"
    assert "date" not in headers


def test_bodies_that_are_too_large_or_unreadable(site):
    address = f"{site['gm']}/api/command"
    assert fetch(address, b"", content_length=str(2**30)).status == 413
    assert fetch(address, iter([b" " * 35_000] * 2)).status == 413
    assert fetch(f"{site['gm']}/setup/upload", b"", content_length=str(2**30)).status == 413
    for body in (b"", b"[" * 4000, b"\xff", b'{"key": "\xff"}', b"{}", b'{"command": 1}'):
        assert fetch(address, body).status == 400
    assert give(site["gm"], "request", side="axis", turns=10**40).status in (400, 422)
    assert fetch(f"{site['gm']}/odds?scenario=../demo").status == 404


def test_language_is_the_pick_then_the_browsers_then_the_boxs():
    def spoken(path="/", **headers):
        return re.search('<html lang="(..)"', fetch(site.url + path, **headers).text)[1]

    with Site("demo", "--lang", "es") as site:
        assert spoken() == spoken(accept_language="de-DE,de;q=0.9") == "es"
        assert spoken(accept_language="de, fr-CA;q=0.8, en;q=0.5") == "fr"
        assert spoken("/?lang=en", accept_language="fr") == "en"
        cookie = fetch(f"{site.url}/?lang=en").headers["set-cookie"].partition(";")[0]
        assert spoken(cookie=cookie, accept_language="fr") == "en"


def test_a_greedy_visitor_locks_out_no_seat(battle):
    with ExitStack() as stack:
        stream = stack.enter_context(closing(Stream(f"{battle['axis']}/api/events")))
        stream.next()
        silent = [
            stack.enter_context(socket.create_connection(("127.0.0.1", battle.port), PATIENCE))
            for _ in range(limits.VISITOR_CONNECTIONS + 20)
        ]
        assert silent[0].recv(1) == b""
        hasty = stack.enter_context(closing(connect(battle.url)))

        def ask():
            hasty.request("GET", "/s/wrong")
            with hasty.getresponse() as reply:
                reply.read()
                return reply.status

        assert 429 in (ask() for _ in range(20 * limits.BURST))
        assert give(battle["axis"], "draw", card="panzers").status == 200
        assert "Active" in stream.next()


class Transport:
    aborted = False

    def abort(self):
        self.aborted = True


def test_the_host_with_most_connections_loses_its_oldest():
    connections, television = limits.Connections(), Transport()
    connections.opened(("10.0.0.1", 1), television)
    many = [Transport() for _ in range(limits.VISITOR_CONNECTIONS + 4)]
    for port, transport in enumerate(many):
        connections.opened(("10.0.0.2", port), transport)
    assert [n for n, transport in enumerate(many) if transport.aborted] == [0, 1, 2, 3, 4]
    assert not television.aborted


def test_each_link_and_host_has_its_own_pace():
    now = 0
    pace = limits.Pace(lambda: now)
    assert sum(pace.allows("a", "phone") for _ in range(1000)) == limits.BURST
    assert pace.allows("b", "phone") and pace.allows(None, "phone") and pace.allows("a", "other")
    now = 1
    assert sum(pace.allows("a", "phone") for _ in range(1000)) == limits.REQUESTS_A_SECOND
