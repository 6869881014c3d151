"""What a live table costs: in delay, in the time of a tap, and in bytes."""

import json
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import BrowserContext, Page, WebSocket

from tools import mosquitto
from tools.bench.fighting import FEW_COMBATANTS, stored_fight
from tools.bench.phone import SLOWDOWN, another_phone, visit
from tools.bench.playing import ROLL, tap, tap_often
from tools.build import build
from tools.mosquitto import Mosquitto
from tools.pages import publishing
from tools.years import crowd, stored_play

PHONES = 8
FLOOD_RATE, FLOOD_BYTES = 500, 2000  # messages a second at most, and the size of each
_ENTRIES = 50  # a full snapshot
_QUIET_S = 30
_SETTLE_MS = 700
# When the frame ends that first shows another row from another phone, on the machine's clock.
_NEXT_ROW = """() => {
  const top = () => document.querySelector("[data-remote-entry]")?.dataset.remoteEntry;
  const [app, before] = [document.getElementById("app"), top()];
  probe.arrival = new Promise(shown => app.addEventListener("drawn", function drawn() {
    if (top() === before) return;
    app.removeEventListener("drawn", drawn);
    probe.afterFrame(() => shown(performance.timeOrigin + performance.now()));
  }));
}"""

Pairs = list[tuple[float, float]]  # each time, with its baseline from just beside it


class Figures(NamedTuple):
    delay: Pairs
    player: Pairs
    gm: Pairs
    flooded: Pairs
    bytes_a_roll: dict[str, float]  # by whose phone it is
    bytes_a_second: float  # while nothing happens


class Wire:
    """Counts what a page sends, as WebSocket payloads."""

    def __init__(self, page: Page) -> None:
        self.sent = 0
        self.topic = ""
        page.on("websocket", self._watch)

    def _watch(self, socket: WebSocket) -> None:
        socket.on("framesent", self._count)

    def _count(self, frame: bytes | str) -> None:
        self.sent += len(frame)
        if isinstance(frame, bytes) and (found := re.search(rb"proba/\w+/\w{32}", frame)):
            self.topic = found[0].decode()


def measure(phone: BrowserContext, taps: int) -> Figures:
    with ExitStack() as stack:
        relay = stack.enter_context(mosquitto.running())
        build(folder := Path(stack.enter_context(TemporaryDirectory())), [relay.address])
        site = stack.enter_context(publishing(folder))
        party = crowd(PHONES, 12)
        sheets = stored_play(30, party)
        fight = stored_fight(FEW_COMBATANTS, party)

        def open_phone(number: int) -> Page:
            own = stack.enter_context(another_phone(phone))
            stored = json.dumps(sheets if number else fight)
            own.add_init_script(
                f"!location.host || localStorage.length || Object.assign(localStorage, {stored})"
            )
            page = stack.enter_context(visit(own, f"{site.address}#/characters", slowed=False))
            page.locator("[data-play]").nth(number).tap()
            return page

        return _measure(relay, open_phone, taps)


def _measure(relay: Mosquitto, open_phone: Callable[[int], Page], taps: int) -> Figures:
    gm, lone_gm, player, lone = map(open_phone, (0, 0, 1, 1))
    wires = {"GM": Wire(gm), "player": Wire(player)}
    for page in (gm, lone_gm):
        page.tap("#tab-table")
    gm.tap("#host")
    invitation = (gm.get_attribute("#invitation", "href") or "").partition("#")[2]
    gm.tap("#close-live-panel")
    _join(player, invitation)
    for page in (gm, lone_gm, player, lone):
        tap_often(page, _ENTRIES)
    delay = [_delay(player, gm) for _ in range(taps)]

    others = [_join(open_phone(number), invitation) for number in range(2, PHONES)]
    for page in others:
        tap_often(page, _ENTRIES)
    gm.wait_for_function(
        f"document.querySelectorAll('[data-connected=true]').length == {PHONES - 1}"
    )
    of_player, of_gm = [], []
    for other in islice(cycle(others), taps):
        tap_often(other, 1)
        of_player.append((_slow_tap(player), _slow_tap(lone)))
        of_gm.append((_slow_tap(gm), _slow_tap(lone_gm)))
    a_second = _bytes_a_second(player, wires["player"])
    a_roll = {
        name: _bytes_a_roll(page, wires[name], a_second)
        for name, page in (("GM", gm), ("player", player))
    }

    for page in (*others, gm):
        page.close()
    with _flood(relay, wires["GM"].topic):
        flooded = [(_slow_tap(player), _slow_tap(lone)) for _ in range(taps)]
    return Figures(delay, of_player, of_gm, flooded, a_roll, a_second)


def _join(page: Page, invitation: str) -> Page:
    page.evaluate("invitation => location.hash = invitation", invitation)
    page.tap("#join")
    page.wait_for_selector("[data-seat=GM][data-connected=true]")
    page.tap("#tab-roll")
    return page


@contextmanager
def _slowed(page: Page) -> Iterator[None]:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    yield
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    devtools.detach()


def _slow_tap(page: Page) -> float:
    page.wait_for_timeout(_SETTLE_MS)
    with _slowed(page):
        return tap(page, ROLL)


def _delay(sender: Page, receiver: Page) -> tuple[float, float]:
    sender.wait_for_timeout(_SETTLE_MS)
    with _slowed(sender), _slowed(receiver):
        receiver.evaluate(_NEXT_ROW)
        own = tap(sender, ROLL)
        return receiver.evaluate("probe.arrival") - sender.evaluate("probe.tappedAt"), own


def _bytes_a_second(page: Page, wire: Wire) -> float:
    page.wait_for_timeout(_SETTLE_MS)
    before = wire.sent
    page.wait_for_timeout(1000 * _QUIET_S)
    return (wire.sent - before) / _QUIET_S


def _bytes_a_roll(page: Page, wire: Wire, a_second: float, rolls: int = 10) -> float:
    before, began = wire.sent, time.monotonic()
    for _ in range(rolls):
        tap(page, ROLL)
        page.wait_for_timeout(_SETTLE_MS)
    return (wire.sent - before - a_second * (time.monotonic() - began)) / rolls


@contextmanager
def _flood(relay: Mosquitto, topic: str) -> Iterator[None]:
    """Garbage on a real phone's topic, through the plain port of this run's own relay."""
    command = ["mosquitto_pub", "-h", "127.0.0.1", "-p", str(relay.port), "-t", topic]
    command += ["--repeat", "1000000", "--repeat-delay", str(1 / FLOOD_RATE), "-s"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as flood:
        assert flood.stdin
        with flood.stdin:
            flood.stdin.write(os.urandom(FLOOD_BYTES))
        try:
            yield
            if flood.poll() is not None:
                raise RuntimeError("The flood stopped early")
        finally:
            flood.terminate()
