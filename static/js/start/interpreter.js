// The `interpreter` of pyscript.toml: starts Pyodide on the files that download.js fetches.

import * as patches from "./patches.js";

let python;

export const version = PYODIDE_VERSION;

/** PyScript calls this. `start` has already begun loading Pyodide. */
export const loadPyodide = () => python;

export async function start(files) {
  const restorers = [patches.reuseDownloads(files), patches.fakeIndexedDB()];
  addEventListener("py:done", () => {
    for (const restore of restorers) restore();
    patches.stopWatchingPage();
  });

  const pyscript = importPyScript(files);
  python = Promise.all([startPyodide(files), pyscript]).then(([pyodide, { stdlib }]) => {
    patches.skipPyScriptSources(pyodide, stdlib);
    return pyodide;
  });
  await python;
}

async function importPyScript(files) {
  await Promise.all(["pyscriptCore", "pyscriptErrors", "pyscriptToml"].map(files.loaded));
  return files.module("pyscript");
}

async function startPyodide(files) {
  const bundles = Promise.all(["runtime", "app"].map(files.loaded));
  const compiled = Promise.all([bundles, files.loaded("seed")]).then(() => files.loaded("wasm"));
  const [pyodide] = await Promise.all([files.module("pyodide"), files.loaded("emscripten")]);

  let restore;
  const failed = new Promise((_, reject) => {
    restore = patches.instantiateCompiled(compiled, reject);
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
      FS.writeFile("/bundles/runtime", new Uint8Array(runtime), { canOwn: true });
      FS.writeFile("/bundles/app", new Uint8Array(app), { canOwn: true });
    },
  });
  const started = await Promise.race([loading, failed]).finally(restore);
  performance.mark("proba:interpreter");
  return started;
}
