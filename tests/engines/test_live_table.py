"""A live table between WebKit and Firefox, with each as the GM in turn."""

from contextlib import ExitStack, closing

import pytest

from tests.engines.conftest import publishing_steadied
from tests.engines.drivers import Firefox, WebKit
from tests.engines.player import Player
from tools import mosquitto
from tools.build import build


@pytest.fixture(scope="module")
def relay_and_site(tmp_path_factory):
    with mosquitto.running() as relay:
        build(site := tmp_path_factory.mktemp("live"), [relay.address])
        yield relay, site


@pytest.mark.parametrize(
    "engines", [(WebKit, Firefox), (Firefox, WebKit)], ids=["WebKit", "Firefox"]
)
def test_a_call_and_a_wound_cross_and_a_restart_loses_nothing(engines, relay_and_site, tmp_path):
    relay, site = relay_and_site
    with ExitStack() as stack:

        def phone(engine):
            (home := tmp_path / engine.__name__).mkdir()
            server = stack.enter_context(publishing_steadied(site, home / "site"))
            return Player(stack.enter_context(closing(engine(home))), server.address)

        gm, player = map(phone, engines)
        gm.start("#/table").tap("#host").wait_for("#live-status[data-state=connected]")
        (invitation,) = gm.read("a#invitation", "href")
        player.start().add_example("2d6").start("#" + invitation.partition("#")[2]).tap("#join")
        player.wait_for("[data-seat=GM]").go("roll")
        gm.wait_for("[data-seat='Réka'][data-connected=true]").tap("#open-call", "#send-call")
        player.wait_for("#request").tap("[data-skill]", "#roll")
        _, outcome, total = player.result()
        gm.wait_for(f"[data-remote-entry][data-outcome={outcome}][data-total='{total}']")
        assert gm.read("[data-answer]", "data-outcome") == [outcome]

        relay.kill()
        gm.wait_for("#live-status:not([data-state=connected])")
        gm.tap("[data-seat] > button", "[data-send]")
        player.reload()
        relay.start()
        gm.wait_until("/Réka takes/.test(document.querySelector('#log .wound')?.textContent)")
        assert len(gm.read("#log li")) == 2
        player.go("table").tap("#leave-table")
        gm.wait_until("!document.querySelector('[data-seat]')")
        assert gm.read("[role=alert]") + player.read("[role=alert]") == []
