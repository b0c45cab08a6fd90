// Forms that write through the API.
//
// <form data-post="URL"> sends its fields as JSON, with the pressed button's name and value. <form data-action="LABEL">
// sends them as an action, through the outbox; with data-replaces, data-before or data-time, as a correction instead.
// Either may have data-method, data-confirm (a question), data-done (a message) and data-then (the next page, in
// which {id} stands for that field of the reply). On success it fires "done", with the reply as detail.
// With data-asks, on the form or the pressed button, the action goes to the GM as a proposal.
// One with data-edit sends nothing unless something in it was changed. Ticks within [data-one-at-least] get
// that message if none is ticked. A script may give a form a `prepare` function, which answers whether to send it.

import { storyOf, write } from "./api.js";
import { propose } from "./asking.js";
import { correct } from "./corrections.js";
import { walkRolls } from "./dice.js";
import { ask, button, documentOf, el, on, page } from "./dom.js";
import { readEffects } from "./effects.js";
import { clearErrors, isChanged, read, showProblem, wouldOverwrite } from "./fields.js";
import { connected, head, refresh } from "./live.js";
import { entries, queue, replyTo } from "./outbox.js";
import { leave, toast } from "./toast.js";

const FORMS = "form[data-post], form[data-action]";
const IN_THE_PRESENT = "[data-action]:not([data-replaces], [data-before], [data-time])";
const OVERWRITES = "What you are saving has been changed since this page was opened. Saving replaces that change. To keep it, reload the page and make yours again.";

export const confirmed = (question, label) =>
  ask(label, (answer) => [
    el("p", {}, question),
    el("div", { class: "buttons" }, button("danger", () => answer(true), label), button("quiet", () => answer(null), "Cancel")),
  ]);

const enqueue = (form, body) => queue({ body, label: form.dataset.action, draft: form.dataset.draft, ...form.queuedWith });

/** A form is locked while it is on its way, since an edit made meanwhile would be lost. */
async function whileLocked(form, work) {
  const focused = document.activeElement;
  form.inert = true;
  const result = await work();
  form.inert = false;
  if (form.contains(focused)) focused.focus({ preventScroll: true });
  return result;
}

const seeThrough = (form, entry) =>
  whileLocked(form, async () => walkRolls(entry.body, await replyTo(entry, form), (body) => replyTo(enqueue(form, body), form)));

/** An edit's page as it is now, as {gone, fresh}. With no connection that is not known, and the edit waits like any action. */
async function lookAgain(form) {
  if (!connected || !form.matches(`main [data-edit]${IN_THE_PRESENT}`)) return {};
  const look = async () => {
    const response = await fetch(location.href, { cache: "no-store", signal: AbortSignal.timeout(15_000) });
    return { gone: response.status === 404, fresh: response.ok && (await documentOf(response)) };
  };
  return whileLocked(form, () => look().catch(() => ({})));
}

async function send(form, body) {
  const { post, method = "POST", replaces, opened, before, time } = form.dataset;
  if ("asks" in form.dataset) return propose(form, body);
  if (replaces) return correct([{ op: "replace", action: replaces, with: body }], { opened });
  if (before) return correct([{ op: "insert", before, with: body, keep_times: body.type === "battle.report" }]);
  if (time) return correct([{ op: "insert", time: Number(time), with: body }]);
  if (post) return write(method, post, method === "DELETE" ? undefined : body);
  const { gone, fresh } = await lookAgain(form);
  if (gone) return { ok: false, data: { detail: "This has been removed since the page was opened, so nothing was saved." } };
  if (fresh && wouldOverwrite(form, fresh) && !(await confirmed(OVERWRITES, "Replace it"))) return null;
  if ("stepOfTable" in form.dataset) form.queuedWith = { seen: head() };
  return seeThrough(form, enqueue(form, body));
}

/** `more` are fields beside the form's own. */
async function submit(form, more, sending = () => send(form, { ...read(form), ...more })) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  form.dataset.touched = "";
  clearErrors(form);
  const reply = await sending();
  // A form that is leaving stays busy, so that a second press cannot send it again.
  if (!reply?.ok || !form.dataset.then) form.ariaBusy = null;
  if (reply?.ok) await finish(form, reply);
  else if (reply?.data.code === "already_done") await finish(form, { data: { events: [{ text: reply.data.detail }] } });
  else if (reply) {
    const mayForce = "runs" in page && !("asks" in form.dataset) && reply.data.can_force;
    const mayAsk = reply.data.code === "not_allowed" && form.matches("[data-action]:not([data-asks], [data-replaces])");
    const force = mayForce && button("", () => submit(form, { ...more, force: true }), "Do it anyway");
    const remedy = mayForce && form.matches(IN_THE_PRESENT) && reply.data.remedy;
    const ways = [
      remedy && button("primary", () => submit(form, more, () => sendAfter(form, remedy, more)), remedy.label),
      force,
      mayAsk && button("", () => askInstead(form, more), "Ask the GM"),
    ].filter(Boolean);
    showProblem(form, reply.data, ...ways);
  }
}

/** Take the actions that a refusal named as its remedy, and send the form again. */
async function sendAfter(form, { label, actions }, more) {
  for (const body of actions) {
    const reply = await replyTo(queue({ body, label }), form);
    if (!reply?.ok) return reply;
  }
  return send(form, { ...read(form), ...more });
}

const askInstead = (form, more) => submit(form, more, () => propose(form, { ...read(form), ...more }));

async function finish(form, { data, left, replayed, told }) {
  const { post, then, done } = form.dataset;
  form.dispatchEvent(new CustomEvent("done", { detail: data, bubbles: true }));
  // The outbox tries again by itself, so a replay is news only to someone who pressed twice.
  const lines = [...(post && replayed ? ["This had already got through:"] : []), ...(told ?? (done ? [done] : storyOf(data)))];
  // An action's warnings stay in the tray, beside its Undo.
  if (post) lines.push(...(data.warnings ?? []));
  if (left) return;
  const known = { ...data, battle: data.events?.find((event) => event.battle)?.battle };
  // Nothing has happened yet, so there is no new page to go to.
  if (told && then?.includes("{")) return leave(page.home, lines);
  if (then) return leave(then.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(known[name])), lines, { spent: form.matches("[data-action]:not([data-draft])") });
  if (lines.length) toast(lines);
  form.reset();
  delete form.dataset.touched;
  await refresh();
}

on("submit", FORMS, async (form, event) => {
  event.preventDefault();
  const { name, value, textContent } = event.submitter ?? {};
  if (!(await readEffects(form)) || (form.prepare && !(await form.prepare()))) return;
  if ("edit" in form.dataset && !isChanged(form)) return finish(form, { data: { events: [{ text: "Nothing was changed." }] } });
  const unticked = [...form.querySelectorAll("[data-one-at-least]")].find((group) => !group.closest("[hidden]") && !group.querySelector(":checked"));
  if (unticked) {
    clearErrors(form);
    return showProblem(form, { detail: unticked.dataset.oneAtLeast });
  }
  if (form.dataset.confirm && !(await confirmed(form.dataset.confirm, textContent.trim()))) return;
  if (event.submitter?.matches("[data-asks]")) return askInstead(form, {});
  submit(form, name ? { [name]: "json" in event.submitter.dataset ? JSON.parse(value) : value } : {});
});

on("input", FORMS, (form) => (form.dataset.touched = ""));

// A draft that was sent from an earlier page is still the same entry, and must not be sent as a second one.
// By this event the page's own script has filled the draft in, so a refusal finds its row.
addEventListener("DOMContentLoaded", () => {
  for (const form of document.querySelectorAll("form[data-draft]")) {
    const entry = entries().find(({ draft, takenBack }) => draft === form.dataset.draft && !takenBack);
    if (entry) submit(form, {}, () => seeThrough(form, entry));
  }
});

// The Back button can bring a page back just as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  // It may have missed the reply to what it sent.
  if (document.querySelector("form[inert]")) location.reload();
  for (const form of document.querySelectorAll("form[aria-busy]")) form.ariaBusy = null;
});
