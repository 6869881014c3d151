// Carries events to Python and its HTML back to the page, both as JSON. It decides nothing.

import { carryOut, describeDevice, measureStorage, readFile, wide } from "./device.js";
import { draw } from "./draw.js";
import { ignoreSecondTaps } from "./second-tap.js";

const isTyped = (control) => control.type === "text";

function describe(control) {
  return {
    game: control.closest("[data-game]")?.dataset.game,
    within: control.closest(".panel")?.id.replace("panel-", ""),
    pasted: document.getElementById(control.dataset.from)?.value,
    ...control.dataset,
  };
}

function edited(control, typing) {
  const { name, value, checked, type, dataset } = control;
  const state = { name, value, checked, checkbox: type === "checkbox", typing };
  return { ...describe(control), action: dataset.edit ?? "edit", ...state };
}

// When the finger came down, which on a busy phone is well before the event is handled.
const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

export function connect(app, handle, onFault) {
  let drawing = false;
  let pointedAt = null;
  const deafen = ignoreSecondTaps(app, timeOf);

  function send(event, tap) {
    // Removing a focused input fires its "change" in the middle of a morph.
    if (drawing) return queueMicrotask(() => send(event));
    drawing = true;
    try {
      const reply = JSON.parse(handle(JSON.stringify({ ...event, device: describeDevice() })));
      if (tap && reply.deafFor) deafen(tap, reply.deafFor);
      draw(app, reply);
      carryOut(reply, send);
      if (reply.go) {
        history.pushState(null, "", reply.go);
        queueMicrotask(visit);
      }
    } catch (error) {
      console.error(error);
      onFault(error);
    } finally {
      drawing = false;
    }
  }

  const visit = () => send({ action: "visit", hash: location.hash });
  const refresh = () => send({ action: "refresh" });

  function change(control) {
    if (control.type === "file") return readFile(control, send);
    if (isTyped(control) && !control.dataset.edit) return refresh();
    if (!("own" in control.dataset)) send(edited(control, false));
  }

  // A locked phone fires no "change" for the input that was being typed in.
  function leave() {
    const control = document.activeElement;
    if (isTyped(control ?? {}) && app.contains(control)) change(control);
    send({ action: "leave" });
  }

  function pressEnter(event) {
    const { target } = event;
    // A control that the mouse left focused is not one that the keyboard has chosen.
    const isIdle =
      target === pointedAt || !target.matches("a, button, input, select, textarea, summary");
    if (isTyped(target) && target.dataset.edit) {
      event.preventDefault();
      change(target);
      document.getElementById(target.dataset.enter)?.click();
    } else if (document.getElementById("roll") && (isIdle || target.matches("input"))) {
      event.preventDefault();
      if (!event.repeat) send({ action: "enter", at: timeOf(event) });
    }
  }

  app.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    if (event.detail) pointedAt = event.target.closest("a, button");
    if (!button) return;
    // Roll is the form's submit button, and a browser spends time on a submission.
    event.preventDefault();
    send({ ...describe(button), at: timeOf(event) }, event);
  });
  app.addEventListener("input", ({ target }) => isTyped(target) && send(edited(target, true)));
  app.addEventListener("change", ({ target }) => change(target));
  app.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ action: "enter", at: timeOf(event) });
  });
  // Typing replaces the number, as nobody means to add a digit to their skill.
  app.addEventListener("focusin", ({ target }) => {
    if (!drawing && target.matches(".stepper input, textarea[readonly]")) target.select();
  });

  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) pressEnter(event);
    else pointedAt = null;
  });
  addEventListener("hashchange", () => {
    measureStorage();
    visit();
  });
  addEventListener("storage", refresh);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  addEventListener("pagehide", leave);
  addEventListener("languagechange", refresh);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : refresh()));
  wide.addEventListener("change", refresh);
  measureStorage();
  visit();
  // Its reply is the page as it already is, so there is nothing to draw.
  setTimeout(() => handle(JSON.stringify({ action: "warm_up", device: describeDevice() })));
  return send;
}
