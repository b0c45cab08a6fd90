// Calls to the public API, with the session's cookie.

import { announce, documentOf, page } from "./dom.js";

const PATIENCE = 120_000;
const BUSY_TRIES = 3;
const LANDED = "Your earlier try did get through, and is recorded. Send this again only if you mean to enter both.";

/** crypto.randomUUID is missing over plain HTTP, which is how a club's phones connect. */
export const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** Signing in again in another tab leaves this page's token behind. Take the new one, if it is the same person's. */
async function renewCsrf(signal) {
  const response = await fetch(location.href, { cache: "no-store", signal });
  const { caller, csrf } = (await documentOf(response)).body.dataset;
  if (!csrf || caller !== page.caller) return false;
  page.csrf = csrf;
  return true;
}

let drops = 0;

function dropped() {
  drops++;
  announce("connection", false);
}

addEventListener("offline", dropped);

/** Whether heavy work was put off. */
export const isBusy = ({ data }) => ["busy", "too_many_requests"].includes(data.code);

/**
 * Answers {ok, status, data, replayed}, and never throws. A status of 0 means that no answer came, so a
 * write may or may not have landed: send it again under the same key. What is put off is asked
 * for again a few times, while it `isWanted`.
 */
export async function call(method, url, body, { key, head, patience = PATIENCE, isWanted = () => true } = {}) {
  const headers = {};
  const raw = body instanceof Blob || body instanceof FormData;
  if (body !== undefined && !raw) headers["Content-Type"] = "application/json";
  if (key) headers["Idempotency-Key"] = key;
  if (head) headers["If-Match"] = `"${head}"`;
  const signal = AbortSignal.timeout(patience);
  let wait, dropsBefore;
  const attempt = async () => {
    dropsBefore = drops;
    headers["X-CSRF-Token"] = page.csrf ?? "";
    const response = await fetch(url, { method, headers, body: raw ? body : JSON.stringify(body), cache: "no-store", signal });
    const { ok, status } = response;
    // Anything but JSON is from something in between, such as a proxy or a hall's sign-in portal.
    const data = status === 204 ? {} : await response.json();
    if (!ok && !data.code) throw new Error("Every refusal of the tracker's has a code.");
    wait = isBusy({ data }) && Number(response.headers.get("Retry-After"));
    return { ok, status, data, replayed: response.headers.has("Idempotency-Replayed") };
  };
  try {
    let reply = await attempt();
    if (reply.data.code === "csrf" && (await renewCsrf(signal))) reply = await attempt();
    for (let tries = 1; wait && tries <= BUSY_TRIES; tries++) {
      // Longer each time, and not in step with every other phone.
      await new Promise((resume) => setTimeout(resume, 1000 * wait * (tries + Math.random())));
      if (!isWanted()) break;
      reply = await attempt();
    }
    // An answer that was on its way when the line dropped is no sign that it is back.
    if (drops === dropsBefore) announce("connection", true);
    return reply;
  } catch {
    dropped();
    const detail = "The tracker did not answer. Try again when the connection is back: nothing will be entered twice.";
    return { ok: false, status: 0, data: { code: "offline", detail } };
  }
}

/** Whether a reply leaves it unknown what became of an earlier try under the same key. */
export const isUnsure = ({ status, data }) => !status || status >= 500 || status === 401 || data.code === "csrf";

const unanswered = new Map();

/**
 * A write that is safe to repeat, for what is not an action: those go through the outbox. Until one is
 * answered, the next of its kind takes the same key, so that it cannot land twice even if it was edited meanwhile.
 */
export async function write(method, url, body, options = {}) {
  const kind = `${method} ${url}`;
  if (!unanswered.has(kind)) unanswered.set(kind, options.key ?? newKey());
  const reply = await call(method, url, body, { ...options, key: unanswered.get(kind) });
  if (!isUnsure(reply)) unanswered.delete(kind);
  const { code } = reply.data;
  return code === "idempotency_key_reused" ? { ...reply, data: { code, detail: LANDED } } : reply;
}

/** A reply's sentences. One of which nothing may be shown is still acknowledged. */
export function storyOf({ events = [] }) {
  // A fortnight's meals would crowd out what else happened in it.
  const night = events.filter(({ type }) => type === "midnight.passed").pop();
  const told = events.filter((each) => each.text && (each.type !== "midnight.passed" || each === night));
  const lines = told.map(({ text, secret }) => (secret ? `Secret: ${text}` : text));
  return isAllWithheld(events) ? ["Recorded in secret."] : lines;
}

export const isAllWithheld = (events = []) => events.length > 0 && events.every(({ type }) => type === "withheld");
