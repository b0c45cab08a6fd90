// Actions on their way to the tracker, whether tapped or sent from a form. Each is stored before it is sent,
// and keeps one Idempotency-Key for life, so it lands exactly once however often a page or a connection dies under it.

import { call, isUnsure, newKey } from "./api.js";
import { announce, page } from "./dom.js";
import { catchUp, connected } from "./live.js";
import { stored } from "./stored.js";

const RETRY_EVERY = 1000;
const PATIENCE = 8000;
// A name for each entry, so that two tabs never write over one another's.
const PREFIX = "outbox:";
const otherTabs = new BroadcastChannel("outbox");
const listeners = new Map();
let sending = false;

/** A key is only good for the token that used it, so another token's entry is shown and not sent. */
function asSeenHere(entry) {
  if (entry.caller === page.caller) return [entry];
  if (!entry.branch.startsWith(`${page.campaignApi}/`)) return [];
  const detail = "It was entered under an earlier sign-in. Look in the log before you try it again.";
  return [{ ...entry, refused: { detail, unsure: entry.tried } }];
}

export const entries = () => stored.under(PREFIX).flatMap(asSeenHere).sort((a, b) => a.order - b.order);
export const isDurable = () => stored.isDurable(PREFIX);
const current = ({ key }) => entries().find((each) => each.key === key);

function keep(entry) {
  stored.set(PREFIX + entry.key, entry);
  announce("outbox");
  return entry;
}

function remove({ key }) {
  stored.delete(PREFIX + key);
  announce("outbox");
}

/**
 * `path` is under the branch, and `label` names it while it waits. A tap's `card` is where it shows meanwhile.
 * A form's `draft` is the page that holds what was typed, which is forgotten once this lands. `aim` is the
 * target that it took. With `seen`, it is refused if someone has done the same since that event.
 */
export function queue({ path = "actions", body, ...more }) {
  const order = Math.max(Date.now(), ...entries().map((entry) => entry.order + 1));
  const entry = keep({ key: newKey(), order, caller: page.caller, branch: page.branchApi, path, body, ...more });
  flush();
  return entry;
}

/**
 * The reply to an entry, however long that takes, or null if it is withdrawn. A refusal leaves the outbox
 * for `form` to show, unless the form has gone from the page meanwhile.
 */
export function replyTo(entry, form) {
  return new Promise((resolve) => {
    listeners.set(entry.key, (reply) => {
      const refused = reply && !reply.ok;
      if (refused && form.isConnected) remove(entry);
      resolve(refused && !form.isConnected ? null : reply);
    });
    if (entry.refused && !entry.refused.unsure) hear({ key: entry.key, reply: { ok: false, data: entry.refused } });
  });
}

function hear({ key, reply }) {
  listeners.get(key)?.(reply);
  listeners.delete(key);
}

/** Any tab may be the one that sends an entry, so the tab with its form has to be told. */
function tell({ key }, reply) {
  hear({ key, reply });
  otherTabs.postMessage({ key, reply });
}

export function dismiss(entry) {
  remove(entry);
  tell(entry, null);
}

export function retry(entry, body = entry.body) {
  // A refusal stores no reply, so the key is still free.
  keep({ ...entry, caller: page.caller, body, refused: null });
  flush();
}

/** One that has been tried may have landed, so it is seen through and then dropped. */
export function takeBack(entry) {
  const now = current(entry);
  if (now?.tried) keep({ ...now, takenBack: true });
  else if (now) remove(now);
  tell(entry, null);
}

/** The key follows from the entry's, so that another tab makes the same undo and not a second one. */
export function undo({ key, order, caller, branch, label, card }, action) {
  const body = { changes: [{ op: "drop", action }] };
  keep({ key: `${key}-undo`, order, caller, branch, path: "corrections", body, label: `Undo: ${label}`, card, tried: true });
  flush();
}

function settle(entry, reply) {
  const { ok, data } = reply;
  const unsure = isUnsure(reply);
  if (ok && !entry.takenBack) announce("landed", { entry, data });
  if (ok && entry.takenBack) undo(entry, data.action);
  else if (ok && entry.draft) stored.delete(`draft:${entry.draft}`);
  if (ok || (entry.takenBack && !unsure) || data.code === "already_dropped") remove(entry);
  else keep({ ...entry, delay: null, refused: { ...data, unsure } });
  if (!unsure) tell(entry, reply);
}

/** False if it has to wait, and all that is behind it too. */
async function send(entry) {
  // One that was never tried can be taken back without troubling the tracker.
  if (!connected && !navigator.onLine) return false;
  if (!entry.tried) keep({ ...entry, tried: true });
  const url = `${entry.branch}/${entry.path}${entry.seen ? `?seen=${entry.seen}` : ""}`;
  const reply = await call("POST", url, entry.body, { key: entry.key, patience: PATIENCE });
  const { ok, status, data } = reply;
  // Until the page shows a tap it must go on waiting, or the Undo on its card would be the previous tap's.
  const followed = entries().some((each) => each.card === entry.card && each.order > entry.order && !each.refused);
  if (ok && entry.card !== undefined && !followed) await catchUp(data.head);
  const now = current(entry);
  if (now && status === 503) keep({ ...now, delay: data.detail });
  // These pass by themselves. Any other fault is shown, so that it cannot hold up those behind it.
  if (!status || status === 401 || status === 503) return false;
  if (now) settle(now, reply);
  return true;
}

async function flush() {
  if (sending) return;
  sending = true;
  try {
    let next;
    while ((next = entries().find((entry) => !entry.refused)) && (await send(next)));
  } finally {
    sending = false;
  }
}

if (page.caller) {
  flush();
  setInterval(flush, RETRY_EVERY);
  addEventListener("online", flush);
  addEventListener("storage", () => announce("outbox"));
  addEventListener("beforeunload", (event) => isDurable() || event.preventDefault());
  otherTabs.addEventListener("message", ({ data }) => hear(data));
}
