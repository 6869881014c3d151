// Keeps the browser's history in step with the screen, so that each press of Back does something.
//
// Each step (an entry of that history) keeps this as its state, which outlasts a reload:
//   depth     its position, which tells Back from Forward
//   previous  the address of the step before it, if the app made this one
//   panel     it stands for an open panel, and has the address of the step before it
//   hasNext   the app has gone on from it
//   rescue    see rescue.js; a step gives it up when the app goes on from it

import { keepPlace, restorePlace } from "./scroll-places.js";

// A browser drops its oldest steps, and says nothing when asked to go to one of them.
const GIVE_UP_MS = 1000;

const address = () => location.hash || "#/roll";

/** `visit(returning)` draws the screen at the address. */
export function followHistory(app, { visit, hasPanel, closePanel, rescue }) {
  let step = { depth: 0, ...history.state };
  let shown = null;
  // Going to another step takes a moment, and would undo whatever was done to the history meanwhile.
  let moving = null;
  const queued = [];

  function mark(changes, hash) {
    step = { ...step, rescue: rescue.copy(), ...changes };
    history.replaceState(step, "", hash);
  }

  function push(hash, panel = false) {
    mark({ hasNext: true, rescue: undefined });
    // How many steps back the screen that the player came from is.
    const cameFrom = panel ? step.cameFrom && step.cameFrom + 1 : 1;
    step = { depth: step.depth + 1, previous: shown, panel, cameFrom, rescue: rescue.copy() };
    history.pushState(step, "", hash);
  }

  function show(returning) {
    if (shown) keepPlace(app, shown);
    visit(returning);
    shown = address(); // only now, since Python takes a link out of the address
    if (returning) restorePlace(app, shown);
  }

  /** Pass over a step that shows the same as the one before it, and give an open panel a step. */
  function settle(forward = false) {
    if (moving || step.depth !== history.state?.depth) return;
    const isOpen = hasPanel();
    if (step.previous === shown && !(step.panel && isOpen)) {
      moving = setTimeout(giveUp, GIVE_UP_MS);
      history.go(forward && step.hasNext ? 1 : -1);
    } else if (isOpen && !step.panel) push(location.href, true);
  }

  function stopMoving() {
    clearTimeout(moving);
    moving = null;
    for (const move of queued.splice(0)) move();
  }

  function giveUp() {
    mark({ previous: null });
    stopMoving();
  }

  function arrive() {
    const left = step;
    const isElsewhere = address() !== shown;
    // A step with no state comes from outside: a link, or the address bar.
    step = history.state ?? (isElsewhere ? { depth: left.depth + 1 } : left);
    const isKnown = Boolean(history.state);
    if (!isKnown || step.rescue || rescue.copy()) mark({});
    const by = step.depth - left.depth;
    if (isElsewhere) show(isKnown && by !== 0);
    else if (by === 0) return;
    else if (by < 0 && left.panel && !moving) closePanel();
    stopMoving();
    settle(by > 0);
  }

  /** Go to `hash`. With `replace`, Back will not return to the screen that is left. */
  function go(hash, { replace = false, returning = false, onArrival }) {
    function move() {
      if (replace || hash === shown) mark({}, hash);
      else push(hash);
      show(returning);
      onArrival?.();
    }
    if (moving) queued.push(move);
    else move();
  }

  /** The header's arrow. It leads to `otherwise` if the player came from outside, as by a link. */
  function back(otherwise) {
    const orElse = () => go(otherwise, { replace: true, returning: true });
    if (moving) queued.push(() => back(otherwise));
    else if (!step.cameFrom) orElse();
    else {
      moving = setTimeout(() => {
        giveUp();
        orElse();
      }, GIVE_UP_MS);
      history.go(-step.cameFrom);
    }
  }

  function start() {
    // Not at once: an event may draw more than once, and only its last screen counts.
    app.addEventListener("drawn", () => queueMicrotask(settle));
    if (history.state?.depth === undefined) mark({});
    show(false);
    // "hashchange" is for waiting.js, which sets the address by itself.
    for (const type of ["popstate", "hashchange"]) addEventListener(type, arrive);
  }

  return { start, go, back };
}
