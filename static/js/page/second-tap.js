// The one rule for double taps. A second tap within 400 ms is ignored if it lands where the first
// tap's control no longer is, or if it repeats an action that Python has marked `once`.

const DOUBLE_TAP_MS = 400;
const REACH_PX = 24;
// About as long as it takes to see that a button has changed, and to stop a finger.
const GUARD_MS = 600;

/** What a tap there would do. A control that keeps its place but changes its action has moved. */
function meaningOf(target) {
  const found = target?.closest("a, button, input, label, select, summary, textarea");
  const control = found?.control ?? found;
  const { action, edit, args } = control?.dataset ?? {};
  return [control?.href, action ?? edit, args].join();
}

// When the finger came down. On a busy phone, that is well before the event is handled.
const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

/**
 * Returns `allows(event, action)` for keys, `markOnce()` for the last tap, and `guard(action)` for
 * a button that has changed by itself.
 */
export function ignoreSecondTaps(app) {
  let last = null;
  let guarded = null;

  function isSecond(event, action) {
    if (action && action === guarded?.action && timeOf(event) - guarded.time < GUARD_MS)
      return true;
    // Browsers round their clocks, so the gap between two quick taps can be negative.
    if (!last || Math.abs(timeOf(event) - last.time) >= DOUBLE_TAP_MS) return false;
    if (last.once && action === last.action) return true;
    // A key or a script's click has no `detail`, and no place.
    const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) <= REACH_PX;
    if (!event.detail || !last.detail || !isNear || meaningOf(event.target) === last.meaning)
      return false;
    return meaningOf(document.elementFromPoint(last.x, last.y)) !== last.meaning;
  }

  function allows(event, action = event.target.closest("[data-action]")?.dataset.action) {
    if (isSecond(event, action)) {
      event.preventDefault();
      event.stopPropagation();
      return false;
    }
    const { clientX: x, clientY: y, detail, target } = event;
    if (event.type !== "mousedown")
      last = { x, y, detail, action, meaning: meaningOf(target), time: timeOf(event) };
    return true;
  }

  // "mousedown" is what would focus a field, and bring up the keyboard.
  for (const type of ["mousedown", "click"]) app.addEventListener(type, allows, { capture: true });
  const markOnce = (once = true) => last && Object.assign(last, { once });
  // Typing or a new address between two taps shows that both were meant.
  for (const type of ["input", "hashchange"]) addEventListener(type, () => markOnce(false));
  const guard = (action) => (guarded = { action, time: Date.now() });
  return { allows, markOnce, guard };
}
