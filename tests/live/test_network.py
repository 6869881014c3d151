"""Slow, silent, refusing and broken connections, through a real Mosquitto."""

from itertools import pairwise

import pytest

from tests.live import wiretap
from tests.live.seat import hurried, seated, topic_of

# As Chrome treats a tab that has been hidden for a while.
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  for (const name of ["setTimeout", "setInterval"]) {
    const timer = window[name];
    window[name] = (run, ms, ...rest) => timer(run, Math.max(ms || 0, 60_000), ...rest);
  }
  window.requestAnimationFrame = () => {};
  document.dispatchEvent(new Event("visibilitychange"));
}"""
WATCH = """() => {
  window.lapses = [];
  app.addEventListener("drawn", () => {
    const found = app.querySelector(
      "#live-status:not([data-state=connected]), [data-connected=false], [data-kind=away]");
    if (found) lapses.push(found.outerHTML);
  });
}"""


@pytest.fixture
def relay(relays):
    """The only one that runs."""
    relays[1].kill()
    return relays[0]


@pytest.fixture
def proxy(proxies, relay):
    return proxies[0]


def test_it_stays_connected_with_a_round_trip_of_ten_seconds_and_a_hidden_gm(
    new_phone, relay, proxy
):
    gm, reka = new_phone().arm("Réka"), new_phone().arm("Réka")
    reka.join(gm.host())
    proxy.delay_s = 5
    proxy.cut()
    for phone in (gm, reka):
        phone.see("#live-status").not_to_have_attribute("data-state", "connected")
    for phone, other in ((gm, "Réka"), (reka, "GM")):
        phone.touch("#tab-table")
        phone.see(f"[data-seat='{other}'][data-connected=true]").to_be_visible(timeout=120_000)
    proxy.arrivals.clear()
    for phone in (gm, reka):
        phone.page.evaluate(WATCH)
    gm.page.evaluate(HIDE)
    reka.touch("#tab-roll", "#roll")
    wiretap.await_messages(relay, topic_of(relay, gm), 5)
    assert [phone.page.evaluate("lapses") for phone in (gm, reka)] == [[], []]
    assert (
        gm.page.evaluate("app.querySelectorAll('[data-remote-entry]').length"),
        proxy.arrivals,
    ) == (1, [])


def test_a_network_that_drops_everything_is_noticed_and_stops_no_roll(new_phone, proxy):
    gm, reka = seated(hurried(new_phone), "Réka")
    proxy.drops = True
    reka.throw(3, 4)
    reka.expect_outcome("success")
    reka.see("#live-status").not_to_have_attribute("data-state", "connected")
    proxy.mend()
    proxy.cut()
    gm.see("[data-remote-entry]").to_have_count(1)


def test_each_refusal_is_named_and_retried_and_a_silent_relay_is_never_connected(
    new_phone, relay, proxy
):
    gm = hurried(new_phone)().arm("Réka")
    relay.restart(may_publish=False)
    gm.page.evaluate("""app.addEventListener("drawn", () => {
      window.wasConnected ||= Boolean(app.querySelector("[data-state=connected]"));
    })""")
    gm.touch("#tab-characters", "main a[href='#/table']", "#host")
    gm.see("#live-notice").to_contain_text("passes nothing on Rolls still work")

    relay.restart(may_connect=False)
    gm.see("#live-notice").to_contain_text("turns this phone away")
    relay.restart(may_publish=False)
    gm.see("#live-notice").to_contain_text("passes nothing on")
    proxy.refuses_subscriptions = True
    relay.restart()
    gm.see("#live-notice").to_contain_text("turns this phone away")
    assert not gm.page.evaluate("wasConnected")
    proxy.mend()
    gm.expect_state("connected")


def test_retries_back_off_but_come_at_once_when_the_page_or_the_network_is_back(
    new_phone, relay, proxy
):
    gm = new_phone().arm("Réka")
    gm.page.evaluate("""() => {
      window.Worker = class extends EventTarget {
        constructor() { super(); window.pulse = () => this.dispatchEvent(new Event("message")); }
        terminate() {}
      };
      const Socket = WebSocket;
      Object.assign(window, { tries: [], seconds: 0, open: 0, stillOpen: 0 });
      window.WebSocket = class extends Socket {
        constructor(address, ...rest) {
          super(address, ...rest);
          (tries[address] ??= []).push(seconds);
          stillOpen++;
          this.addEventListener("close", () => setTimeout(() => stillOpen--));
        }
      };
    }""")
    relay.kill()
    gm.touch("#tab-characters", "main a[href='#/table']", "#host")
    gm.page.wait_for_function("window.pulse")
    tries = gm.page.evaluate(
        """async (address) => {
          while (seconds < 200) {
            while (stillOpen) await new Promise((later) => setTimeout(later, 10));
            seconds++;
            pulse();
          }
          return tries[address];
        }""",
        proxy.address,
    )
    waits = [later - earlier for earlier, later in pairwise(tries)]
    limits = (2, 4, 8, 16, *[30] * len(waits))
    assert all(most / 2 <= wait <= most for wait, most in zip(waits, limits, strict=False)), waits
    assert len({*waits[4:]}) > 1
    gm.see("#live-notice").to_contain_text("cannot be reached")

    # The clock now stands still, so only these can have made it try again.
    for event in (
        "document.dispatchEvent(new Event('visibilitychange'))",
        "dispatchEvent(new Event('online'))",
    ):
        gm.page.wait_for_function("!stillOpen")
        relay.start()
        gm.page.evaluate(event)
        gm.expect_state("connected")
        relay.kill()
        gm.expect_state("reconnecting")
    gm.context.set_offline(True)
    gm.see("#live-notice").to_contain_text("This phone is offline")


def test_no_retained_packet_near_the_limit_or_far_past_it_ends_a_connection(
    new_phone, relay, proxy
):
    gm, reka = seated(new_phone, "Réka")
    root = topic_of(relay, gm).rpartition("/")[0]
    # With their topics and headers, these make a packet of each size around 33,000 bytes.
    for size in (*range(32_945, 32_960), 1_000_000):
        wiretap.publish(relay, f"{root}/{size % 1000:03}", b"x" * size, retain=True)
    proxy.arrivals.clear()
    gm.reload()
    reka.touch("#roll")
    gm.see("[data-remote-entry]").to_have_count(1)
    gm.expect_state("connected")
    assert len(proxy.arrivals) == 1
