// Of a phone's tabs, one publishes: the one that the player last used, since others may be frozen.

export function takeTurns(name, signal, onChange) {
  const turn = { isOurs: false };
  let request;

  function ask(steal) {
    request?.abort();
    const own = new AbortController();
    request = own;
    function hold() {
      if (own.signal.aborted) return;
      turn.isOurs = true;
      onChange();
      return new Promise((release) => own.signal.addEventListener("abort", release));
    }
    function onRefusal(error) {
      if (own.signal.aborted) return;
      // Another tab has taken it, so this one queues. A browser that refuses locks altogether
      // leaves each tab to publish. Asking again at once would spin while WebKit unloads the page.
      turn.isOurs = error.name !== "AbortError";
      setTimeout(() => own.signal.aborted || (turn.isOurs ? onChange() : ask(false)));
    }
    navigator.locks
      .request(name, steal ? { steal } : { signal: own.signal }, hold)
      .catch(onRefusal);
  }

  const take = () => !turn.isOurs && !document.hidden && ask(true);
  for (const type of ["pointerdown", "keydown", "visibilitychange"])
    document.addEventListener(type, take, { signal, capture: true });
  signal.addEventListener("abort", () => request.abort());
  ask(!document.hidden);
  return turn;
}
