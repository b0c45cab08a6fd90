// The dialog that shows what a change to the past would lead to. corrections.js acts on its answer.

import { ask, button, counted, el, icon } from "./dom.js";

const MAX_LISTED = 30;
const FATES = /^\/(survivors|zombies)\/([^/]+)(?:\/(status|wounds|bites|kills|count|stage|points)|\/weapons\/([^/]+)\/status)?$/;

const words = (value) => String(value).replaceAll(/[-_]/g, " ");
const was = (text) => el("del", {}, el("b", {}, "Was: "), text);
const now = (text) => el("ins", {}, el("b", {}, "Now: "), text);
const notice = (text) => el("p", { class: "notice" }, text);
const secretly = (line) => el("div", { class: "secret" }, el("b", {}, "Secret: "), line);

function section(title, items, ...more) {
  const list = (some) => el("ul", { class: "plain consequences" }, some.map((item) => el("li", {}, item)));
  const rest = items.slice(MAX_LISTED);
  const folded = rest.length > 0 && el("details", {}, el("summary", {}, `And ${rest.length} more`), list(rest));
  return items.length > 0 && el("section", {}, el("h3", {}, title), list(items.slice(0, MAX_LISTED)), folded, more);
}

/** Whether a survivor hides a bite, before the change or after it. */
function hides(id, { differences, state }) {
  const infection = `/survivors/${id}/infection`;
  const hid = ({ path, a }) => (path === infection && a?.secret) || (path === `${infection}/secret` && a);
  return state.survivors[id]?.infection?.secret || differences.some(hid);
}

function fates(preview) {
  const { differences, state } = preview;
  return differences.flatMap(({ path, a, b }) => {
    const [, kind, id, field, weapon] = path.match(FATES) ?? [];
    if (!kind) return [];
    const name = el("b", {}, (state[kind][id] ?? a).name ?? state.survivors[id]?.name ?? id);
    if (!field && !weapon) return [[name, b ? " is in the story." : " is no longer there."]];
    const line = [name, `, ${words(field ?? weapon)}: ${words(a)} → `, el("b", {}, words(b))];
    return [["status", "bites"].includes(field) && hides(id, preview) ? secretly(line) : line];
  });
}

function rolls(changes, preview) {
  const { survivors, zombies } = preview.state;
  return changes.flatMap(({ action, dice }) =>
    Object.entries(dice).map(([roll, faces]) => {
      const [kind, id] = roll.split(":");
      const whose = id && ((survivors[id] ?? zombies[id])?.name ?? words(id));
      const line = [whose && el("b", {}, whose), `${whose ? ", " : ""}${words(kind)}: `, el("b", {}, faces.join(", "))];
      const secret = kind === "infection" ? hides(id, preview) : kind === "bite" && preview.secret_actions?.includes(action);
      return secret ? secretly(line) : line;
    }),
  );
}

export function describe(preview, own, rollButton) {
  const rolled = rolls(preview.new_dice, preview);
  const lines = (some, tell) => some.map((each) => (preview.secret_actions?.includes(each.action) ? secretly(tell(each)) : tell(each)));
  const parts = [
    section("Is this a slip?", [...new Set(preview.warnings)]),
    section("How things will stand", fates(preview)),
    section("Missing from later games", [...new Set(preview.absent.map((each) => each.reason))]),
    section("Can no longer happen", lines(preview.skipped, (each) => [was(each.was), each.reason])),
    section("The table's dice", rolls(own, preview), !rolled.length && rollButton),
    section("New dice, rolled by the tracker", rolled, rollButton),
    section("Taken out", lines(preview.dropped, (each) => was(each.before))),
    section("Put in", lines(preview.added, (each) => now(each.after))),
    section("Comes back, now that it can happen", lines(preview.restored, (each) => now(each.after))),
    section("Turns out differently", lines(preview.changed, (each) => [was(each.brief_before ?? each.before), now(each.brief_after ?? each.after)])),
  ];
  return parts.some(Boolean) ? parts : [el("p", {}, "Nothing in the story changes.")];
}

/**
 * Answers "make", "own-dice", "force", "skip" or "what-if", or null. `own` are the table's dice so far, and
 * `typed.reason` follows the field, so that it outlasts the dialog.
 */
export function showPreview(preview, { title, verb, isCorrection, news, own, forcing, typed }) {
  return ask(title, (answer) => {
    const choice = (look, how, ...label) => button(look, () => answer(how), ...label);
    const reason = el("input", { type: "text", maxlength: 500, value: typed.reason, input: () => (typed.reason = reason.value) });
    const leftOut = preview.skipped.length;
    const mayForce = preview.can_keep_as_played && !forcing;
    return [
      news && el("p", { class: "notice", role: "alert" }, news),
      mayForce && notice("Some later play no longer fits, so it is left out or goes on without someone. “Keep as played” overrules that."),
      forcing && notice("Later play is kept as it was played, wherever the rules can be overruled."),
      ...describe(preview, own, choice("quiet", "own-dice", icon("dice"), own.length ? "Give our dice again" : "Roll our own dice")),
      el("div", { class: "field" }, el("label", {}, el("span", {}, "Reason, for the log"), reason)),
      el(
        "div",
        { class: "buttons pinned" },
        choice("primary", "make", leftOut ? `${verb}, and leave out ${counted(leftOut, "action")}` : verb),
        mayForce && choice("quiet", "force", "Keep as played…"),
        forcing && choice("quiet", "skip", "Follow the rules…"),
        isCorrection && choice("quiet", "what-if", "Only as a what-if"),
      ),
    ];
  });
}
