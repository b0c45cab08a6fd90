// A half-filled sheet outlives a reload, a stray link or a phone that went to sleep.

import { el } from "./dom.js";
import { stored } from "./stored.js";

const notice = el("p", { class: "notice" }, "This is what you typed earlier. Clear, at the bottom, starts afresh.");
const nameOf = (form) => `draft:${form.dataset.draft}`;
const controls = (form) => [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];
const held = (control) => (control.type === "checkbox" ? "checked" : "value");

function asDrawn(control) {
  if (control.options) return (control.querySelector("[selected]") ?? control.options[0]).value;
  return control.type === "checkbox" ? control.defaultChecked : control.defaultValue;
}

/** By whose it is and not by its place, since the roster may change while a draft waits. */
function keyOf(control) {
  const whose = control.closest(".line")?.querySelector("[name=survivor]").value;
  const group = control.closest("[data-group]")?.dataset.name;
  return JSON.stringify([whose, group, control.name, control.type === "checkbox" && control.value]);
}

function restore(form, draft) {
  for (const control of controls(form)) {
    const value = draft[keyOf(control)];
    if (value === undefined || (control.options && ![...control.options].some((option) => option.value === value))) continue;
    control[held(control)] = value;
  }
}

/** What was typed for someone who is not on this page is kept, for when they are. */
function save(form) {
  const { when, ...draft } = stored.get(nameOf(form)) ?? {};
  for (const control of controls(form)) {
    if (control[held(control)] === asDrawn(control)) delete draft[keyOf(control)];
    else draft[keyOf(control)] = control[held(control)];
  }
  if (Object.keys(draft).length) stored.set(nameOf(form), { ...draft, when: form.dataset.when });
  else stored.delete(nameOf(form));
}

/** When the game in the draft happened, if there is one. */
export const draftedWhen = (form) => stored.get(nameOf(form))?.when;

/** `follow` brings the form into line with its values, which may give it more controls. */
export function keepDraft(form, follow) {
  const draft = stored.get(nameOf(form));
  if (draft) {
    restore(form, draft);
    follow();
    restore(form, draft);
    form.before(notice);
    save(form);
  }
  // On the window, so that it comes after whatever unticks one box for another.
  addEventListener("input", ({ target }) => form.contains(target) && save(form));
  form.addEventListener("reset", () => {
    notice.remove();
    stored.delete(nameOf(form));
  });
  // Or the Back button would bring back a full sheet, to be entered again.
  form.addEventListener("done", () => form.reset());
}
