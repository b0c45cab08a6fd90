// The results sheet: what it reads as, and what it guards against. forms.js sends it, like any other form.

import { on } from "./dom.js";
import { draftedWhen, keepDraft } from "./draft.js";
import { clearErrors, read, showProblem } from "./fields.js";
import { confirmed } from "./forms.js";
import { offerSides } from "./result.js";

const form = document.querySelector("form.sheet");
const held = JSON.parse(form.dataset.held ?? "null");
const lines = [...form.querySelectorAll(".line")];
const boxOf = (line) => line.querySelector("[data-enables]");
const playing = () => lines.filter((line) => boxOf(line).checked);
const entrants = () => form.querySelector("textarea[name=entrants]").value.split("\n").map((name) => name.trim()).filter(Boolean);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function follow() {
  for (const line of lines) {
    line.disabled = !boxOf(line).checked;
    const bitten = Number(line.querySelector("[name=bites]").value) > 0;
    line.querySelector("[data-if-bitten]").hidden = !bitten;
    // A tick that the house rule made is sent too: the rule may change while the sheet waits for a GM.
    const tick = line.querySelector("[name=secret]");
    if ("byRule" in tick.dataset) tick.dataset.default = JSON.stringify(!(bitten && tick.checked));
  }
  const recorded = [...(held?.winners ?? []), ...Object.keys(held?.points ?? {})];
  const sides = playing().flatMap((line) => JSON.parse(line.dataset.sides));
  const offered = new Set([...sides, ...entrants(), ...recorded]);
  offerSides(form.querySelector("[data-result]"), offered);
  for (const chip of form.querySelectorAll("[data-one-side] [data-side]")) chip.hidden = !offered.has(chip.dataset.side) && !chip.control.defaultChecked;
  const claim = form.querySelector("[data-name=claimed_by]");
  if (claim) claim.hidden = !form.elements.location.value;
}

/** With `survivors` left out, everyone who is free would take part, with a row or without. */
const asEntered = (fields) => ({ ...fields, entrants: fields.entrants && entrants(), survivors: [] });

/** `record`, with the fields that differ between `before` and `after`. */
function withChanges(record, before, after) {
  const changed = Object.keys({ ...before, ...after }).filter((name) => !same(before[name], after[name]));
  return { ...record, ...Object.fromEntries(changed.map((name) => [name, after[name]])) };
}

/** The recorded request keeps all that was not touched, including what the sheet does not show. */
function asCorrected(opened, now) {
  const request = withChanges(held, opened, now);
  if (now.mode !== opened.mode) delete request.options;
  if (same(now.rows, opened.rows) && same(now.entrants, opened.entrants)) return request;
  const rowOf = ({ rows }, id) => rows?.find(({ survivor }) => survivor === id);
  request.rows = now.rows.map((row) => {
    const record = rowOf(held, row.survivor);
    return record ? withChanges(record, rowOf(opened, row.survivor), row) : row;
  });
  const team = ({ rows, entrants }) => [rows.map(({ survivor }) => survivor), entrants];
  return same(team(now), team(opened)) ? request : { ...request, party: undefined, survivors: [] };
}

function showTime(when, how) {
  const address = new URL(location.href);
  address.searchParams.set("when", when);
  location[how](address);
}

form.narrow = asEntered;
const when = document.getElementById("when");
if (form.dataset.draft) {
  const drafted = draftedWhen(form) ?? "now";
  const offered = [...when.options].some(({ value }) => value === drafted) || drafted.startsWith("before-");
  if (offered && drafted !== form.dataset.when && !new URLSearchParams(location.search).has("when")) showTime(drafted, "replace");
  else keepDraft(form, follow);
}
if (when) {
  when.addEventListener("change", () => showTime(when.value, "assign"));
  addEventListener("pageshow", () => (when.value = form.dataset.when));
}
follow();
if (held) {
  const opened = read(form);
  form.narrow = (fields) => asCorrected(opened, asEntered(fields));
}

// Until now the form would have been read without its ticks.
for (const button of form.querySelectorAll("button.primary, [name=missing_dice]")) button.disabled = false;

form.addEventListener("input", follow);
// The event comes before the controls are reset.
form.addEventListener("reset", () => setTimeout(follow));

// A game is entered for everyone, so only the button does it.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input, select")) event.preventDefault();
});

form.addEventListener("submit", (event) => {
  if (playing().length || entrants().length) return;
  event.preventDefault();
  event.stopPropagation();
  clearErrors(form);
  showProblem(form, { detail: "Nobody is ticked. Tick those who played." });
});

on("click", "[data-untick]", () => {
  for (const line of lines) boxOf(line).checked = false;
  form.dispatchEvent(new Event("input", { bubbles: true }));
  boxOf(lines[0]).focus();
});

on("click", "[data-clear]", async () => {
  if (!(await confirmed("All that is typed on this sheet will be lost.", "Clear the sheet"))) return;
  clearErrors(form);
  form.reset();
});
