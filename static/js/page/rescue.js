// Keeps a copy of the stored data in the tab's history, which outlasts an erasure of the storage.
// Python says which keys go into it, and decides when it is to be offered back.

// iOS takes about 2 MB, and WebKit may count two bytes for a character.
const MOST_CHARACTERS = 900_000;
const REST_MS = 1500;

export function keepRescueCopy(app, send) {
  // { origins, heads, texts }, where `heads` are the keys that tell whether it is out of date.
  let copy = history.state?.rescue;
  let restTimer;

  function replace(next) {
    try {
      if (next !== copy) history.replaceState({ ...history.state, rescue: next }, "");
      copy = next;
    } catch {
      // WebKit throws after 100 changes in about 10 seconds. The next pause tries again.
    }
  }

  function make({ origins, heads, keys }) {
    const texts = {};
    let room = MOST_CHARACTERS;
    for (const key of keys) {
      const text = localStorage.getItem(key) ?? "";
      if (text.length > room && !heads.includes(key)) break;
      // An empty text stands for a head that has no room.
      if (text) texts[key] = text.length > room ? "" : text;
      room -= texts[key]?.length ?? 0;
    }
    return origins.length ? { origins, heads, texts } : undefined;
  }

  function isCurrent() {
    try {
      if (!copy) return !Object.keys(localStorage).some((key) => /^proba:(.*:)?head$/.test(key));
      return copy.heads.every((key) => localStorage.getItem(key) === (copy.texts[key] ?? null));
    } catch {
      return true; // blocked, so there is nothing to compare it with
    }
  }

  function check() {
    clearTimeout(restTimer);
    if (!isCurrent())
      send({ action: "navigation.check_copy", args: { origins: copy?.origins ?? [] } });
  }

  app.addEventListener("drawn", () => {
    clearTimeout(restTimer);
    restTimer = setTimeout(check, REST_MS);
  });
  addEventListener("pagehide", check);
  document.addEventListener("visibilitychange", () => document.hidden && check());
  if (copy) setTimeout(check);

  return {
    copy: () => copy,
    carryOut({ make: wanted, forget, send: action }) {
      if (wanted) replace(make(wanted));
      if (forget) {
        replace(undefined);
        setTimeout(check);
      }
      if (action) send({ action, value: JSON.stringify(copy.texts) });
    },
  };
}
