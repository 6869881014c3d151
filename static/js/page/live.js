// Loads relay.js once Python names a live table, and not before. The build fills in RELAY_SCRIPT.

const RETRY_MS = 5000;

/** A tag, since a browser does not try a failed import() again. */
function load(onFailure) {
  return new Promise(function attempt(resolve) {
    const tag = Object.assign(document.createElement("script"), { src: RELAY_SCRIPT });
    tag.addEventListener("load", () => resolve(window.proba.openLine));
    tag.addEventListener("error", () => {
      tag.remove();
      onFailure();
      setTimeout(attempt, RETRY_MS, resolve);
    });
    document.head.append(tag);
  });
}

/** Returns the function that takes the Line of ui/events.py from each reply. */
export function followLiveTable(exchange) {
  let loading;
  let phone = "";
  let line;

  return (wanted = { phone: "" }) => {
    if (wanted.phone !== phone) {
      line?.then((old) => old.close(wanted.farewell));
      ({ phone } = wanted);
      loading ??= load(() => phone && exchange({ phone, status: "unreachable" }));
      line = phone ? loading.then((open) => open(wanted, RELAYS, exchange)) : null;
    }
    return line;
  };
}
