// Taking an offer moves the form, so the second half of a double tap would hit another control.

const REACH_PX = 24;

/** Returns the function that makes the place of a tap deaf for so many milliseconds. */
export function ignoreSecondTaps(app, timeOf) {
  let deaf = null;

  function ignore(event) {
    // A click from the keyboard has no `detail`, and no place.
    if (!deaf || !event.detail) return;
    // The clock is rounded, so a tap that follows at once can seem the earlier.
    const apart = Math.abs(timeOf(event) - deaf.from);
    const distance = Math.hypot(event.clientX - deaf.x, event.clientY - deaf.y);
    if (apart < deaf.milliseconds && distance <= REACH_PX) {
      event.preventDefault();
      event.stopPropagation();
    } else deaf = null;
  }

  // "mousedown" is what would focus a field, and bring up the keyboard.
  for (const type of ["mousedown", "click"]) app.addEventListener(type, ignore, { capture: true });
  return (tap, milliseconds) => {
    deaf = { x: tap.clientX, y: tap.clientY, from: timeOf(tap), milliseconds };
  };
}
