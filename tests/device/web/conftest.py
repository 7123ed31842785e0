from contextlib import closing

import pytest

from quartermaster.device.daemon.box import Box
from quartermaster.device.files import scenarios
from quartermaster.device.sim.simulator import Simulator
from quartermaster.device.web.address import Address
from quartermaster.device.web.server import Server
from quartermaster.drivers.emulators.rig import Rig
from tests.device.web.phones import open_phone
from tests.device.web.site import Site, chromium


@pytest.fixture
def battle():
    with Site("demo") as site:
        yield site


@pytest.fixture
def campaign():
    with Site("campaign") as site:
        yield site


@pytest.fixture
def within(tmp_path):
    """A campaign served by this very process, so that a test can patch it. Gives its links."""
    with closing(Box(tmp_path)) as box:
        box.open_scenario(scenarios.locate("campaign"))
        with Simulator(box, Rig()) as sim, Server(sim.daemon, Address("127.0.0.1", 0)) as server:
            links = sim.call(
                lambda: {seat: box.game.link(server.url, seat) for seat in box.game.seats}
            )
            yield sim, links | {"table": server.url}


@pytest.fixture(scope="module")
def browser(request):
    with getattr(request, "param", chromium)() as browser:
        yield browser


@pytest.fixture
def phone(browser):
    """Opens a link on a phone of its own."""
    pages, faults = [], []

    def open_(link, *size, **more):
        pages.append(open_phone(browser, link, faults, *size, **more))
        return pages[-1]

    yield open_
    for page in pages:
        page.close()
    assert faults == []
