// The ticked target. Once there is one, only the user moves the tick: when its target goes, nothing is ticked.
//
// A control's [data-aimed] lists the fields that take the target. It comes from the radios that the nearest
// [data-aim-at] names. Their [data-aim] says whose turn it is, since each side keeps a target of its own.

import { ask, button, el, on } from "./dom.js";
import { addressWith, findOne } from "./finder.js";
import { refresh } from "./live.js";
import { stored } from "./stored.js";

export const radiosOf = (name) => [...document.querySelectorAll(`[data-aim][name=${name}]`)];
const remembered = ({ name, dataset }) => `aim:${location.pathname}:${name}:${dataset.aim}`;

/** On a phone the targets scroll sideways, and a tap must not go to one that is out of sight. */
function reveal(radio) {
  const chip = radio.closest(".chip");
  const row = chip.parentElement;
  row.scrollLeft = Math.min(chip.offsetLeft, Math.max(row.scrollLeft, chip.offsetLeft + chip.offsetWidth - row.clientWidth));
  row.scrollTop = Math.min(chip.offsetTop, Math.max(row.scrollTop, chip.offsetTop + chip.offsetHeight - row.clientHeight));
}

/** The console lists a group that its address names. */
async function findTarget(kind) {
  const found = await findOne(kind);
  if (!found) return null;
  history.replaceState(null, "", addressWith("group", found.id));
  await refresh();
  return found.id;
}

/** Ask for a target, and tick it. Answers its id, which is empty for "No group", or null if given up. */
export async function chooseTarget(name) {
  const choice = (answer) => (radio) => button("quiet", () => answer(radio.value), radio.closest(".chip").textContent.trim());
  const kind = radiosOf(name)[0]?.closest("[data-more]")?.dataset.more;
  const another = (answer) => kind && button("", () => answer(findTarget(kind)), "Find another…");
  const id = await ask("Which target?", (answer) => [el("div", { class: "choices" }, another(answer), radiosOf(name).map(choice(answer)))]);
  const [any] = radiosOf(name);
  if (any && id !== null) stored.set(remembered(any), id);
  keepAim();
  return id;
}

/** What a control is aimed at, as {name, id, page}. `id` is undefined while nothing is ticked. */
export function aimOf(control) {
  const name = control.dataset.aimed && control.closest("[data-aim-at]")?.dataset.aimAt;
  const radios = name ? radiosOf(name) : [];
  return radios.length ? { name, id: radios.find((radio) => radio.checked)?.value, page: location.pathname } : undefined;
}

export const aimedFields = (control, id) => (control.dataset.aimed?.split(" ") ?? []).map((field) => [field, id]);

/** A request with another target in place of its own. Dice that were rolled against the old one go. */
export function aimedAnew(body, was, id) {
  const swap = (key, value) => (value === was && !["type", "battle"].includes(key) ? id || undefined : value);
  return JSON.parse(JSON.stringify({ ...body, dice: undefined }), swap);
}

function keepAim() {
  for (const name of new Set([...document.querySelectorAll("[data-aim]")].map((radio) => radio.name))) {
    const radios = radiosOf(name);
    const [first] = radios;
    // "No group" is first only until the battle has a group, so it is not remembered for being first.
    // Among several units the first is often a leader or a boss, whom nobody meant.
    if (stored.get(remembered(first)) === null && first.value && !("onlyIfChosen" in first.dataset)) stored.set(remembered(first), first.value);
    const id = stored.get(remembered(first)) ?? "";
    for (const radio of radios) {
      const isNew = radio.value === id && !radio.checked;
      radio.checked = radio.value === id;
      if (isNew) reveal(radio);
    }
  }
}

on("change", "[data-aim]", (radio) => stored.set(remembered(radio), radio.value));
on("click", "[data-choose-aim]", ({ dataset }) => chooseTarget(dataset.chooseAim));
document.addEventListener("drawn", keepAim);
keepAim();
