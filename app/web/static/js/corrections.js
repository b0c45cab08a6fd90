// Changing the past: its consequences first, then a correction in place or a what-if.

import { call, isUnsure, write } from "./api.js";
import { walkRolls } from "./dice.js";
import { ask, el, on, page } from "./dom.js";
import { refresh } from "./live.js";
import { pressed } from "./pressed.js";
import { showPreview } from "./preview.js";
import { withProgress } from "./progress.js";
import { leave, toast } from "./toast.js";

const STALE = "Nothing was stored: play that this change reaches was entered or corrected meanwhile. This is what would follow now.";
const OUTDATED = "This entry has been corrected since you opened it, and your page lacks that. To keep it, close this and load the page again.";

/** By what is being changed, the reason and the dice so far. They outlast a dialog that is closed. */
const begun = new Map();

// On a slow or busy machine, years of play take longer to redo than a call is usually given.
const LONG = { patience: 15 * 60_000 };

const branchPage = (id) => page.home.replace(/[^/]+$/, id);

/** `more` are other fields of the request. */
export async function whatIf(changes, more) {
  const reply = await withProgress(write("POST", `${page.campaignApi}/branches`, { from: page.branch, changes, ...more }, LONG));
  if (reply.ok) leave(`${branchPage(reply.data.id)}/compare`);
  return { ...reply, left: reply.ok };
}

/** One change to the past, from its first preview on. `own` are the table's dice for new rolls, as changes. */
export class Rewrite {
  constructor(url, changes = []) {
    this.key = JSON.stringify([url, changes.map(({ op, action, correction }) => [op, action ?? correction])]);
    if (!begun.has(this.key)) begun.set(this.key, { reason: "", rolled: {} });
    Object.assign(this, { url, changes, kept: begun.get(this.key), own: [], conflict: "skip" });
  }

  request(own = this.own) {
    const changes = [...this.changes, ...own];
    return { changes: changes.length ? changes : undefined, on_conflict: this.conflict };
  }

  /** The tracker's dice go back with each preview, so that working it out again rolls nothing afresh. */
  async preview(more) {
    const { rolled } = this.kept;
    const shown = Object.entries(rolled).map(([action, dice]) => ({ op: "dice", action, dice }));
    const reply = await withProgress(call("POST", `${this.url}?preview=true`, { ...this.request(), new_dice: shown, ...more }, LONG));
    for (const { action, dice } of reply.data.new_dice ?? []) rolled[action] = { ...rolled[action], ...dice };
    return reply;
  }

  /** Ask for each new roll in turn. Answers the last reply, or null if that is given up. */
  async takeOwnDice() {
    let own;
    // The walk knows a roll only by its name, so the name has to say which action it is for.
    const send = async ({ dice = {}, missing_dice }) => {
      own = Object.entries(dice)
        .filter(([, faces]) => faces.length)
        .map(([name, faces]) => ({ op: "dice", action: JSON.parse(name)[0], dice: { [JSON.parse(name)[1]]: faces } }));
      const reply = await this.preview({ ...this.request(own), missing_dice, ...(missing_dice === "ask" && { new_dice: [] }) });
      const { needs } = reply.data;
      if (needs) needs.roll = JSON.stringify([needs.action, needs.roll]);
      return reply;
    };
    const first = { missing_dice: "ask" };
    const reply = await walkRolls(first, await send(first), send);
    if (reply?.ok) this.own = own;
    return reply;
  }

  /** Exactly what the preview showed, or nothing. */
  async store({ digest, new_dice }, how) {
    const { changes, ...more } = { ...this.request(), expect: digest, new_dice };
    const { reason } = this.kept;
    const reply = await (how === "what-if" ? whatIf(changes, more) : withProgress(write("POST", this.url, { changes, reason, ...more }, LONG)));
    if (reply.ok) begun.delete(this.key);
    return reply;
  }
}

export const reachesNothing = ({ changed, skipped, restored, new_dice }) => ![changed, skipped, restored, new_dice].flat().length;

/**
 * Preview a rewrite, ask, and make it. `changes` is left out for an adoption, and `words` has the dialog's
 * title and verb. `quietly` asks only if something else is affected. `opened` is how an entry that is being
 * edited read on its page. Answers the reply, or null if called off.
 */
export async function rewrite(url, changes, words, { quietly = false, opened } = {}) {
  const work = new Rewrite(url, changes);
  // The table's dice name the actions that they are for, which another edit may not have.
  const asked = JSON.stringify(work.changes);
  if (work.kept.closed?.asked === asked) work.own = work.kept.closed.own;
  work.kept.closed = null;
  let preview, news;
  for (let first = true; ; first = false) {
    if (!preview) {
      const reply = await work.preview();
      if (!reply.ok) return reply;
      preview = reply.data;
    }
    const edited = opened && preview.changed.find(({ action }) => action === changes[0].action);
    // A page's text has had its line ends made alike.
    const outdated = edited && edited.before.replace(/\r\n?/g, "\n") !== opened && OUTDATED;
    const { own, kept: typed, conflict } = work;
    const shown = { ...words, isCorrection: Boolean(changes), news: [news, outdated].filter(Boolean).join(" "), own, typed, forcing: conflict === "force" };
    const how = quietly && first && reachesNothing(preview) ? "make" : await showPreview(preview, shown);
    if (!how) {
      work.kept.closed = { asked, own };
      return null;
    }
    news = null;
    if (how === "force" || how === "skip") work.conflict = how;
    else if (how === "own-dice") {
      const reply = await work.takeOwnDice();
      if (reply && !reply.ok) news = reply.data.detail;
      if (!reply?.ok) continue;
    } else {
      const reply = await work.store(preview, how);
      if (isUnsure(reply)) {
        // It may have landed. The same request again finds that out, where a new preview would not.
        news = reply.data.detail;
        continue;
      }
      if (reply.data.code !== "preview_stale") return reply;
      news = STALE;
    }
    preview = null;
  }
}

/** Those who may not correct this branch get a what-if of their own instead. */
export function correct(changes, options) {
  if (!("runs" in page)) return whatIf(changes);
  const isGame = changes[0].op === "insert" && changes[0].with.type === "battle.report";
  const words = isGame ? { title: "Before you enter it", verb: "Enter the game" } : { title: "Before you correct it", verb: "Correct it" };
  return rewrite(`${page.branchApi}/corrections`, changes, words, options);
}

async function adopt(parent) {
  const reply = await rewrite(`${page.branchApi}/adopt`, undefined, { title: `Before ${parent} takes this story`, verb: "Adopt it" });
  if (reply?.data.code !== "parent_corrected") return reply;
  const link = (branch, action) => el("a", { class: "button quiet", href: `${branchPage(branch)}/log/${action}` }, `See it on ${branch}`);
  const entry = ({ action, was }) => el("li", {}, el("p", {}, was), el("div", { class: "buttons" }, link(parent, action), link(page.branch, action)));
  return ask("The two stories disagree", () => [
    el("p", {}, `This what-if and ${parent} have each changed the following in their own way, so nothing was adopted. Make the two agree, and try again.`),
    el("ul", { class: "plain consequences" }, reply.data.actions.map(entry)),
  ]);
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
  const done = () => leave(branchPage(target.dataset.adopt), "The what-if is now what happened.");
  pressed(target, () => adopt(target.dataset.adopt), done);
});
