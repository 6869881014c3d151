// Carries a live table's messages between Python and the relays. It reads none of them.

import { cipherFrom, nonceOf } from "./cipher.js";
import { LARGEST_BYTES, linkTo } from "./mqtt-link.js";
import { paced } from "./pacing.js";
import { takeTurns } from "./tab-lock.js";

const TICK_MS = 5000;
const UNREACHABLE_MS = 8000;
const FAREWELL_MS = 60_000;
// What a flood brings beyond these is dropped. The heartbeats then ask for what is missing.
const MOST_OPENING = 100;
const MOST_WAITING = 64;
const NONCES_KEPT = 500;

async function openLine({ phone, key }, relays, exchange) {
  const cipher = await cipherFrom(key);
  const topic = cipher.root + phone;
  const closing = new AbortController();
  const { signal } = closing;
  const nonces = new Set();
  let news = { heard: [] };
  let opening = 0;
  let downSince = performance.now();
  let wasUp = false;
  let heardAt = Date.now();
  let sending = Promise.resolve();
  let farewell;

  function status() {
    if (downSince === null) return "connected";
    if (!navigator.onLine || performance.now() - downSince > UNREACHABLE_MS) return "unreachable";
    return wasUp ? "reconnecting" : "connecting";
  }

  const report = paced(signal, () => {
    const told = { ...news, phone, status: status(), leads: turn.isOurs };
    news = { heard: [] };
    for (const { text, retain } of exchange(told)) {
      sending = sending
        .then(async () => {
          const payload = await cipher.seal(topic, text);
          for (const link of links) link.publish(topic, payload, retain);
        })
        .catch(console.error);
    }
  });

  function onChange(link) {
    if (signal.aborted) return sayFarewell(link);
    downSince = links.some(({ isUp }) => isUp) ? null : (downSince ?? performance.now());
    wasUp ||= link.isUp;
    news.is_new_line ||= link.isUp;
    report.soon();
  }

  async function onMessage(from, payload, isRetained) {
    heardAt = Date.now();
    if (signal.aborted || payload.length > LARGEST_BYTES || opening >= MOST_OPENING) return false;
    // Each relay brings its own copy.
    const nonce = nonceOf(payload);
    if (nonces.has(nonce)) return true;
    opening += 1;
    const text = await cipher.open(from, payload).catch(() => null);
    opening -= 1;
    if (text === null) return false;
    if (!nonces.has(nonce) && news.heard.length < MOST_WAITING) {
      if (nonces.add(nonce).size > NONCES_KEPT) nonces.delete(nonces.values().next().value);
      news.heard.push([from.slice(cipher.root.length), text, isRetained]);
      report.soon();
    }
    return true;
  }

  const turn = takeTurns(`proba:live:${phone}`, signal, report.soon);
  const links = relays.map((address) =>
    linkTo(address, `${cipher.root}+`, { onChange, onMessage }),
  );
  const ticking = setInterval(() => {
    news.is_tick = true;
    report.soon();
  }, TICK_MS);

  function restart() {
    for (const link of links) link.restart();
  }
  // After a locked screen the socket may be dead, and would pass for open until its next ping.
  const wake = () => !document.hidden && Date.now() - heardAt > 2 * TICK_MS && restart();
  document.addEventListener("visibilitychange", wake, { signal });
  for (const type of ["online", "offline"]) addEventListener(type, restart, { signal });

  function sayFarewell(link) {
    if (farewell) link.publish(topic, farewell, true, (error) => error || link.end());
  }

  async function close(text) {
    closing.abort();
    clearInterval(ticking);
    await sending;
    farewell = text && (await cipher.seal(topic, text));
    links.forEach(sayFarewell);
    setTimeout(() => links.map((link) => link.end()), farewell ? FAREWELL_MS : 0);
  }

  return { afterTap: report.afterFrame, close };
}

window.proba.openLine = openLine;
