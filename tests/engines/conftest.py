import shutil

import pytest

from tests.browser.steady import steady_script
from tests.engines.drivers import ChromiumAsIPhone, Firefox, WebKit
from tests.engines.player import Player
from tools.pages import publishing

POLICY = '<meta http-equiv="Content-Security-Policy"'


@pytest.fixture(scope="module", params=[WebKit, Firefox, ChromiumAsIPhone])
def driver(request, tmp_path_factory):
    driver = request.param(tmp_path_factory.mktemp(request.param.__name__))
    yield driver
    driver.close()


def publishing_steadied(built, folder):
    """Each has a port of its own, and so starts with empty storage."""
    site = shutil.copytree(built, folder)
    # WebDriver has no init scripts. This one goes ahead of the policy, which would refuse it.
    before, after = (site / "index.html").read_text(encoding="utf-8").split(POLICY)
    page = f"{before}<script>{steady_script()}</script>{POLICY}{after}"
    (site / "index.html").write_text(page, encoding="utf-8")
    return publishing(site)


@pytest.fixture
def server(built, tmp_path):
    with publishing_steadied(built, tmp_path / "site") as server:
        yield server


@pytest.fixture
def player(driver, server):
    """An alert left on the screen fails the test."""
    player = Player(driver, server.address)
    yield player
    alerts = player.read("[role=alert]")
    driver.goto("about:blank")
    assert list(filter(None, alerts)) == []
