import pytest

from tests.device.web.site import Site


@pytest.fixture
def battle():
    with Site("demo") as site:
        yield site


@pytest.fixture
def campaign():
    with Site("campaign") as site:
        yield site
