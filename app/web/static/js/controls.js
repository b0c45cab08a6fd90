// The moving parts of forms: rows, one-tap values, steppers, and fields that follow another.

import { el, on } from "./dom.js";
import { belongings } from "./finder.js";

const changed = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));

on("click", "[data-add]", (add) => {
  const group = add.closest("[data-group]");
  const rows = group.querySelector(":scope > .rows");
  rows.append(group.querySelector(":scope > template").content.cloneNode(true));
  rows.lastElementChild.querySelector("input:not([type=hidden]), select, textarea")?.focus();
  changed(group);
});

on("click", "[data-remove]", (remove) => {
  const group = remove.closest("[data-group]");
  remove.closest(".row").remove();
  group.querySelector(":scope > [data-add]").focus();
  changed(group);
});

on("click", "[data-fill]", (chip) => {
  const input = chip.closest(".field").querySelector("input");
  input.value = chip.textContent;
  changed(input);
});

on("click", "[data-step]", (step) => {
  const input = step.parentElement.querySelector("input");
  input.value = Math.max(0, Number(input.value) + Number(step.dataset.step)) || "";
  changed(input);
});

function showPane(chooser) {
  const panes = chooser.parentElement.querySelectorAll(":scope > [data-pane]");
  panes.forEach((pane, index) => (pane.hidden = index !== chooser.selectedIndex));
}

on("input", "[data-chooser]", showPane);
// Back puts a chooser as it was left, and tells nobody.
addEventListener("pageshow", () => document.querySelectorAll("[data-chooser]").forEach(showPane));

on("input", "[data-group=either] > label > :not([data-clears])", (control) => {
  const none = control.closest("[data-group]").querySelector("[data-clears]");
  if (none) none.checked = false;
});

const OWNED_BY = {
  stashed_weapon: ["survivor"], stashed_item: ["survivor"], packed_item: ["survivor"], item_at_hand: ["survivor"],
  weapon: ["survivor", "model"], round: ["weapon"], unit_weapon: ["unit"], unit_model: ["unit"],
};

/** The id in the nearest field that names an owner for this one: the first in its own row, or else further out. */
function ownerOf(select) {
  const owners = OWNED_BY[select.dataset.refers].map((refers) => `select[data-refers=${refers}]`).join();
  for (let within = select; (within = within.parentElement.closest("form, [data-group]")); ) {
    const named = within.querySelector(owners);
    if (named) return named.value ? JSON.parse(named.value) : null;
  }
  return null;
}

function offerOwned(select) {
  const owner = ownerOf(select);
  if (select.owner === owner) return;
  const asGiven = select.owner === undefined;
  const chosen = select.value;
  select.owner = owner;
  select.every ??= [...select.options];
  const fits = ({ value, dataset }) => !owner || !dataset.owners || dataset.owners.split(" ").includes(owner) || (asGiven && value === chosen);
  const offered = select.every.filter(fits);
  for (const [id, label] of belongings.get(owner)?.[select.dataset.refers] ?? []) {
    const value = JSON.stringify(id);
    if (!offered.some((option) => option.value === value)) offered.push(el("option", { value }, label));
  }
  const required = select.hasAttribute("aria-required");
  select.replaceChildren(...offered);
  const fallback = offered[required && offered.length === 2 ? 1 : 0].value;
  select.value = chosen && offered.some((option) => option.value === chosen) ? chosen : fallback;
  select.closest(".field").hidden = !required && offered.length === 1;
}

function follow() {
  for (const select of document.querySelectorAll("select[data-refers]")) {
    if (select.dataset.refers in OWNED_BY) offerOwned(select);
  }
  for (const group of document.querySelectorAll("[data-follows]")) {
    const { value } = group.closest("form").elements[group.dataset.follows];
    for (const pane of group.children) pane.hidden = pane.dataset.pane !== value;
  }
}

document.addEventListener("input", follow);
follow();
