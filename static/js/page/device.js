// What this device can do, and doing it when Python asks.

import { charactersStored } from "./storage-size.js";

// The same size as the two-pane layout in layout.css.
export const wide = matchMedia("(min-width: 46rem) and (min-height: 30.01rem)");
const tall = matchMedia("(min-height: 37.5rem)");

const asFile = ({ name, type, text }) => new File([text], name, { type });
const notice = (key, fine = false) => ({ action: "navigation.notify", args: { key, fine } });

const abilities = {
  share: navigator.share,
  share_files: navigator.canShare?.({ files: [asFile({ name: "a.txt", type: "text/plain" })] }),
  vibrate: navigator.vibrate,
  keep_awake: navigator.wakeLock,
};
const isWebKit = /iPhone|iPad/.test(navigator.userAgent) || /^Apple/.test(navigator.vendor);
const fixed = {
  keeps_unchanged: true,
  page: location.origin + location.pathname,
  can: Object.keys(abilities).filter((name) => abilities[name]),
  evicts: isWebKit && !navigator.standalone,
  decimal_comma: (0.5).toLocaleString().includes(","),
};
let used = 0;
let askedToPersist = false;
let wakeLock = null;

export function describeDevice() {
  return { ...fixed, wide: wide.matches, tall: tall.matches, languages: navigator.languages, used };
}

export function measureStorage() {
  try {
    used = charactersStored();
  } catch {
    // Python finds blocked storage by itself, and says so.
  }
}

export function readFile(input, send) {
  const [file] = input.files;
  const event = { action: input.dataset.edit, size: file?.size };
  // So that choosing the same file again is a change too.
  const reset = () => (input.value = "");
  if (!file) return;
  if (file.size > Number(input.dataset.limit)) {
    reset();
    return send(event);
  }
  const reader = new FileReader();
  reader.onload = () => send({ ...event, value: reader.result.split(";base64,")[1] ?? "" });
  reader.onerror = () => send(notice("import.unreadable"));
  reader.onloadend = reset;
  reader.readAsDataURL(file);
}

function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(asFile(file));
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function copy(box) {
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    // Plain http has no clipboard object.
    box.select();
    return document.execCommand("copy");
  }
}

// The browser lets go of the lock whenever the page is hidden.
function holdAwake(wanted) {
  if (wanted && !wakeLock && !document.hidden && navigator.wakeLock) {
    const request = navigator.wakeLock.request("screen").catch(() => null);
    wakeLock = request;
    document.addEventListener("visibilitychange", () => (wakeLock = null), {
      once: true,
      capture: true,
    });
  } else if (!wanted && wakeLock) {
    wakeLock.then((lock) => lock?.release());
    wakeLock = null;
  }
}

export function carryOut(reply, send) {
  const finish = () => reply.afterwards && send({ action: reply.afterwards });
  holdAwake(reply.keepAwake);
  if (reply.vibrate) navigator.vibrate?.(reply.vibrate);
  // Firefox asks the player, so not before there is something to lose and they have touched it.
  if (reply.persist && !askedToPersist && navigator.userActivation?.hasBeenActive !== false) {
    askedToPersist = true;
    navigator.storage?.persist?.().catch(() => false);
  }
  if (reply.download) {
    download(reply.download);
    finish();
  }
  if (reply.share) {
    const { file, ...words } = reply.share;
    navigator.share(file ? { files: [asFile(file)] } : words).then(finish, (error) => {
      if (error.name !== "AbortError") send(notice("share.failed"));
    });
  }
  if (reply.copy) {
    copy(document.querySelector(reply.copy)).then((fine) =>
      send(notice(fine ? "share.copied" : "share.not_copied", fine)),
    );
  }
}
