// The page's inline script: shows the roll screen at once, and starts Python behind it.

import { download } from "./download.js";
import { hideFailure, showFailure, watchForStall } from "./failure.js";
import { keepScreens, showFirstScreen } from "./kept-screen.js";
import { fetchUpdate, workOffline } from "./offline.js";
import { startWaiting } from "./waiting.js";

const app = document.getElementById("app");
const isReady = () => "ready" in document.documentElement.dataset;

showFirstScreen(app);
const waiting = startWaiting(app);
performance.mark("proba:screen");

const watch = watchForStall((downloading) => {
  const steps = performance.getEntriesByType("mark");
  fail(downloading ? "boot.stalled" : "boot.failed", `Nothing came after ${steps.at(-1)?.name}`);
});
let failure = null;

function fail(reason, cause) {
  // Later failures follow from the first, unless that was a stall, which may yet end either way.
  if (isReady() || (failure && failure !== "boot.stalled")) return;
  failure = reason;
  waiting.dropTap();
  showFailure(app, reason, cause);
  fetchUpdate();
}

function carryOn() {
  failure = null;
  hideFailure(app);
}

function connect(bridge, handle) {
  performance.mark("proba:imported");
  watch.stop();
  carryOn();
  let faulty = false;
  const onFault = (error) => {
    faulty = true;
    showFailure(app, "fault.page", error);
  };
  const send = waiting.handOver(() => bridge.connect(app, handle, onFault));
  if (!faulty) keepScreens(app);
  // Registered only now, so that a first visit's downloads do not compete.
  setTimeout(workOffline);
  performance.mark("proba:drawn");
  return send;
}

function firstPaint() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 200); // a background tab paints nothing
  });
}

async function start() {
  if (typeof WebAssembly === "undefined") return fail("boot.no_wasm");
  // PyScript catches few of its own failures, and reports "done" even when the script has raised.
  addEventListener("unhandledrejection", ({ reason }) => fail("boot.failed", reason));
  addEventListener("py:done", () => fail("boot.failed", "main.py ended before the first draw"));
  window.proba = {};

  const files = download({
    after: firstPaint(),
    onProgress(share) {
      if (failure === "boot.stalled") carryOn();
      watch.moved(share < 1);
      waiting.showProgress(share);
    },
    onFailure: fail,
  });
  const [interpreter, bridge] = await Promise.all([
    files.module("interpreter"),
    files.module("bridge"),
  ]);
  window.proba.connect = (handle) => connect(bridge, handle);
  await interpreter.start(files);
}

start().catch((error) => {
  console.error(error);
  fail("boot.failed", error);
});
