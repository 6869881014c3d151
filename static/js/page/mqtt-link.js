// The connection to one relay.

import mqtt from "mqtt";

// A snapshot's limit in live/wire.py, with room for its nonce, topic and headers.
export const LARGEST_BYTES = 33_000;
const KEPT_FOR_S = 24 * 60 * 60;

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

export function linkTo(address, filter, { onChange, onMessage }) {
  let client;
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
    own.on("message", onMessage);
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
