// Loads relay.js once Python names a live table, and not before. The build fills in RELAY_SCRIPT.

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 30_000;

/** A tag, since a browser does not try a failed import() again. */
function load(onFailure) {
  let waitMs = FIRST_RETRY_MS;
  return new Promise(function attempt(resolve) {
    const tag = Object.assign(document.createElement("script"), { src: RELAY_SCRIPT });
    tag.addEventListener("load", () => resolve(window.proba.openLine));
    tag.addEventListener("error", () => {
      tag.remove();
      onFailure();
      setTimeout(attempt, waitMs, resolve);
      waitMs = Math.min(2 * waitMs, LONGEST_RETRY_MS);
    });
    document.head.append(tag);
  });
}

/** Returns the function that takes the LiveConnection of ui/events.py from each reply. */
export function followLiveTable(exchange) {
  const NONE = { phone: "", epoch: 0 };
  let { phone, epoch } = NONE;
  let loading;
  let line;
  const onFailure = () =>
    phone && exchange({ phone, epoch, status: "unreachable", cause: "script" });

  return (wanted = NONE) => {
    if (wanted.phone !== phone || wanted.epoch !== epoch) {
      line?.then((old) => old.close(wanted.farewell));
      ({ phone, epoch } = wanted);
      loading ??= load(onFailure);
      line = phone ? loading.then((open) => open(wanted, RELAYS, exchange)) : null;
    }
    return line;
  };
}
