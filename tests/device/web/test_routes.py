"""Every route, under every prefix, as every kind of caller."""

from contextlib import closing, contextmanager

import pytest
from starlette.responses import Response

from quartermaster.device.daemon.box import Box
from quartermaster.device.files.config import Config
from quartermaster.device.sim.simulator import Simulator
from quartermaster.device.web import limits
from quartermaster.device.web.address import Address
from quartermaster.device.web.server import Server
from quartermaster.drivers.emulators.rig import Rig
from tests.device.web.site import connect
from tests.rules.play import command
from tests.scenarios import war

WATCHING = {"/", "/api/state", "/api/events", "/api/folds", "/turns", "/bulletin.txt"}
SEATED = {"/api/command", "/links", "/api/revoke", "/report", "/report.md", "/forum"}
SEATED |= {"/battle.toml"}
RUNNING = {"/odds", "/cards.pdf", "/roster.pdf", "/deck.pdf", "/scenario.toml", "/export"}
RUNNING |= {"/setup", "/edit", "/enrol", "/setup/events"}
RUNNING |= {f"/setup/{step}" for step in ("upload", "save", "delete", "start", "resume", "enrol")}
SIMULATING = {"/sim/", "/sim/events", "/sim/gesture"}
OPEN = {"/static/*", "/join", "/q*"}

PREFIXES = ["", "/battle", "/battle/battle", "/sim", "/battle/sim", "/s", "/.", "/static/.."]
RAN = 299


@contextmanager
def serving(data, config):
    """A campaign with a battle on the box, whose routes only say that they have run."""
    with closing(Box(data)) as box:
        box.start(war())
        with Simulator(box, Rig()) as sim:
            for line in ("next-phase", "battle Ford guards lancers"):
                assert sim.call(lambda line=line: sim.daemon.act(command(line))).ok
            server = Server(sim.daemon, Address("127.0.0.1", 0), sim, config=config)
            server.router.routes = [r._replace(handle=stub(r.path)) for r in server.router.routes]
            with server:
                yield server, sim


def stub(path):
    async def handle(request, caller):
        return Response(status_code=RAN, headers={"ran": path})

    return handle


def reached(server, link, token=None):
    """The routes that run, for any address that begins with this link."""
    ran, headers = set(), {"authorization": f"Bearer {token}"} if token else {}
    port = server._address.port
    with closing(connect(f"http://127.0.0.1:{port}")) as connection:
        for route in server.router.routes:
            paths = {route.path, route.path.removeprefix("/sim")}
            for address in (link + prefix + path for prefix in PREFIXES for path in paths):
                connection.request(route.method, address, headers=headers)
                with connection.getresponse() as reply:
                    reply.read()
                    assert reply.status in (RAN, 403, 404, 405), address
                    if reply.status == RAN:
                        ran.add(reply.getheader("ran"))
    return ran


@pytest.mark.parametrize("public", [False, True], ids=["at the club", "from home"])
def test_each_caller_reaches_its_own_routes_and_no_other(tmp_path, monkeypatch, public):
    monkeypatch.setattr(limits, "BURST", 10**6)
    config = Config(public_url="https://war.example.org" if public else None)
    with serving(tmp_path, config) as (server, sim):
        whole = sim.daemon.box.whole
        every = OPEN | WATCHING | SEATED | RUNNING | SIMULATING
        assert {route.path for route in server.router.routes} == every, "say who may call it"
        revoked = whole.token("blue")
        sim.call(lambda: (whole.revoke("blue"), sim.daemon.refresh()))
        granted = {
            whole.token("red"): OPEN | WATCHING | SEATED,
            whole.token("gm"): OPEN | WATCHING | SEATED | RUNNING,
            revoked: set(),
            server.sim_token: set(),
        }
        for token, routes in granted.items():
            assert reached(server, f"/s/{token}") == routes
            assert reached(server, "", token) == routes
            in_the_simulator = SIMULATING if token == server.sim_token else set()
            assert reached(server, f"/sim/{token}") == in_the_simulator
        assert reached(server, "") == (OPEN if public else OPEN | WATCHING)
