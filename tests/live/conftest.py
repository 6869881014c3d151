import pytest

from tests.browser.conftest import browser, playwright  # noqa: F401
from tests.live.proxy import in_front_of
from tests.live.seat import Seat
from tools import mosquitto
from tools.build import build
from tools.pages import publishing


@pytest.fixture(scope="session")
def both_relays():
    with mosquitto.running() as first, mosquitto.running() as other:
        yield first, other


@pytest.fixture(scope="session")
def proxies(both_relays):
    with in_front_of(both_relays[0]) as first, in_front_of(both_relays[1]) as other:
        yield first, other


@pytest.fixture
def relays(both_relays, proxies):
    """Both are running and empty, and the network to them is good, when a test begins."""
    for relay, proxy in zip(both_relays, proxies, strict=True):
        relay.restart()
        proxy.mend()
    return both_relays


@pytest.fixture(scope="session")
def server(proxies, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder, [proxy.address for proxy in proxies])
    with publishing(folder) as server:
        yield server


@pytest.fixture
def new_phone(browser, server, relays):  # noqa: F811
    """Each is a profile of its own. A console error fails the test, but for a lost connection."""
    made = []

    def make(**options):
        made.append(Seat(browser, server.address, **options))
        return made[-1]

    yield make
    for phone in made:
        phone.context.close()
    excused = ("WebSocket connection to", "Failed to load resource")
    assert [
        fault for phone in made for fault in phone.faults if not fault.startswith(excused)
    ] == []
