// Runs before each page of the benchmark, and notes what the browser does not time by itself.

const probe = { ready: null, memory: null, answers: [], skipped: 0 };
window.probe = probe;

new MutationObserver(() => {
  probe.ready ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-ready"] });

// Two taps on Roll in quick succession count as one, so every tap moves the clock on.
const { now } = Date;
Date.now = () => now() + probe.skipped;

probe.afterFrame = (then) =>
  requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = then;
    port2.postMessage(null);
  });

// From the finger lifting until the frame with the answer has been drawn.
function timeAnswer({ timeStamp }) {
  probe.skipped += 1000;
  probe.tappedAt = performance.timeOrigin + timeStamp;
  const note = () => probe.answers.push(performance.now() - timeStamp);
  const app = document.getElementById("app");
  app.addEventListener("drawn", () => probe.afterFrame(note), { once: true });
}
addEventListener("click", timeAnswer, { capture: true });

const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (module, imports) => {
  const instance = await instantiate(module, imports);
  probe.memory ??= imports?.env?.memory ?? instance.exports?.memory;
  return instance;
};
