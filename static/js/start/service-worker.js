// Keeps the offline copy. The build fills in BUILD, and FILES: each address with its hash.
//
// A file's name changes with its content, so builds can share one cache: index.html decides which
// one runs. It is stored last, so an interrupted update leaves the old build working.

const PAGE = registration.scope;
// Other sites share the origin, and one of them may be another Próba.
const CACHE = `proba:${new URL(PAGE).pathname}`;
const hashes = new Map(Object.entries(FILES).map(([url, hash]) => [new URL(url, PAGE).href, hash]));

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(report(event.source, event.data)));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

async function answer(request) {
  const copy = await caches
    .match(cacheKey(request.url), { cacheName: CACHE, ignoreVary: true })
    .catch(() => undefined);
  return copy ?? fetch(request);
}

function cacheKey(url) {
  const [path] = url.split(/[?#]/);
  if ([PAGE, `${PAGE}index.html`].includes(path)) return PAGE;
  // A file with a fixed path, such as licences.txt, has its hash in a query.
  return [...hashes.keys()].find((stored) => stored.startsWith(`${path}?`)) ?? url;
}

async function install() {
  await completeCopy();
  // Safe at once: an open page has all its code in memory, and asks only for files of its own.
  await skipWaiting();
}

async function completeCopy() {
  const cache = await caches.open(CACHE);
  const present = new Set((await cache.keys()).map(({ url }) => url));
  const missing = [...hashes].filter(([url]) => !present.has(url));
  await Promise.all(missing.map(([url, integrity]) => cache.add(new Request(url, { integrity }))));

  if (await isOurPage(await cache.match(PAGE, { ignoreVary: true }))) return;
  const page = await fetch(PAGE, { cache: "no-cache" });
  if (!(await isOurPage(page.clone()))) throw new Error("The server has another build's page");
  await cache.put(PAGE, page);
}

async function isOurPage(response) {
  return Boolean(response?.ok) && (await response.text()).includes(BUILD);
}

/** After a page starts: refetch evicted files, delete old builds, and send the page the status. */
async function report(page, pageBuild) {
  const complete = await completeCopy().then(
    () => true,
    () => false,
  );
  if (complete && pageBuild === BUILD) await dropOtherBuilds();
  page.postMessage({ build: BUILD, complete });
}

async function dropOtherBuilds() {
  const cache = await caches.open(CACHE);
  const others = (await cache.keys()).filter(({ url }) => url !== PAGE && !hashes.has(url));
  // If a newer worker is installing, the other files may belong to it.
  const isLatest = !registration.installing && !registration.waiting;
  if (isLatest) await Promise.all(others.map((request) => cache.delete(request)));
}
