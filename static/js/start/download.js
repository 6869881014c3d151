// Fetches all that Python needs side by side, and counts the bytes as they come.

import { element, files } from "./built-in.js";
import { isInCopy } from "./offline.js";

const isClassic = (file) => file.url.endsWith(".classic.js");
const addressOf = (file) => new URL(file.url, location.href).href;

// A connection may drop for a moment, and WebKit cancels the answers of a worker that it stops.
const twice = (attempt) => attempt().catch(attempt);

/**
 * All but the largest file wait for `after`. `onProgress` gets the share that has come, 0 to 1.
 * A file that fails goes to `onFailure(reason, cause)`, and never arrives.
 */
export function download({ after, onProgress, onFailure }) {
  // The offline copy answers at once: there is nothing to count.
  const fromCopy = isInCopy(Object.values(files).map(({ url }) => url));
  fromCopy.then((all) => all && onProgress(1));
  const total = Object.values(files).reduce((sum, file) => sum + file.weight, 0);
  const arrived = new Map();

  function advance(file, share) {
    arrived.set(file, share * file.weight);
    onProgress([...arrived.values()].reduce((sum, weight) => sum + weight) / total);
  }

  // A stream yields unzipped bytes, so each file's share is weighed by its size on the wire.
  async function count(file, response) {
    const reader = response.body.getReader();
    let bytes = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      bytes += chunk.value.length;
      advance(file, Math.min(bytes / file.size, 0.999));
    }
    advance(file, 1);
  }

  function fetchWhole(file, read) {
    return twice(async () => {
      const response = await fetch(file.url);
      if (!response.ok) throw new Error(`${file.url} answered ${response.status}`);
      const counted = (await fromCopy) || count(file, response.clone());
      const [content] = await Promise.all([read(response), counted]);
      return content;
    });
  }

  // Passed on, the error would set off others in Pyodide and PyScript, which hide the cause.
  function giveUp(cause) {
    onFailure(isRefusal(cause) ? "boot.failed" : "boot.download_failed", cause);
    return new Promise(() => {});
  }

  function addTag(file, tag) {
    tag.addEventListener("error", () => giveUp(`${file.url} did not load`));
    document.head.append(tag);
    return new Promise((resolve) => tag.addEventListener("load", resolve));
  }

  // Loading a script shows no progress, so it is first read into the browser's cache.
  async function loadScript(file) {
    if (!(await fromCopy)) await fetchWhole(file, bytesOf);
    if (isClassic(file)) await addTag(file, element("script", { src: file.url }));
    // Not awaited, since Safari 16 ignores it.
    else addTag(file, element("link", { rel: "modulepreload", href: file.url }));
  }

  // An import fails alike when the file is lost and when its code throws. A tag tells them apart.
  function importModule(file) {
    const attempt = () => import(addressOf(file));
    return attempt().catch(() =>
      addTag(file, element("script", { type: "module", src: file.url })).then(attempt),
    );
  }

  const load = (file) => (/\.m?js$/.test(file.url) ? loadScript(file) : fetchWhole(file, bytesOf));
  const started = {};
  for (const [name, file] of Object.entries(files)) {
    const arrival = name === "wasm" ? fetchWhole(file, compile) : after.then(() => load(file));
    started[name] = arrival.catch(giveUp);
  }

  return {
    address: (name) => addressOf(files[name]),
    /** A file's bytes, or for "wasm" its compiled module. */
    arrival: (name) => started[name],
    module: (name) => started[name].then(() => importModule(files[name])),
  };
}

const bytesOf = (response) => response.arrayBuffer();

// The file came, and the browser will not run it: the connection is not to blame.
const isRefusal = (error) =>
  error instanceof WebAssembly.CompileError || error instanceof RangeError;

async function compile(response) {
  // Streaming lets the browser keep the machine code, but not every server sends the type for it.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await bytesOf(response));
}
