// Registers the service worker, and says when the offline copy or an update is ready.

import { build, button, element, say } from "./built-in.js";

const NOTICE_MS = 6000;

const root = document.documentElement;

// Plain http has no service workers, and with storage blocked even asking for them may throw.
function serviceWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

/** Checks the cache itself, since another site on this origin may have emptied it. */
export async function allCached(urls) {
  if (!serviceWorkers()?.controller) return false;
  try {
    const copies = await Promise.all(urls.map((url) => caches.match(url, { ignoreVary: true })));
    return copies.every(Boolean);
  } catch {
    return false; // blocked: the files are counted as if they came over the network
  }
}

export async function workOffline() {
  const workers = serviceWorkers();
  if (!workers) return;
  const hadCopy = Boolean(workers.controller || (await registration())?.active);
  // Live regions are read out only if they were in the page before their text.
  const notices = element("div", { id: "notices", role: "status" });
  document.body.append(notices);

  workers.addEventListener("message", ({ data }) => {
    const known = "offline" in root.dataset;
    root.toggleAttribute("data-offline", data.complete);
    if (!data.complete) return;
    if (data.build !== build) offerUpdate(notices);
    else if (!hadCopy && !known) announceCopy(notices);
  });
  const askWorker = () => workers.controller?.postMessage(build);
  workers.addEventListener("controllerchange", askWorker);
  askWorker();

  // An installed app may stay open for weeks, and a download that was cut deserves another try.
  document.addEventListener("visibilitychange", () => document.hidden || install(workers));
  addEventListener("online", () => install(workers));
  install(workers);
}

/** Look for a newer build. It downloads in the background, and the next start uses it. */
export async function fetchUpdate() {
  if (navigator.onLine) await (await registration())?.update().catch(() => {});
}

async function install(workers) {
  if ((await registration())?.active) await fetchUpdate();
  // A failure is not shown, since Próba still works online.
  else if (navigator.onLine) await workers.register("./service-worker.js").catch(() => {});
}

/** This site's registration. One for a parent path of the same origin does not count. */
async function registration() {
  const found = await serviceWorkers()
    ?.getRegistration()
    .catch(() => undefined);
  return found?.scope === new URL(".", location.href).href ? found : undefined;
}

function announceCopy(notices) {
  const notice = element("p", { id: "offline-ready" }, say("offline.ready"));
  notices.append(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

function offerUpdate(notices) {
  const notice = element(
    "div",
    { id: "update" },
    element("p", {}, say("update.ready")),
    button("update.apply", () => location.reload()),
    button("update.later", () => notice.remove()),
  );
  notices.replaceChildren(notice);
}
