// The live table's clock. It runs in a worker, since a hidden tab's own timers run once a minute.

const SCRIPT = "setInterval(() => postMessage(0), 1000)";

export function eachSecond(signal, onSecond) {
  const address = URL.createObjectURL(new Blob([SCRIPT], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.addEventListener("message", onSecond, { signal });
  signal.addEventListener("abort", () => {
    worker.terminate();
    URL.revokeObjectURL(address);
  });
}
