// Every change that the page makes to the insides of Pyodide and PyScript. The build's are in
// tools/patches.py. docs/start-up.md says how the gains were measured, and which tests guard them.

// Pyodide and PyScript fetch these files themselves. Give them the downloads already under way.
// Gain: 3.57 MB on a first visit, if the browser's HTTP cache does not keep the files.
export function reuseDownloads(files) {
  const { fetch } = window;
  return override(window, "fetch", async (resource, options) => {
    const { href } = new URL(resource, location.href);
    const name = ["wasm", "seed", "config", "main"].find((name) => files.address(name) === href);
    if (!name) return fetch(resource, options);
    // The WebAssembly needs no body: `instantiateCompiled` ignores the response.
    return new Response(name === "wasm" ? null : await files.loaded(name));
  });
}

// Give Pyodide the WebAssembly that `compiled` resolves to, and report a failure to instantiate it.
// Prevents a hang: Pyodide only logs such a failure, and then waits for ever.
export function instantiateCompiled(compiled, onError) {
  return override(WebAssembly, "instantiateStreaming", async (_response, imports) => {
    const module = await compiled;
    performance.mark("proba:loaded");
    const instantiating = WebAssembly.instantiate(module, imports);
    instantiating.catch(onError);
    return { module, instance: await instantiating };
  });
}

// PyScript looks in IndexedDB for cached packages, and Próba has none. Give it an empty database.
// Prevents a hang: PyScript never starts if IndexedDB is blocked or does not answer.
export function fakeIndexedDB() {
  const answer = (result) => {
    const request = { result };
    queueMicrotask(() => request.onsuccess({ target: request }));
    return request;
  };
  const store = { getAllKeys: () => answer([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  return override(window, "indexedDB", { open: () => answer(database) });
}

// PyScript runs `sources` to write its Python modules to files. The bundle has them as bytecode.
// Gain: 4% of a start, and 23 kB for pathlib, which that code imports.
export function skipPyScriptSources(pyodide, sources) {
  const opening = sources.slice(0, 40);
  const { runPython } = pyodide;
  pyodide.runPython = (code, options) =>
    code.startsWith(opening) ? undefined : runPython(code, options);
}

// PyScript runs any `<script type="py">` that is added to the page. There is none after main.py.
// Prevents injected HTML from running as Python, which the Content Security Policy does not stop.
export function stopWatchingPage() {
  // Its observer is private, but PyScript calls `observe` on it for each new shadow root.
  const restore = override(MutationObserver.prototype, "observe", function () {
    this.disconnect();
  });
  document.createElement("div").attachShadow({ mode: "open" });
  restore();
}

// Replaces a property, and returns the function that puts it back.
function override(owner, name, value) {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Reflect.defineProperty(owner, name, { value, configurable: true, writable: true });
  return () => (original ? Reflect.defineProperty(owner, name, original) : delete owner[name]);
}
