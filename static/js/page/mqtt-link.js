// The connection to one relay.

import mqtt from "mqtt";

// A snapshot's limit in live/wire.py, with room for its nonce, topic and headers.
export const LARGEST_BYTES = 33_000;
const KEPT_FOR_S = 24 * 60 * 60;

// Merely receiving a flood would slow the page. Past this load in a second, the link stops
// listening for a while; the retained snapshots then say what it has missed.
const MOST_LOAD = 200;
const GARBAGE_LOAD = 5;
const DEAF_MS = 3000;

const OPTIONS = {
  protocolVersion: 5,
  keepalive: 6,
  connectTimeout: 8000,
  reconnectPeriod: 3000,
  reconnectOnConnackError: true,
  resubscribe: false,
  // Python sends its latest snapshot on each connect, so nothing older need wait.
  queueQoSZero: false,
  // The default would start a worker from a blob, which the page's policy refuses.
  timerVariant: "native",
  properties: { maximumPacketSize: LARGEST_BYTES },
};

/** `onMessage` resolves to whether the message was sealed with the table's key. */
export function linkTo(address, filter, { onChange, onMessage }) {
  let client;
  let second = { began: 0, load: 0 };
  let isDeaf = false;
  const link = { isUp: false, publish, restart, end: () => client.end(true) };

  function set(isUp) {
    link.isUp = isUp;
    onChange(link);
  }

  function start() {
    const own = mqtt.connect(address, structuredClone(OPTIONS));
    client = own;
    own.on("connect", () => own.subscribe(filter, (error) => own === client && set(!error)));
    own.on("close", () => own === client && set(false));
    own.on("error", () => {}); // "close" follows
    own.on("message", async (topic, payload, { retain }) => {
      if (isDeaf) return;
      const isGenuine = await onMessage(topic, payload, retain);
      if (!retain) bear(isGenuine ? 1 : GARBAGE_LOAD);
    });
  }

  function bear(load) {
    const now = performance.now();
    if (now - second.began > 1000) second = { began: now, load: 0 };
    second.load += load;
    if (second.load <= MOST_LOAD || isDeaf || !link.isUp) return;
    isDeaf = true;
    client.unsubscribe(filter, () => {});
    setTimeout(() => {
      isDeaf = false;
      if (client.connected) client.subscribe(filter, () => {});
    }, DEAF_MS);
  }

  function restart() {
    link.end();
    start();
    set(false);
  }

  /** With `onStored`, the relay is asked to confirm it. */
  function publish(topic, payload, retain, onStored) {
    const properties = { messageExpiryInterval: KEPT_FOR_S };
    if (link.isUp)
      client.publish(topic, payload, { retain, qos: onStored ? 1 : 0, properties }, onStored);
  }

  start();
  return link;
}
