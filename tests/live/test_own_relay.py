"""The manual's own Mosquitto configuration, over TLS."""

import os
import shutil
import subprocess

import pytest

from tests.live import wiretap
from tests.live.seat import Seat, seated
from tools import mosquitto
from tools.build import build
from tools.pages import publishing
from tools.paths import ROOT

RECIPE = ROOT / "docs/relay"


@pytest.fixture
def own_relay():
    """Only the folder, the ports and the interface differ from the file."""
    with mosquitto.running() as relay:
        folder, config = relay.folder, (RECIPE / "mosquitto.conf").read_text("utf-8")
        key = folder / "privkey.pem"
        command = "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1"
        files = ["-keyout", key, "-out", folder / "fullchain.pem"]
        subprocess.run([*command.split(), *files], check=True, capture_output=True)
        if os.geteuid() == 0:  # Mosquitto then reads it as its own user, as on a server
            shutil.chown(key, "mosquitto")
        shutil.copy(RECIPE / "topics.acl", folder)
        for written, here in (
            ("/etc/mosquitto/proba", str(folder)),
            ("listener 1883 ", f"listener {relay.port} "),
            ("listener 8081 0.0.0.0", f"listener {relay.web_port} 127.0.0.1"),
        ):
            assert written in config
            config = config.replace(written, here)
        relay.kill()
        relay.start(config)
        yield relay


def test_a_table_plays_through_it_and_it_takes_nothing_large_or_foreign(
    own_relay, browser, tmp_path
):
    build(tmp_path, [own_relay.address.replace("ws:", "wss:")])
    phones = []

    def new_phone():
        phones.append(Seat(browser, server.address, ignore_https_errors=True))
        return phones[-1]

    with publishing(tmp_path) as server:
        gm, reka = seated(new_phone, "Réka")
        gm.touch("#open-call", "#send-call")
        reka.expect_request("You are asked to roll")
        reka.touch("[data-skill=Notice]")
        reka.throw(5, 4)
        gm.see("[data-answer][data-state=answered]").to_be_visible()
        assert {address[:4] for phone in phones for address in phone.sockets} == {"wss:"}

        with wiretap.listening(own_relay) as seen:
            large = ("proba/large", "x" * 33_001)
            reka.publish_raw(large, ("other/topic", "x"), ("proba/last", "x"))
            wiretap.retained_topic(own_relay, "proba/last")
        assert {"proba/large", "other/topic"}.isdisjoint(topic for topic, _ in seen)
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []
