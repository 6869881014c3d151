// Says why Próba cannot go on, and offers a retry.

import { button, element, say } from "./built-in.js";

const PATIENCE_SECONDS = 15;

/** The player reads the words for `reason`. The `cause` is for a developer, and is not shown. */
export function showFailure(app, reason, cause = "") {
  hideFailure(app);
  const retry = button("boot.retry", () => location.reload());
  app.hidden = true;
  app.after(
    element(
      "main",
      { id: "failure", class: "empty", "data-cause": cause },
      document.getElementById("emblem").content.cloneNode(true),
      element("p", { role: "alert" }, say(reason)),
      retry,
    ),
  );
}

export function hideFailure(app) {
  document.getElementById("failure")?.remove();
  app.hidden = false;
}

/** Calls `onStall(downloading)` once nothing has moved for a while. */
export function watchForStall(onStall) {
  let idle = 0;
  let downloading = true;
  // Ticks, not the clock: time spent computing, or asleep in a pocket, is not a stall.
  const ticker = setInterval(() => ++idle === PATIENCE_SECONDS && onStall(downloading), 1000);
  return {
    moved(stillDownloading) {
      idle = 0;
      downloading = stillDownloading;
    },
    stop: () => clearInterval(ticker),
  };
}
