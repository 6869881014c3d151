"""The Wake Lock, the share sheet, vibration and sound, against stand-ins for a phone’s own."""

import pytest
from playwright.sync_api import expect

# As WebKit: the first lock needs a tap, and later ones do not.
WAKE_LOCK = """{
  let isAllowed = false;
  window.locks = new Set();
  window.refusals = 0;
  addEventListener("click", () => (isAllowed = true), true);
  async function request() {
    if (!isAllowed) throw new DOMException(`Refusal ${++refusals}`, "NotAllowedError");
    const lock = new EventTarget();
    lock.release = async () => locks.delete(lock) && lock.dispatchEvent(new Event("release"));
    locks.add(lock);
    return lock;
  }
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
}"""
TAKE_BACK = "locks.forEach((lock) => lock.release())"
# Copy on the iOS share sheet, at its worst: it takes the link only if there is no text.
SHARE_SHEET = "navigator.share = async ({ text, url }) => { window.copied = text ?? url; };"
ANDROID = {
    "Chrome": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/128.0.0.0 Mobile",
    "Firefox": "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0",
}


def test_a_wake_lock_that_is_refused_or_taken_back_is_got_again_until_it_is_switched_off(phone):
    phone.context.add_init_script(WAKE_LOCK)
    page = phone.start("#/settings")
    assert page.evaluate("locks.size") == 0
    page.tap("#keep_awake")
    assert page.evaluate("locks.size") == 1

    phone.reload()
    assert page.evaluate("[refusals, locks.size]") == [1, 0]
    phone.touch("#tab-roll", "#roll")
    assert page.evaluate("locks.size") == 1

    phone.touch("#tab-history", "a[href$=settings]")
    for return_to_play in (
        lambda: phone.touch("h1"),
        lambda: page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"),
    ):
        page.evaluate(TAKE_BACK)
        assert page.evaluate("locks.size") == 0
        return_to_play()
        assert page.evaluate("locks.size") == 1
    phone.touch("#keep_awake", "#tab-roll")
    assert page.evaluate("locks.size") == 0


def test_copy_on_the_share_sheet_gets_the_link(phone):
    phone.context.add_init_script(SHARE_SHEET)
    page = phone.start()
    phone.example("2d6")
    for taps in (
        ("#roll", "#open-result", "[data-action$=hand_over]"),
        ("#tab-characters", ".character a", "[data-action$=share_character]"),
        ("#tab-rules", "[data-action$=share_rules]"),
    ):
        phone.touch(*taps, "[data-action='sharing.send']")
        assert page.evaluate("copied") == page.input_value("#share-text")
        assert page.evaluate("copied").startswith(f"{phone.site}#/")


@pytest.mark.parametrize(("name", "switches"), [("Chrome", 1), ("Firefox", 0)])
def test_vibration_is_not_offered_where_the_function_does_nothing(phone, name, switches):
    phone.context.add_init_script(
        f"Object.defineProperty(navigator, 'userAgent', {{ value: '{ANDROID[name]}' }})"
    )
    page = phone.start("#/settings")
    assert page.evaluate("typeof navigator.vibrate") == "function"
    expect(page.locator("#keep_awake")).to_have_count(1)
    expect(page.locator("#vibrate")).to_have_count(switches)


def test_the_dice_clatter_only_once_sound_is_on(phone):
    phone.context.add_init_script("""{
      window.knocks = 0;
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function (...times) {
        knocks++;
        start.apply(this, times);
      };
    }""")
    page = phone.start()
    phone.touch("#roll", "#tab-history", "a[href$=settings]")
    assert page.evaluate("knocks") == 0
    phone.touch("#sound", "#tab-roll", "#roll-again")
    page.wait_for_function("knocks > 1")
