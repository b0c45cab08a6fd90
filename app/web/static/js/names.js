// Keeping a slip of spelling from making a second player or party, or from merging two.
//
// An input's `data-names` are the names that there are, and `data-named` says what they are names of.
// With `data-renames`, it holds the new name of that one.

import { ask, button, el, on } from "./dom.js";

const keyOf = (name) => name.normalize("NFKC").replaceAll("’", "'").toLowerCase().trim().replace(/\s+/g, " ");
const lettersOf = (name) => [...keyOf(name).normalize("NFD").replace(/^the |[^\p{L}\p{N}]/gu, "")];
const namesOf = (input) => JSON.parse(input.dataset.names);
const inUse = (input) => namesOf(input).find((name) => keyOf(name) === keyOf(input.value));
const isNew = (input) => input.value.trim() !== "" && input.value !== input.defaultValue && !inUse(input);

/** Whether so many letters added, dropped, changed or swapped make one into the other. */
function isWithin(slips, a, b) {
  const at = a.findIndex((letter, index) => letter !== b[index]);
  if (at < 0) return b.length - a.length <= slips;
  const skips = [[1, 0], [0, 1], [1, 1], ...(a[at] === b[at + 1] && a[at + 1] === b[at] ? [[2, 2]] : [])];
  return slips > 0 && skips.some(([x, y]) => isWithin(slips - 1, a.slice(at + x), b.slice(at + y)));
}

function alike(input) {
  const typed = lettersOf(input.value);
  return namesOf(input).filter((name) => isWithin(typed.length < 7 ? 1 : 2, typed, lettersOf(name)));
}

const choose = (title, text, choices) =>
  ask(title, (answer) => [
    el("p", {}, text),
    el("div", { class: "buttons" }, choices.map(([look, label, name]) => button(look, () => answer(name), label))),
  ]);

/** A promise of the name that is meant, or of null to go back; nothing where there is no doubt. */
function question(input) {
  const { named, renames } = input.dataset;
  const typed = input.value.trim();
  if (renames) {
    const other = inUse(input);
    const text = `There is already a ${named} called ${other}. This makes ${renames} and ${other} one ${named}.`;
    return other && choose("Merge them?", text, [["danger", `Merge into ${other}`, typed], ["quiet", "Cancel", null]]);
  }
  const meant = isNew(input) ? alike(input).map((name) => ["primary", `Use ${name}`, name]) : [];
  return meant.length > 0 && choose(`A new ${named}?`, `There is no ${named} called ${typed} yet.`, [...meant, ["", `Add ${typed}`, typed]]);
}

// On the window, so that it comes before whichever script sends the form.
addEventListener(
  "submit",
  async (event) => {
    const { target: form, submitter } = event;
    for (const input of form.querySelectorAll("[data-names]")) {
      const asked = input.meant !== input.value && !input.closest("[hidden]") && question(input);
      if (!asked) continue;
      event.preventDefault();
      event.stopImmediatePropagation();
      const name = await asked;
      if (name === null) return input.focus();
      input.value = input.meant = name;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      return (submitter ?? form.querySelector("button:not([type=button])")).click();
    }
  },
  { capture: true },
);

const noteOf = (input) => input.closest(".field").querySelector("[data-new-name]");

on("input", "[data-names]:not([data-renames])", (input) => {
  noteOf(input)?.remove();
  if (!isNew(input) || !namesOf(input).length) return;
  input.closest("label").after(el("small", { "data-new-name": true }, `This adds a new ${input.dataset.named}.`));
});

on("reset", "form", (form) => {
  for (const input of form.querySelectorAll("[data-names]")) {
    input.meant = undefined;
    noteOf(input)?.remove();
  }
});
