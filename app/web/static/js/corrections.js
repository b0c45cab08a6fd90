// Changing the past: its consequences first, then a correction in place or a what-if.

import { call, write } from "./api.js";
import { ask, button, counted, el, on, page } from "./dom.js";
import { refresh } from "./live.js";
import { pressed } from "./pressed.js";
import { leave, toast } from "./toast.js";

const MAX_LISTED = 30;
const FATES = /^\/(survivors|zombies)\/([^/]+)(?:\/(status|wounds|bites|kills|count|stage|points)|\/weapons\/([^/]+)\/status)?$/;

const branchPage = (id) => page.home.replace(/[^/]+$/, id);

export async function whatIf(changes) {
  const reply = await write("POST", `${page.campaignApi}/branches`, { from: page.branch, changes });
  if (reply.ok) leave(`${branchPage(reply.data.id)}/compare`);
  return { ...reply, left: reply.ok };
}

function section(title, items) {
  const rest = items.length > MAX_LISTED && el("li", {}, `And ${items.length - MAX_LISTED} more.`);
  const list = el("ul", { class: "plain consequences" }, items.slice(0, MAX_LISTED).map((item) => el("li", {}, item)), rest);
  return items.length > 0 && el("section", {}, el("h3", {}, title), list);
}

function fates({ differences, state }) {
  const words = (value) => String(value).replaceAll(/[-_]/g, " ");
  return differences.flatMap(({ path, a, b }) => {
    const [, kind, id, field, weapon] = path.match(FATES) ?? [];
    if (!kind) return [];
    const name = el("b", {}, (state[kind][id] ?? a).name ?? state.survivors[id]?.name ?? id);
    if (!field && !weapon) return [[name, b ? " is in the story." : " is no longer there."]];
    return [[name, `, ${words(field ?? weapon)}: ${words(a)} → `, el("b", {}, words(b))]];
  });
}

function describe(preview) {
  const was = (text) => el("del", {}, el("b", {}, "Was: "), text);
  const now = (text) => el("ins", {}, el("b", {}, "Now: "), text);
  const rolled = preview.new_dice.flatMap(({ dice }) => Object.entries(dice));
  const parts = [
    section("Is this a slip?", preview.warnings),
    section("How things will stand", fates(preview)),
    section("Taken out", preview.dropped.map((each) => was(each.before))),
    section("Put in", preview.added.map((each) => now(each.after))),
    section("Turns out differently", preview.changed.map((each) => [was(each.before), now(each.after)])),
    section("Can no longer happen", preview.skipped.map((each) => [was(each.was), each.reason])),
    section("Dice that the tracker had to roll", rolled.map(([roll, faces]) => `${roll.replaceAll("_", " ").replace(":", ", ")}: ${faces.join(", ")}`)),
  ];
  return parts.some(Boolean) ? parts : [el("p", {}, "Nothing in the story changes.")];
}

/** Answers {how, reason}, where `how` is "make", "force" or "what-if". */
function decide(preview, { title, verb, isCorrection, moved }) {
  return ask(title, (answer) => {
    const reason = el("input", { type: "text", maxlength: 500 });
    const choice = (look, how, ...label) => button(look, () => answer({ how, reason: reason.value }), ...label);
    const leftOut = preview.skipped.length;
    return [
      moved && el("p", { class: "notice" }, "Play moved on meanwhile, so this has been worked out again."),
      ...describe(preview),
      isCorrection && el("div", { class: "field" }, el("label", {}, el("span", {}, "Reason, for the log"), reason)),
      el(
        "div",
        { class: "buttons pinned" },
        choice("primary", "make", leftOut ? `${verb}, and leave out ${counted(leftOut, "action")}` : verb),
        leftOut > 0 && choice("quiet", "force", "Keep as played…"),
        isCorrection && choice("quiet", "what-if", "Only as a what-if"),
      ),
    ];
  });
}

/** Preview a rewrite, ask, and make it. `changes` is left out for an adoption. Null if called off. */
async function rewrite(url, changes, words, { quietly = false } = {}) {
  let conflict = "skip";
  for (let moved = false; ; ) {
    const preview = await call("POST", `${url}?preview=true`, { changes, on_conflict: conflict });
    if (!preview.ok) return preview;
    const { changed, skipped, new_dice: rolled, head } = preview.data;
    const harmless = quietly && !changed.length && !skipped.length && !rolled.length && conflict === "skip";
    const answer = harmless ? {} : await decide(preview.data, { ...words, isCorrection: Boolean(changes), moved });
    if (!answer) return null;
    const shown = changes && [...changes, ...rolled];
    if (answer.how === "what-if") return whatIf(shown);
    if (answer.how === "force" && conflict !== "force") {
      conflict = "force";
      continue;
    }
    const body = changes ? { changes: shown, reason: answer.reason, on_conflict: conflict } : { on_conflict: conflict };
    const reply = await write("POST", url, body, { head: changes && head });
    if (reply.status !== 412) return reply;
    moved = true;
  }
}

/** Those who may not correct this branch get a what-if of their own instead. */
export function correct(changes, options) {
  if (!("runs" in page)) return whatIf(changes);
  return rewrite(`${page.branchApi}/corrections`, changes, { title: "Before you correct it", verb: "Correct it" }, options);
}

export async function corrected() {
  toast("The record is corrected.");
  await refresh();
}

on("click", "[data-correct]", (target) => {
  const options = { quietly: "quietly" in target.dataset };
  pressed(target, () => correct(JSON.parse(target.dataset.correct), options), corrected);
});

on("click", "[data-what-if]", (target) => pressed(target, () => whatIf(JSON.parse(target.dataset.whatIf))));

on("click", "[data-adopt]", (target) => {
  const words = { title: `Before ${target.dataset.adopt} takes this story`, verb: "Adopt it" };
  const done = () => leave(branchPage(target.dataset.adopt), "The what-if is now what happened.");
  pressed(target, () => rewrite(`${page.branchApi}/adopt`, undefined, words), done);
});
