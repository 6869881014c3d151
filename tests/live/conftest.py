import pytest

from tests.browser.conftest import browser, playwright  # noqa: F401
from tests.live.seat import Seat
from tools import mosquitto
from tools.build import build
from tools.pages import publishing


@pytest.fixture(scope="session")
def both_relays():
    with mosquitto.running() as first, mosquitto.running() as other:
        yield first, other


@pytest.fixture
def relays(both_relays):
    """Both are running, and empty, when a test begins."""
    for relay in both_relays:
        relay.kill()
        relay.start()
    return both_relays


@pytest.fixture(scope="session")
def server(both_relays, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder, [relay.address for relay in both_relays])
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
