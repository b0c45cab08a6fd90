// Importing survivors: a preview, then one import for each player's share of it, each with its undo.

import { call, write } from "../api.js";
import { counted, on, page } from "../dom.js";
import { clearErrors, read } from "../fields.js";
import { confirmed } from "../forms.js";
import { refresh } from "../live.js";
import { changedLayout, drawLayout } from "./layout.js";
import { catchBack, guardMends, mendModel, mendWeapon } from "./mending.js";
import { newWeapons, recruits, remarks } from "./recruits.js";
import { attempt, forget, query, refusal, unfit, wasGuessed } from "./uploads.js";

const [source, layoutForm, preview, imported] = ["source", "layout", "preview", "imported"].map((id) => document.getElementById(id));
const asks = "asks" in preview.dataset;
const ROUTE = `${page.branchApi}/${asks ? "proposals" : "imports"}/roster`;
const boxes = (within) => [...within.querySelectorAll("input[type=checkbox][value]")];

/** The file in hand: {file, encoding, layout, mends, offer, taken}, where `taken` has the id of each model's receipt. */
let list = null;

const onOffer = () => list?.offer.survivors.filter(({ id }) => !list.taken.has(id)) ?? [];
const isMended = ({ models, weapons }) => Object.keys({ ...models, ...weapons }).length > 0;
const hasMends = () => onOffer().length > 0 && isMended(list.mends);
const noMends = () => ({ models: {}, weapons: {} });
const untickedNow = () => new Set(boxes(preview).filter((box) => !box.checked).map((box) => box.value));
const howRead = ({ encoding, layout }) => ({ encoding, layout: layout && JSON.stringify(layout) });

/** The query for some of the list's models. The mends of any other may name an id that is no more. */
function share(ids, mends) {
  const models = Object.fromEntries(Object.entries(mends.models).filter(([id]) => ids.includes(id)));
  const only = ids.length < list.offer.survivors.length ? ids.join() : undefined;
  return { ...howRead(list), only, mends: isMended(mends) ? JSON.stringify({ ...mends, models }) : undefined };
}

function count() {
  for (const all of preview.querySelectorAll("[data-all]")) {
    const under = boxes(all.parentElement.parentElement);
    all.checked = under.every((box) => box.checked);
    all.indeterminate = !all.checked && under.some((box) => box.checked);
  }
  const ticked = boxes(preview).filter((box) => box.checked).length;
  preview.querySelector("[data-count]").textContent = `${asks ? "Ask the GM for" : "Import"} ${counted(ticked, "survivor")}`;
}

function draw(unticked = new Set()) {
  const left = onOffer();
  // Reading the file another way gives other ids, so the way is settled by the first import.
  const isSettled = list?.taken.size > 0;
  source.hidden = left.length > 0;
  preview.hidden = !source.hidden;
  layoutForm.hidden = !list?.offer.sheet || isSettled;
  if (!layoutForm.hidden) drawLayout(layoutForm, list.offer);
  if (preview.hidden) return;
  const { file, encoding, offer, taken } = list;
  const facts = [offer.name && file.name, counted(left.length, "model") + (taken.size ? " left" : ""), offer.points && `${offer.points} points in all`];
  clearErrors(preview);
  preview.querySelector("h2").textContent = offer.name ?? file.name;
  preview.querySelector("[data-summary]").textContent = facts.filter(Boolean).join(" · ");
  preview.querySelector("[data-remarks]").replaceChildren(...remarks(offer));
  preview.querySelector("[data-encoding]").hidden = isSettled || !(encoding || wasGuessed(offer));
  preview.elements.encoding.value = encoding ?? "";
  preview.querySelector("[data-models]").replaceChildren(recruits(left, unticked, list.mends.models));
  preview.querySelector("[data-weapons]").replaceChildren(...newWeapons(offer));
  count();
}

/** `field` is where a fault of the file is shown. A sheet that is refused offers nobody, but still has its choices. */
async function offerFor(field, file, how = {}) {
  const reply = await call("POST", `${ROUTE}?${query({ preview: true, ...howRead(how) })}`, file);
  const { sheet, detail } = reply.data;
  if (reply.ok) return reply;
  return sheet ? { ok: true, data: { survivors: [], sheet, detail } } : refusal(field, detail);
}

/** The offer from reading the file in hand another way. The mends go by ids that may be no more. */
async function readAgain(form, field, how) {
  const from = list;
  if (isMended(from.mends) && !(await confirmed("Reading the file another way undoes what you have mended.", "Read it again"))) return null;
  const offer = await attempt(form, () => offerFor(field, from.file, { ...from, ...how }));
  if (offer) Object.assign(from, how, { offer, mends: noMends() });
  return offer;
}

async function look(field, take) {
  let file;
  const offer = await attempt(source, async () => {
    file = await take();
    return file instanceof File ? offerFor(field, file) : file;
  });
  if (!offer) return;
  list = { file, offer, mends: noMends(), taken: new Map() };
  forget(source.elements.file);
  layoutForm.querySelector("details").open = false;
  draw();
  (preview.hidden ? layoutForm.querySelector("summary") : preview.querySelector("h2")).focus();
}

// The server draws the receipts. Models whose receipt has gone were undone, and are on offer again.
document.addEventListener("drawn", () => {
  const undone = [...(list?.taken ?? [])].filter(([, receipt]) => !document.getElementById(receipt));
  for (const [id] of undone) list.taken.delete(id);
  if (undone.length) draw();
});

// A copy, so that what is imported is what was previewed, whatever then becomes of the file.
on("change", "#source [type=file]", (input) => {
  const [chosen] = input.files;
  if (chosen) look("file", async () => (await unfit(input)) ?? new File([await chosen.arrayBuffer()], chosen.name));
});

on("submit", "#source", (_, event) => {
  event.preventDefault();
  const { value } = source.elements.cells;
  // The byte-order mark leaves no encoding to guess.
  look("cells", () => (value.trim() ? new File(["\ufeff", value], "Pasted cells") : refusal("cells", "Paste some cells, or choose a file.")));
});

on("change", "#preview [type=checkbox]", (box) => {
  if ("all" in box.dataset) for (const each of boxes(box.parentElement.parentElement)) each.checked = box.checked;
  count();
});

on("change", "#preview [name=encoding]", async (select) => {
  const offer = await readAgain(preview, "encoding", { encoding: read(select) });
  select.value = list?.encoding ?? "";
  if (!offer) return;
  // The ids change with the names, so the ticks go by position.
  const ticks = boxes(preview).map((box) => box.checked);
  draw();
  boxes(preview).forEach((box, index) => (box.checked = ticks[index] ?? true));
  count();
});

on("change", "#layout input, #layout select", async (control) => {
  const offer = await readAgain(layoutForm, "cells", { layout: changedLayout(list.layout ?? {}, list.offer.sheet, control) });
  // Cells that were refused stay in their box, to be put right.
  if (offer || control.name !== "cells") draw(untickedNow());
});

on("submit", "#layout", (_, event) => event.preventDefault());

/** Preview the list with a change to its mends, and keep the change if the tracker takes it. */
async function apply(change) {
  const [from, mends] = [list, { models: { ...list.mends.models }, weapons: { ...list.mends.weapons } }];
  change(mends);
  const ids = onOffer().map(({ id }) => id);
  const reply = await call("POST", `${ROUTE}?${query({ preview: true, ...share(ids, mends) })}`, from.file);
  if (!reply.ok) return reply;
  // Those imported already keep their places, in case they are undone.
  const fresh = new Map(reply.data.survivors.map((each) => [each.id, each]));
  Object.assign(from, { mends, offer: { ...reply.data, survivors: from.offer.survivors.map((each) => fresh.get(each.id) ?? each) } });
  catchBack();
  draw(untickedNow());
  return reply;
}

on("click", "[data-mend-model]", async ({ dataset: { mendModel: id } }) => {
  await mendModel(onOffer().find((each) => each.id === id), onOffer().filter((each) => each.id !== id), apply);
  preview.querySelector(`[data-mend-model="${id}"]`)?.focus();
});

on("click", "[data-mend-weapon]", async ({ dataset: { mendWeapon: id } }) => {
  await mendWeapon(id, list.offer.new_weapons[id], apply);
  preview.querySelector(`[data-mend-weapon="${id}"]`)?.focus();
});

async function close() {
  if (hasMends() && !(await confirmed("Closing the preview undoes what you have mended.", "Close it"))) return false;
  list = null;
  draw();
  source.elements.file.focus();
  return true;
}

on("click", "[data-close]", close);
guardMends(hasMends, close);

on("submit", "#preview", async (_, event) => {
  event.preventDefault();
  const from = list;
  const { only = [], ...whose } = read(preview);
  const send = () => write("POST", `${ROUTE}?${query({ ...whose, ...share(only, from.mends) })}`, from.file);
  const result = await attempt(preview, async () => (only.length ? send() : refusal("only", "Tick at least one model.")));
  if (!result) return;
  for (const id of only) from.taken.set(id, asks ? `proposal-${result.id}` : `import-${result.action}`);
  preview.elements.player.value = preview.elements.player.defaultValue;
  draw();
  await refresh();
  (asks ? document.getElementById("proposals") : imported).querySelector("h2").focus();
});
