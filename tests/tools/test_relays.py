import re
from html import unescape

import pytest

from tests.conftest import NO_RELAY
from tools import relays
from tools.build import build


def connect_src(site):
    return re.search("connect-src ([^;]*)", unescape((site / "index.html").read_text("utf-8")))[1]


def test_the_default_is_used_only_while_the_variable_is_unset(monkeypatch):
    monkeypatch.delenv("PROBA_RELAYS", raising=False)
    assert relays.chosen() == ["wss://test.mosquitto.org:8081/mqtt"]
    monkeypatch.setenv("PROBA_RELAYS", "")
    assert relays.chosen() == []


@pytest.mark.parametrize("between", [",", ", ", ";", "\n", " ,\r\n"])
def test_the_list_may_have_any_separator(monkeypatch, between):
    both = ["wss://a.example/mqtt", "ws://127.0.0.1:9001"]
    monkeypatch.setenv("PROBA_RELAYS", between.join([*both, both[0], ""]))
    assert relays.chosen() == both


@pytest.mark.parametrize(
    "address", ["mqtt://a.example", "a.example", "wss://*", "wss://me:pw@a.example"]
)
def test_an_address_that_a_browser_cannot_use_stops_the_build(monkeypatch, address):
    monkeypatch.setenv("PROBA_RELAYS", address)
    with pytest.raises(SystemExit, match=re.escape(address)):
        relays.chosen()


def test_the_policy_allows_only_the_builds_relays(built):
    assert connect_src(built) == f"'self' blob: {relays.origin(NO_RELAY)}"


@pytest.mark.slow
def test_with_no_relays_the_site_has_no_transport(tmp_path):
    build(tmp_path, [])
    assert (connect_src(tmp_path), list(tmp_path.rglob("relay.*"))) == ("'self' blob:", [])
