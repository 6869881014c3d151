// Takes chance and haste out of a page. The tests run it before the page's own scripts.

// Every tab and visit of a phone sees the same cookies, and the app never looks at them.
function addToCookie(name, amount) {
  const kept = document.cookie.match(`(?:^| )${name}=(\\d+)`)?.[1] ?? 0;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is asynchronous
  document.cookie = `${name}=${Number(kept) + amount}; path=/`;
  return Number(kept) + amount;
}

/** Bytes that follow from `name` alone: FNV-1a into Mulberry32. */
function bytesFrom(name) {
  let state = 0x811c9dc5;
  for (const letter of name) state = Math.imul(state ^ letter.charCodeAt(0), 0x01000193);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return (mixed ^ (mixed >>> 14)) & 255;
  };
}

/** Python's dice and ids come from here. Each start has streams of its own, so no id recurs. */
function seedRandomValues(phone) {
  // One for each size, so that the dice do not depend on how many ids were drawn.
  const streams = {};
  let start;
  crypto.getRandomValues = (view) => {
    start ??= addToCookie(`starts-${phone}`, 1);
    streams[view.byteLength] ??= bytesFrom(`${phone} ${start} ${view.byteLength}`);
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    bytes.set(bytes.map(streams[view.byteLength]));
    return view;
  };
}

/** Moves `Date.now` on before each tap, so that none is the second half of a double tap. */
function paceTaps() {
  const PAUSE_MS = 1000;
  const { now } = Date;
  let ahead = addToCookie("ahead", 0);
  // While this is set, the clock stands at `time` and each tap moves it by `gap`.
  let held = null;
  Date.now = () => held?.time ?? now() + ahead;

  function pause() {
    ahead = addToCookie("ahead", held?.gap ?? PAUSE_MS);
    if (held) held.time += held.gap;
  }

  // A script's clicks get no pause, since the app's own have to work without one.
  function onInput(event) {
    const isTap = event.type === "pointerdown" || ["Enter", " "].includes(event.key);
    if (isTap && event.isTrusted) pause();
    // The app allows for how long an event has waited, which depends on the machine.
    if (held) Object.defineProperty(event, "timeStamp", { get: () => performance.now() });
  }

  for (const type of ["pointerdown", "mousedown", "click", "keydown", "submit"])
    addEventListener(type, onInput, { capture: true });

  window.pace = {
    pause,
    hold(gap) {
      pause();
      held = { time: Date.now(), gap };
    },
    release() {
      held = null;
    },
  };
}

// biome-ignore lint/correctness/noUnusedVariables: steady.py adds the call
function steady(phone) {
  if (!location.host) return;
  if (phone) seedRandomValues(phone);
  paceTaps();
}
