// The GM's inbox. Each item shows its preview, and one tap stores exactly that.

import "./once.js";
import { isUnsure, write } from "./api.js";
import { reachesNothing, Rewrite, rewrite } from "./corrections.js";
import { ask, button, counted, el, on } from "./dom.js";
import { connected, refresh } from "./live.js";
import { pressed } from "./pressed.js";
import { describe } from "./preview.js";
import { toast } from "./toast.js";
import { statline } from "./tools/recruits.js";

// A proposal does not move the branch's head, so polling for that never finds one.
const LOOK_EVERY = 10_000;
const STALE = "Nothing was stored: things have changed since this was shown. This is what it would do now.";

/** By item: its `work`, and the promise of its `preview`. */
const items = new WeakMap();
let queue = Promise.resolve();

const notice = (text) => el("p", { class: "notice", role: "alert" }, text);

async function approved() {
  toast("Approved.");
  await refresh();
}

function choose(item, target) {
  const words = { title: "Before you approve it", verb: "Approve it" };
  pressed(target, () => rewrite(item.dataset.approves, undefined, words), approved);
}

/** No sentence tells a recruit's figures, and they are what a GM would check. */
function figures({ differences }) {
  const recruits = differences.filter(({ path, b }) => /^\/survivors\/[^/]+$/.test(path) && b).map(({ b }) => b);
  return recruits.map(({ name, player, profile }) => el("div", {}, el("b", {}, name), player && `, for ${player}`, statline(profile)));
}

function draw(item, preview, news) {
  const parts = [news && notice(news), ...preview.added.map(({ after }) => el("p", {}, after)), ...figures(preview)];
  if (!isPlain(preview)) {
    const more = button("quiet", () => choose(item, more), "Other choices…");
    parts.push(...describe({ ...preview, added: [], warnings: [] }, []), el("div", { class: "buttons" }, more));
  } else if ("late" in item.dataset) parts.push(el("p", {}, el("b", {}, "Nothing later turns out differently.")));
  item.querySelector("[data-shown]").replaceChildren(...parts.filter(Boolean));
  const leftOut = preview.skipped.length;
  item.querySelector("[data-approve] span").textContent = leftOut ? `Approve, and leave out ${counted(leftOut, "action")}` : "Approve";
}

const isPlain = (preview) => reachesNothing(preview) && !preview.absent.length;

/** One at a time, since a late game's preview is a redo. */
function look(item, news) {
  const state = items.get(item) ?? { work: new Rewrite(item.dataset.approves) };
  items.set(item, state);
  state.shown = null;
  state.coming = queue = queue.then(async () => {
    const reply = await state.work.preview();
    if (reply.ok) draw(item, (state.shown = reply.data), news);
    return reply;
  });
  return state.coming;
}

/** A tap that comes before the preview approves only if there was nothing more to read. */
async function approve(item) {
  const state = items.get(item);
  if (!state.shown) {
    const reply = await state.coming.then((first) => (first.ok ? first : look(item)));
    if (!reply.ok) return reply;
    if (!isPlain(reply.data)) return null;
  }
  const reply = await state.work.store(state.shown);
  if (reply.data.code === "preview_stale") return look(item, STALE).then((again) => (again.ok ? null : again));
  if (!reply.ok && !isUnsure(reply)) refresh();
  return reply;
}

function askReason() {
  return ask("Turn it down", (answer) => {
    const reason = el("textarea", { rows: 2, maxlength: 2000 });
    return [
      el("div", { class: "field" }, el("label", {}, el("span", {}, "Reason, for the player"), reason)),
      el("div", { class: "buttons" }, button("danger", () => answer({ reason: reason.value.trim() }), "Turn it down")),
    ];
  });
}

on("click", "[data-approve]", (target) => pressed(target, () => approve(target.closest("[data-approves]")), approved));

on("click", "[data-rejects]", async (target) => {
  const body = await askReason();
  if (body) pressed(target, () => write("POST", target.dataset.rejects, body), refresh);
});

function lookAtNew() {
  for (const item of document.querySelectorAll("[data-approves]")) if (!items.has(item)) look(item);
}

const watch = () => connected && !document.hidden && document.querySelector("#proposals[data-watched]") && refresh();

document.addEventListener("drawn", lookAtNew);
document.addEventListener("visibilitychange", watch);
setInterval(watch, LOOK_EVERY);
lookAtNew();
