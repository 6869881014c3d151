// The `interpreter` of pyscript.toml: Pyodide, fed with files that are already on their way.

let python;

export const version = PYODIDE_VERSION;

/** PyScript calls this, by when Pyodide has had a head start. */
export const loadPyodide = () => python;

export async function start(files) {
  // Stack switching breaks Pyodide under its iOS guard, and Próba never uses it.
  delete WebAssembly.Suspending;
  delete WebAssembly.promising;
  delete WebAssembly.Suspender;

  const restorers = [
    override(window, "fetch", fetchFrom(files, ["wasm", "seed", "config", "main"])),
    override(window, "indexedDB", emptyDatabases()),
  ];
  addEventListener("py:done", async () => {
    for (const restore of restorers) restore();
    stopWatchingPage();
    const gc = (await python).pyimport("gc");
    gc.freeze(); // the modules stay for good, so no collection need look at them
    gc.enable();
  });

  const pyscript = importPyScript(files);
  python = Promise.all([startPyodide(files), pyscript]).then(([pyodide, { stdlib }]) => {
    skipSourcesOfPyScript(pyodide, stdlib);
    return pyodide;
  });
  await python;
}

async function importPyScript(files) {
  await Promise.all(["pyscriptCore", "pyscriptErrors", "pyscriptToml"].map(files.loaded));
  return files.module("pyscript");
}

async function startPyodide(files) {
  const bundles = Promise.all(["runtime", "app"].map((name) => files.loaded(name).then(inflate)));
  const inputs = Promise.all([files.loaded("wasm"), bundles, files.loaded("seed")]);
  const [pyodide] = await Promise.all([files.module("pyodide"), files.loaded("emscripten")]);

  // Pyodide would compile only now, and if that failed it would log a warning and wait for ever.
  let restore;
  const refused = new Promise((_, reject) => {
    restore = override(WebAssembly, "instantiateStreaming", async (_response, imports) => {
      const [module] = await inputs;
      performance.mark("proba:loaded");
      const instantiating = WebAssembly.instantiate(module, imports);
      instantiating.catch(reject);
      return { module, instance: await instantiating };
    });
  });
  const loading = pyodide.loadPyodide({
    indexURL: new URL(".", files.address("wasm")).href,
    stdLibURL: files.address("seed"),
    lockFileContents: LOCK_FILE,
    createPyodideModule: window.pyodideFactory.default,
    stderr: console.error,
    async fsInit(FS) {
      const [runtime, app] = await bundles;
      performance.mark("proba:instantiated");
      // tools/bytecode/loader.py reads them from there.
      FS.mkdir("/bundles");
      FS.writeFile("/bundles/runtime", runtime, { canOwn: true });
      FS.writeFile("/bundles/app", app, { canOwn: true });
    },
  });
  const started = await Promise.race([loading, refused]).finally(restore);
  performance.mark("proba:interpreter");
  return started;
}

async function inflate(bytes) {
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** PyScript first writes out its Python modules as source. The bundle has them as bytecode. */
function skipSourcesOfPyScript(pyodide, sources) {
  const opening = sources.slice(0, 40);
  const { runPython } = pyodide;
  pyodide.runPython = (code, options) =>
    code.startsWith(opening) ? undefined : runPython(code, options);
}

/** A `fetch` that answers for those files with the downloads under way. */
function fetchFrom(files, names) {
  const { fetch } = window;
  return async (resource, options) => {
    const { href } = new URL(resource, location.href);
    const name = names.find((name) => files.address(name) === href);
    if (!name) return fetch(resource, options);
    // Pyodide only hands that one to `instantiateStreaming`, where the module is waiting.
    return new Response(name === "wasm" ? null : await files.loaded(name));
  };
}

/** PyScript waits for IndexedDB, to list packages that Próba never has, and hangs if it is blocked. */
function emptyDatabases() {
  const answer = (result) => {
    const request = { result };
    queueMicrotask(() => request.onsuccess({ target: request }));
    return request;
  };
  const store = { getAllKeys: () => answer([]) };
  return { open: () => answer({ transaction: () => ({ objectStore: () => store }), close() {} }) };
}

/** PyScript searches every change to the page for more Python, and there is none after main.py. */
function stopWatchingPage() {
  // Its observer is private, but shows itself by turning to each new shadow root.
  const restore = override(MutationObserver.prototype, "observe", function () {
    this.disconnect();
  });
  document.createElement("div").attachShadow({ mode: "open" });
  restore();
}

/** Replaces a property, and returns the function that puts it back. */
function override(owner, name, value) {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Reflect.defineProperty(owner, name, { value, configurable: true, writable: true });
  return () => (original ? Reflect.defineProperty(owner, name, original) : delete owner[name]);
}
