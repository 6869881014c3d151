// Says why Próba cannot go on, and offers a retry.

import { button, element, say } from "./built-in.js";

const STALL_SECONDS = 15;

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

/** Calls `onStall(downloading)` after STALL_SECONDS without progress. */
export function watchForStall(onStall) {
  let idle = 0;
  let downloading = true;
  // Counts ticks, since the clock also runs while the page is busy or the phone is asleep.
  const ticker = setInterval(() => ++idle === STALL_SECONDS && onStall(downloading), 1000);
  return {
    progressed(stillDownloading) {
      idle = 0;
      downloading = stillDownloading;
    },
    stop: () => clearInterval(ticker),
  };
}
