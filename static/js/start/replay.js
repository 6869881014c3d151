// Notes what the player types and taps before Python runs, and repeats it as ordinary events.

import { say } from "./built-in.js";

// Only buttons that edit the form. The others act on data that the screen may show out of date.
const EDITING = ["play.step", "play.fill", "play.toggle_panel", "play.pick", "play.take_off"]
  .map((action) => `main [data-action="${action}"]`)
  .join();

export function editRecorder(app) {
  const edits = [];
  let sealed = 0;

  function note(edit) {
    edits.push(edit);
    // The odds and the gold button's words are for the form as it was.
    app.querySelector("#odds").classList.add("outdated");
    const deed = app.querySelector("#roll .deed");
    if (deed) deed.textContent = say("boot.roll");
  }

  return {
    noteInput(input) {
      const { value, checked } = input;
      const selector = selectorOf(input);
      const retyped = edits.length > sealed && edits.at(-1).selector === selector;
      if (retyped) edits.pop();
      note({ selector, repeat: (control) => enter(control, value, checked) });
    },

    noteTap(target) {
      const button = target.closest(EDITING);
      // The screen cannot answer yet, so the player may tap again. Replay such a tap only once.
      if (!button || button.matches(".noted")) return;
      echo(button);
      note({ selector: selectorOf(button), repeat: (control) => control.click() });
    },

    /** How many edits there are. Later typing does not merge with them. */
    mark() {
      sealed = edits.length;
      return sealed;
    },

    replay(from, to) {
      for (const { selector, repeat } of edits.slice(from, to)) {
        const control = app.querySelector(selector);
        if (control) repeat(control);
      }
    },
  };
}

function selectorOf(control) {
  if (control.id) return `#${CSS.escape(control.id)}`;
  const game = control.closest("[data-game]")?.dataset.game;
  const attributes = [...control.attributes]
    .filter(({ name }) => name.startsWith("data-") || name === "name")
    .map(({ name, value }) => `[${name}="${CSS.escape(value)}"]`);
  return `${game ? `[data-game="${game}"] ` : ""}${control.localName}${attributes.join("")}`;
}

function enter(input, value, checked) {
  if (input.matches("[type=checkbox], [type=radio]")) input.checked = checked;
  else input.value = value;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}

/** Shows what a button will most likely do. Python has the last word. */
function echo(button) {
  const { by, values = {} } = JSON.parse(button.dataset.args);
  const input = button.closest(".stepper")?.querySelector("input");
  if (input) {
    const lowest = input.inputMode === "numeric" ? 0 : Number.NEGATIVE_INFINITY;
    if (/^-?\d+$/.test(input.value)) input.value = Math.max(lowest, +input.value + by);
    return;
  }
  if (button.hasAttribute("aria-pressed")) {
    const choice = button.closest("#picks") ?? button.parentElement;
    for (const option of choice.querySelectorAll("[aria-pressed]"))
      option.setAttribute("aria-pressed", option === button);
  } else button.classList.add("noted");
  for (const [name, value] of Object.entries(values)) {
    const field = document.getElementById("check").elements.namedItem(name);
    if (field?.type === "text") field.value = value;
  }
}
