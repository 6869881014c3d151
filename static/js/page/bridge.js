// Carries events to Python and its HTML back to the page, both as JSON. It decides nothing.

import { followHistory } from "./back.js";
import {
  carryOut,
  describeDevice,
  keepWorking,
  measureStorage,
  narrow,
  readFile,
  wide,
} from "./device.js";
import { draw, focusOn, keepingPlace } from "./draw.js";
import { newKeys } from "./keys.js";
import { followLiveTable } from "./live.js";
import { keepRescueCopy } from "./rescue.js";
import { ignoreSecondTaps } from "./second-tap.js";
import { selectOnTap } from "./type-over.js";

const isTyped = (control) => control.type === "text" || control.matches?.("textarea[data-edit]");
// A field of a game's form, as against a name, a note or a sheet's number.
const isField = (control) => "key" in control.dataset;

// What Back closes: a panel, all the chips unfolded, or the choice of a defending skill.
const OPEN_PANEL = ".panel.opened, #chips .unfolded, #open-skills[aria-expanded=true]";
// Or whatever names its own way back, such as a skill's editor.
const CLOSER = "[data-closes]";
// And Defend, with any panel in it. Not under an attack from elsewhere, which that would turn down.
const OPEN_DEFENCE = "main:not(:has(#request)) #defend[aria-pressed=true]:enabled";
// In a box of several lines, Enter presses a button only if the box names one.
const breaksLine = ({ target, shiftKey }) =>
  target.matches("textarea") && (shiftKey || !target.dataset.enter);
const opensElsewhere = (click) => click.ctrlKey || click.metaKey || click.shiftKey || click.altKey;

/** The Event of ui/events.py for a control. */
function eventOf(control, typing = false) {
  const { action, edit, args, input, from } = control.dataset;
  const { type, checked, value } = document.getElementById(from) ?? control;
  return {
    action: action ?? edit,
    args: JSON.parse(args ?? "{}"),
    input: input ?? control.id,
    value: type === "checkbox" ? String(Number(checked)) : value,
    typing,
    panel: control.closest(".panel")?.id.replace("panel-", ""),
    game: control.closest("[data-game]")?.dataset.game,
  };
}

export function connect(app, { handle, exchange }, onFault) {
  let drawing = false;
  let pointedAt = null;
  const has = (selector) => Boolean(app.querySelector(selector));
  const taps = ignoreSecondTaps(app);
  const followLine = followLiveTable(passNews);
  const rescue = keepRescueCopy(app, send);
  const steps = followHistory(app, {
    rescue,
    visit(returning) {
      measureStorage();
      send({ action: "navigation.visit", args: { address: location.hash, returning } });
    },
    hasPanel: () => has(OPEN_PANEL) || has(OPEN_DEFENCE) || has(CLOSER),
    closePanel() {
      if (has(OPEN_DEFENCE)) send({ action: "play.close_defence" });
      else if (has(OPEN_PANEL)) send({ action: "play.close_panel" });
      else if (has(CLOSER)) send(eventOf(app.querySelector(CLOSER)));
    },
  });

  function send(event) {
    // Removing a focused input fires its "change" in the middle of a morph.
    if (drawing) return queueMicrotask(() => send(event));
    drawing = true;
    try {
      const reply = JSON.parse(handle(JSON.stringify({ ...event, device: describeDevice() })));
      keepWorking(reply, send);
      if (reply.once) taps.markOnce();
      if (reply.needs_keys) newKeys().then((value) => send({ ...event, value }), onFault);
      if (reply.rescue) rescue.carryOut(reply.rescue);
      if (reply.quiet) return;
      draw(app, reply);
      carryOut(reply, send);
      followLine(reply.live)?.then((line) => line.afterTap());
      if (reply.go) {
        const onArrival = () => focusOn(app, reply);
        queueMicrotask(() => steps.go(reply.go, { replace: reply.replace, onArrival }));
      }
    } catch (error) {
      console.error(error);
      onFault(error);
    } finally {
      drawing = false;
    }
  }

  /** Tells Python the relay's news, and returns the messages to send. */
  function passNews(news) {
    drawing = true;
    try {
      const reply = JSON.parse(exchange(JSON.stringify(news)));
      if (reply.guard) taps.guard("play.roll");
      if (!reply.quiet) {
        draw(app, reply);
        carryOut(reply, send);
        followLine(reply.live);
      }
      return reply.send;
    } finally {
      drawing = false;
    }
  }

  const refresh = () => send({ action: "navigation.refresh" });
  function enter(event) {
    const action = "play.enter";
    if (taps.allows(event, action)) send({ action });
  }

  function change(control) {
    if (control.type === "file") return readFile(control, send);
    if (isTyped(control) && isField(control)) return refresh();
    // Python has each keystroke of text that waits for a button. Once the button has used it, the
    // input goes and fires "change", which would bring the text back.
    if (control.dataset.enter) return;
    if (control.dataset.edit) send(eventOf(control));
  }

  // A locked phone fires no "change" for the input that was being typed in.
  function leave() {
    const control = document.activeElement;
    if (isTyped(control ?? {}) && app.contains(control)) change(control);
    send({ action: "navigation.leave" });
  }

  function pressEnter(event) {
    const { target } = event;
    if (breaksLine(event)) return;
    // A control that the mouse left focused is not one that the keyboard has chosen.
    const isIdle =
      target === pointedAt || !target.matches("a, button, input, select, textarea, summary");
    if (isTyped(target) && !isField(target) && target.dataset.enter !== "roll") {
      event.preventDefault();
      change(target);
      document.getElementById(target.dataset.enter)?.click();
    } else if (document.getElementById("roll") && (isIdle || target.matches("input"))) {
      event.preventDefault();
      if (!event.repeat) enter(event);
    }
  }

  function followLink(event) {
    const link = event.target.closest("a[href^='#']");
    if (!link || opensElsewhere(event)) return;
    event.preventDefault();
    if (link.id === "back") steps.back(link.hash);
    else steps.go(link.hash, {});
  }

  app.addEventListener("click", (event) => {
    const button = event.target.closest("[data-action]");
    if (event.detail) pointedAt = event.target.closest("a, button");
    if (!button) return followLink(event);
    // Roll is the form's submit button, and a browser spends time on a submission.
    event.preventDefault();
    keepingPlace(button, () => send(eventOf(button)));
  });
  app.addEventListener("input", ({ target }) => isTyped(target) && send(eventOf(target, true)));
  app.addEventListener("change", ({ target }) => change(target));
  app.addEventListener("submit", (event) => {
    event.preventDefault();
    enter(event);
  });
  // Typing replaces the number, as nobody means to add a digit to their skill, or to "Nameless".
  selectOnTap(app, {
    isReplaced: (field) => !drawing && field.matches(".stepper input, textarea[readonly]"),
    // A new sheet's name has the focus already when the player taps it.
    isStandIn: (field) => !drawing && field.matches("[data-stand-in]"),
  });

  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) pressEnter(event);
    else pointedAt = null;
  });
  addEventListener("storage", refresh);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  addEventListener("pagehide", leave);
  addEventListener("languagechange", refresh);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : refresh()));
  for (const size of [wide, narrow]) size.addEventListener("change", refresh);
  steps.start();
  return send;
}
