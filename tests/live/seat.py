"""A phone at a live table."""

import json

from playwright.sync_api import expect

from tests.browser.fights import take_in
from tests.browser.phone import Phone
from tests.live import wiretap
from tests.ui.fights import war_party

# Three seconds pass on the live table's clock in each real one.
_HURRY = """window.Worker = class extends Worker {
  addEventListener(type, listener, options) {
    super.addEventListener(type, (event) => [1, 2, 3].map(() => listener(event)), options);
  }
}"""
# MQTT 3.1.1 by hand: a CONNECT, and a PUBLISH for each message.
_PUBLISH = """([address, messages]) => new Promise((sent) => {
  const utf8 = (text) => [...new TextEncoder().encode(text)];
  const length = (n) => (n < 128 ? [n] : [(n % 128) | 128, ...length(n >> 7)]);
  const packet = (type, body) => new Uint8Array([type, ...length(body.length), ...body]);
  const socket = new WebSocket(address, "mqtt");
  socket.onopen = () => socket.send(packet(0x10, [0, 4, ...utf8("MQTT"), 4, 2, 0, 60, 0, 0]));
  socket.onmessage = () => {
    for (const [topic, text] of messages)
      socket.send(packet(0x31, [0, topic.length, ...utf8(topic), ...utf8(text)]));
    sent();
  };
})"""


def hurried(new_phone):
    """For tests that wait for heartbeats and timeouts."""

    def make():
        phone = new_phone()
        phone.context.add_init_script(_HURRY)
        return phone

    return make


def seated(new_phone, *names):
    """A GM, and a phone on the Roll screen for each name."""
    gm = new_phone().arm("Réka")
    invitation = gm.host()
    return gm, *(new_phone().arm(name).join(invitation) for name in names)


def topic_of(relay, phone):
    return wiretap.retained_topic(relay, f"proba/+/{phone.seat()['keys']['phone']}")


def row(name, control=""):
    return f"[data-combatant='{name}'] {control}"


class Seat(Phone):
    def arm(self, name):
        return take_in(self, war_party(), name)

    def host(self):
        """Returns the invitation."""
        self.touch("#tab-characters", "main a[href='#/table']", "#host")
        self.expect_state("connected")
        return self.page.get_attribute("a#invitation", "href")

    def join(self, invitation):
        self.page.goto(invitation)
        self.wait_until_ready()
        self.touch("#join")
        self.see("[data-seat=GM][data-connected=true]").to_be_visible()
        self.touch("#tab-roll")
        return self

    def seat(self):
        return json.loads(self.stored()["proba:live"])

    def publish_raw(self, *messages):
        """Retained, over a connection of its own to the page's relay."""
        self.page.evaluate(_PUBLISH, [self.sockets[0], messages])

    def see(self, selector):
        return expect(self.page.locator(selector))

    def expect_state(self, state):
        self.see("#live-status").to_have_attribute("data-state", state)

    def expect_outcome(self, outcome):
        self.see("#result").to_have_attribute("data-outcome", outcome)

    def answer(self, words):
        self.see("#live-notice").to_contain_text(words)
        self.touch("#live-answer")

    def expect_request(self, words):
        """A call or an attack goes on the form by itself."""
        self.see("#request").to_be_visible()
        self.see("#app").to_contain_text(words)
