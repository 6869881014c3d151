// The connection to one relay. It is up only while the phone hears its own messages come back.

import mqtt from "mqtt";

// A snapshot's limit in live/wire.py, with room for its signature, nonce, topic and headers.
export const LARGEST_BYTES = 33_000;
const KEPT_FOR_S = 24 * 60 * 60;

// In seconds. A round trip may take 10, and TCP, TLS, WebSocket and MQTT need five to connect.
const CONNECT_S = 70;
const PROBE_S = 12; // longer than between two heartbeats, which also come back
const SILENT_S = 26;
const STEADY_S = 30; // only a link that has lasted this long starts its backing off anew
const LONGEST_WAIT_S = 30;

// Merely receiving a flood would slow the page. Past this load in a second, the link stops
// listening for a while; the retained snapshots then say what it has missed.
const MOST_LOAD = 200;
const GARBAGE_LOAD = 5;
const DEAF_S = 3;

// Timeouts and retries are this file's, as MQTT.js would time them by the page's timers.
const OPTIONS = {
  protocolVersion: 5,
  keepalive: 300,
  connectTimeout: 600_000,
  reconnectPeriod: 0,
  resubscribe: false,
  // Python sends its latest snapshot on each connect, so nothing older need wait.
  queueQoSZero: false,
  timerVariant: "native",
  properties: { maximumPacketSize: LARGEST_BYTES },
};
const FIRST_REFUSAL_CODE = 0x80;
const NO_RETAINED = { rh: 2 };

/**
 * `own` is the topic that this phone publishes to, and `filters` are what it listens to.
 * `onMessage` resolves to whether the message was genuine. Call `second` once a second.
 */
export function linkTo(address, { own, filters }, { onChange, onMessage }) {
  const link = { isUp: false, cause: "", publish, second, wake, restart, end };
  let attempt = null;
  let failures = 0;
  let failuresAtOnce = 0; // in a row, between subscribing and hearing itself
  let waitS = 0;

  function start() {
    const client = mqtt.connect(address, structuredClone(OPTIONS));
    const probe = `${own}/${crypto.randomUUID()}`;
    const current = { client, probe, quietS: 0, upS: 0, deafS: 0, load: 0, opening: [] };
    attempt = Object.assign(current, { heardAt: Date.now() });
    const on = (type, handle) =>
      client.on(type, (...given) => attempt === current && handle(...given));
    on("connect", onConnect);
    on("message", receive);
    on("close", () => drop("lost"));
    on("error", ({ code }) => drop(code >= FIRST_REFUSAL_CODE ? "refused" : "lost"));
  }

  function onConnect() {
    // Mosquitto lets a packet of a few bytes more through, and MQTT.js would hang up on it.
    delete attempt.client.options.properties.maximumPacketSize;
    attempt.hasConnected = true;
    noteLife();
    subscribe([attempt.probe]);
    // If something retained breaks each attempt, the heartbeats can bring the snapshots instead.
    subscribe(filters, failuresAtOnce > 1 ? NO_RETAINED : {});
    sendProbe();
  }

  function subscribe(topics, options = {}) {
    const current = attempt;
    current.client.subscribe(topics, options, (error) => {
      if (attempt === current && error?.packet) drop("refused");
    });
  }

  const sendProbe = () => attempt.client.publish(attempt.probe, "?");
  const noteLife = () => Object.assign(attempt, { quietS: 0, heardAt: Date.now() });

  async function receive(topic, payload, { retain }) {
    const current = attempt;
    if (topic === current.probe) return onEcho(current);
    if (topic === own && !retain) noteLife();
    if (current.deafS) return;
    const opened = onMessage(topic, payload, retain);
    if (retain && !link.isUp) current.opening.push(opened);
    const isGenuine = await opened;
    if (!retain && attempt === current) bear(isGenuine ? 1 : GARBAGE_LOAD);
  }

  async function onEcho(current) {
    noteLife();
    // A new secret may be among the retained messages, and nothing must go out under the old one.
    await Promise.all(current.opening.splice(0));
    if (attempt !== current || link.isUp) return;
    failuresAtOnce = 0;
    set(true, "");
  }

  function bear(load) {
    attempt.load += load;
    if (attempt.load <= MOST_LOAD || attempt.deafS) return;
    attempt.deafS = DEAF_S;
    attempt.client.unsubscribe(filters, () => {});
  }

  function second() {
    if (!attempt) return void (--waitS === 0 && start());
    attempt.load = 0;
    attempt.quietS += 1;
    if (link.isUp && ++attempt.upS === STEADY_S) failures = 0;
    if (attempt.deafS && --attempt.deafS === 0) subscribe(filters);
    if (!attempt.hasConnected) return void (attempt.quietS >= CONNECT_S && drop("lost"));
    if (attempt.quietS >= SILENT_S) drop(link.isUp ? "lost" : "silent");
    else if (attempt.quietS % PROBE_S === 0) sendProbe();
  }

  function drop(cause) {
    const hasHadRetained = cause === "lost" || attempt.opening.length > 0;
    if (attempt.hasConnected && !link.isUp && hasHadRetained) failuresAtOnce += 1;
    end();
    const longest = Math.min(2 ** ++failures, LONGEST_WAIT_S);
    waitS = Math.round((longest * (1 + Math.random())) / 2);
    set(false, cause);
  }

  function set(isUp, cause) {
    Object.assign(link, { isUp, cause });
    onChange(link);
  }

  function end() {
    const old = attempt;
    attempt = null;
    waitS = 0;
    old?.client.end(true);
  }

  function restart() {
    end();
    start();
    set(false, link.cause);
  }

  /** After a locked screen the socket may be dead, and would pass for open for a while. */
  function wake() {
    const isStale =
      attempt && Date.now() - attempt.heardAt > 1000 * (link.isUp ? SILENT_S : PROBE_S);
    if (!attempt || isStale) restart();
  }

  /** With `onStored`, the relay is asked to confirm it. */
  function publish(topic, payload, retain, onStored) {
    const options = {
      retain,
      qos: onStored ? 1 : 0,
      properties: { messageExpiryInterval: KEPT_FOR_S },
    };
    if (link.isUp) attempt?.client.publish(topic, payload, options, onStored);
  }

  start();
  return link;
}
