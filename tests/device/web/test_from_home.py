"""`quartermaster serve` behind Caddy."""

import os
import pty
import re
import subprocess
from contextlib import ExitStack, closing

import pytest

from quartermaster.device.web import limits
from tests.device.web.proxy import NAME, Caddy, Home, needs_caddy
from tests.device.web.site import PATIENCE, QUARTERMASTER, Stream, fetch, give, state
from tests.device.web.test_guard import GM_PAGES, GM_POSTS, Transport


@pytest.fixture(scope="class")
def caddy(tmp_path_factory):
    with Caddy(tmp_path_factory.mktemp("caddy")) as caddy:
        yield caddy


@pytest.fixture(scope="class")
def home(caddy, tmp_path_factory):
    with Home(caddy, tmp_path_factory.mktemp("home")) as home:
        yield home


@pytest.fixture(scope="class")
def links(home):
    """The GM of a new server's demo starts it."""
    started = fetch(f"{home.links()['gm']}/setup/start", {"scenario": "campaign"})
    assert started.json["go"].endswith("/links")
    return home.links()


def test_the_first_links_are_printed_on_a_terminal(tmp_path):
    (config := tmp_path / "config.toml").write_text('data = "."\nweb = "127.0.0.1:0"')
    ours, its = pty.openpty()
    command = [*QUARTERMASTER, "serve", "--config", config]
    with subprocess.Popen(command, stdout=its) as served, os.fdopen(ours) as terminal:
        os.close(its)
        try:
            gm = next(line.split()[1] for line in terminal if line.startswith("gm"))
            assert give(gm, "draw", card="panzers").json["state"]["active"] == "panzers"
        finally:
            served.terminate()
        assert served.wait(PATIENCE) == 0


@needs_caddy
class TestACampaign:
    def test_links_and_pushes(self, caddy, links):
        handed_out = re.findall(r'href="(http[^"]*)"', fetch(f"{links['gm']}/links").text)
        assert handed_out == [links[seat] for seat in ("axis", "allies", "gm")]
        assert all(link.startswith(f"{caddy.url}/s/") for link in handed_out)
        with closing(Stream(f"{links['axis']}/api/events")) as stream:
            assert "Panzerarmee" in stream.next()
            assert give(links["gm"], "next-phase").status == 200
            assert state(links["axis"])["version"] in stream.next()
        headers = fetch(links["axis"]).headers
        assert headers["Referrer-Policy"] == "no-referrer"
        assert "max-age" in headers["Strict-Transport-Security"]

    def test_a_visitor_sees_nothing_by_the_proxy_or_past_it(self, caddy, home, links):
        pages = ["", "api/state", "api/events", "battle/api/state", "links", "report", *GM_PAGES]
        for url in (caddy.url, home.direct):
            replies = [fetch(f"{url}/{page}") for page in pages]
            replies += [fetch(f"{url}/{post}", {}) for post in ("api/command", *GM_POSTS)]
            assert {(r.status, "needs a link" in r.text) for r in replies} == {(403, True)}
            assert "Watch the table" not in replies[0].text
            assert fetch(f"{url}/static/../api/state").status == 404
            assert fetch(f"{url}/static/page.css").status == 200

    def test_a_battle_is_fought_on_the_pages_under_the_campaigns_links(self, caddy, links):
        gm, axis = links["gm"], links["axis"]
        assert "no card reader" in fetch(f"{gm}/enrol").text
        while state(gm)["phase"] != "combat":
            give(gm, "next-phase")
        give(gm, "open-battle", battle="Gazala", units=["ariete", "indian-4"])
        give(gm, "show-battle", battle="Gazala")
        assert fetch(f"{caddy.url}/api/state").status == 403
        [own] = re.findall(r'href="(http[^"]*)"', fetch(f"{axis}/battle/links").text)
        assert own == axis
        assert {fetch(f"{own}/battle/{page}").status for page in GM_PAGES} == {403}
        assert give(f"{own}/battle", "draw", card="carri-132").status == 200
        assert give(f"{axis}/battle", "destroy", unit="carri-132").status == 200
        assert give(f"{gm}/battle", "end-game").status == 200
        settled = give(gm, "settle", battle="Gazala").json["state"]
        assert settled["units"]["ariete"]["troops"] == ["bersaglieri-8"]

    def test_host_and_origin(self, caddy, home, links):
        address = f"{links['gm']}/api/state"
        assert fetch(address, origin=caddy.url).status == 200
        for origin in (caddy.url.replace("https", "http"), f"https://{NAME}", "null"):
            assert fetch(address, origin=origin).status == 403
        assert fetch(address.replace(caddy.url, home.direct), host="other.example").status == 400

    @pytest.mark.parametrize("by_proxy", [True, False])
    def test_a_hasty_host_slows_only_itself_whatever_it_claims(self, caddy, home, links, by_proxy):
        url = caddy.url if by_proxy else home.direct
        hasty = f"127.0.0.{2 + by_proxy}"

        def ask(n):
            connection.request("GET", "/s/wrong", headers={"x-forwarded-for": f"127.1.0.{n % 200}"})
            with connection.getresponse() as reply:
                reply.read()
                return reply.status

        with caddy.at(hasty), closing(caddy.connect(url)) as connection:
            assert 429 in map(ask, range(20 * limits.BURST))
            with caddy.at("127.0.0.4"):
                assert {fetch(f"{caddy.url}/static/page.css").status for _ in range(30)} == {200}
            assert fetch(links["axis"]).status == 200

    def test_the_host_with_most_connections_loses_its_oldest(self, caddy, links):
        with ExitStack() as stack:

            def follow(source):
                with caddy.at(source):
                    stream = stack.enter_context(closing(Stream(f"{links['axis']}/api/events")))
                assert stream.next()
                return stream

            general = follow("127.0.0.5")
            oldest, *others = [follow("127.0.0.6") for _ in range(limits.LINK_CONNECTIONS)]
            assert oldest.next(beats=True) == ""
            assert give(links["gm"], "end-turn").status == 200
            assert general.next() and others[1].next()


@needs_caddy
def test_spectators_see_the_table_and_no_more(caddy, tmp_path):
    with Home(caddy, tmp_path, "campaign", settings="spectators = true"):
        assert state(caddy.url)["viewer"] == "table"
        assert "Watch the table" in fetch(f"{caddy.url}/s/wrong").text
        assert {fetch(f"{caddy.url}/{page}").status for page in ("links", *GM_PAGES)} == {403}


@needs_caddy
def test_no_log_holds_a_link(caddy, tmp_path):
    with Home(caddy, tmp_path, "campaign") as home:
        link = home.links()["gm"]
        stream = Stream(f"{link}/api/events")
        assert stream.next()
    stream.close()
    token = link.rpartition("/")[2]
    assert fetch(link, referer=link, authorization=f"Bearer {token}").status == 502
    log = caddy.log.read_text()
    assert "connection refused" in log and "quartermaster links" in home.printed
    assert token not in log + home.printed


def test_only_the_proxys_own_word_counts():
    host = limits.Connections("127.0.0.1").host
    assert host(("::ffff:127.0.0.1", 1), ["10.0.0.1", "10.0.0.2, 10.0.0.3"]) == "10.0.0.3"
    assert host(("127.0.0.1", 1), ["nonsense"]) == host(("127.0.0.1", 1)) == "127.0.0.1"
    assert host(("127.0.0.2", 1), ["10.0.0.1"]) == "127.0.0.2"
    assert limits.Connections().host(("127.0.0.1", 1), ["10.0.0.1"]) == "127.0.0.1"
    homes = {host(("127.0.0.1", 1), [f"2001:db8:0:{net}::{n}"]) for net in (1, 2) for n in (1, 2)}
    assert len(homes) == 2


def test_a_proxys_connection_counts_for_whoever_uses_it_now():
    connections = limits.Connections("127.0.0.1")
    pool = [Transport() for _ in range(limits.VISITOR_CONNECTIONS + 1)]
    for port, transport in enumerate(pool):
        connections.opened(("127.0.0.1", port), transport)
        connections.used(("127.0.0.1", port), f"link {port}", "10.0.0.1")
    assert not any(transport.aborted for transport in pool)
    for port in range(len(pool)):
        connections.used(("127.0.0.1", port), None, "10.0.0.2")
    assert [transport.aborted for transport in pool].count(True) == 1
