"""Taps that were aimed at the waiting screen, but arrive once Python has drawn the real one."""

import time

import pytest

# Holds back the page's first frame after the start, and so the end of its watch for late taps.
HOLD_FRAME = """{
  const { requestAnimationFrame: request } = window;
  const held = [];
  window.requestAnimationFrame = (then) => held.push(then);
  window.showFrame = () => held.forEach((then) => request(then));
}"""
AS_IPHONE = "Object.defineProperty(navigator, 'userAgent', { value: 'iPhone' })"
HAS_SETTLED = "performance.getEntriesByName('proba:settled').length"


def tap_roll(start, stamped):
    box = start.page.locator("#roll").bounding_box()
    devtools = start.phone.context.new_cdp_session(start.page)
    tap = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": 1}
    for kind in ("mousePressed", "mouseReleased"):
        devtools.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": stamped, **tap})


@pytest.fixture(params=["stamped at the touch", "stamped on arrival, as on iOS"])
def late_tap(request, start):
    """Starts, and then delivers a tap on Roll that has waited in the browser's queue."""

    def late_tap(before=lambda: None):
        is_ios = "iOS" in request.param
        if is_ios:
            start.phone.context.add_init_script(AS_IPHONE)
        start.begin().evaluate(f"() => {HOLD_FRAME}")
        before()
        touched = time.time()
        start.finish()
        tap_roll(start, time.time() if is_ios else touched)
        start.page.evaluate("showFrame()")

    return late_tap


def test_it_rolls_if_the_check_is_the_one_that_was_shown(start, late_tap):
    start.leave_other_check(screen_kept=True)
    late_tap()
    start.expect_rolls(1)


def test_it_is_dropped_if_the_check_is_another(start, late_tap):
    start.leave_other_check(screen_kept=False)
    late_tap()
    start.expect_tap_dropped()


def test_it_adds_no_roll_to_that_of_a_held_tap(start, late_tap):
    late_tap(before=lambda: start.page.tap("#roll"))
    start.expect_rolls(1)


def test_soon_after_the_start_no_stamp_makes_a_tap_late(start):
    """The clock of the stamps need not keep step with the page's, as when a phone has slept."""
    start.leave_other_check(screen_kept=False)
    start.phone.context.add_init_script(AS_IPHONE)
    start.begin()
    long_ago = time.time()
    start.finish()
    start.page.wait_for_function(HAS_SETTLED)
    tap_roll(start, long_ago)
    start.expect_rolls(1)
