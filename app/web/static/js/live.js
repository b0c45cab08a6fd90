// Keeping a page up with its branch, and saying when that is not possible.

import { call } from "./api.js";
import { announce, documentOf, icon, morph, page } from "./dom.js";
import { toast } from "./toast.js";

const POLL_EVERY = 700;
const [LEAST_PATIENCE, MOST_PATIENCE] = [2500, 12_000];
const main = document.getElementById("main");
const banner = document.getElementById("connection");
let patience = LEAST_PATIENCE;
let drawing = 0;
let barred = null;

export let connected = true;

/** Draw a page in place of this one. False if it did not come, or a later one overtook it. */
export async function show(url) {
  const mine = ++drawing;
  try {
    const response = await fetch(url, { cache: "no-store", headers: { "X-Redraw": "1" }, signal: AbortSignal.timeout(15_000) });
    const fresh = await documentOf(response);
    if (mine !== drawing) return false;
    // What the page was about has been undone.
    if (response.status === 404) location.assign(page.home ?? `${page.root}/`);
    if (!response.ok) return false;
    for (const id of ["main", "clock"]) {
      const [old, now] = [document.getElementById(id), fresh.getElementById(id)];
      if (old && now) morph(old, now);
    }
    announce("drawn");
    return true;
  } catch {
    return false;
  }
}

let refreshing;

/** Draw this page again. It ends only once the page is at least as new as when it was called. */
export async function refresh() {
  let mine = (refreshing = show(location.href));
  while (!(await mine) && mine !== refreshing) mine = refreshing;
}

/** The last event that the page shows. */
export const head = () => Number(main.dataset.head);

export const catchUp = (seq) => "live" in main.dataset && seq > head() && refresh();

function warn() {
  const text = barred ?? (connected ? "" : "No connection. What you record is kept, and sent when it is back.");
  if (banner.textContent !== text) banner.replaceChildren(...(text ? [icon("warning"), text] : []));
  banner.hidden = !text;
}

async function poll() {
  // A page of no branch has only to learn that the connection is back.
  if (!document.hidden && (page.branchApi || !connected)) {
    const began = performance.now();
    const { ok, status, data } = await call("GET", page.branchApi ?? `${page.root}/healthz`, undefined, { patience });
    // A dead line is soon noticed, and a slow one is not taken for dead.
    patience = Math.min(Math.max(LEAST_PATIENCE, 3 * (performance.now() - began)), MOST_PATIENCE);
    const reasons = { 401: "You are signed out. Ask your GM for a new QR code.", 404: "This branch has been deleted." };
    if (status) barred = reasons[status] ?? null;
    warn();
    if (ok) await catchUp(data.head);
  }
  setTimeout(poll, POLL_EVERY);
}

document.addEventListener("connection", ({ detail }) => {
  const changed = connected !== detail;
  connected = detail;
  warn();
  if (changed) announce("connection-changed");
});

/** The browser would put its error page in this one's place. On the window, this comes after the page's own handlers. */
function stay(event) {
  if (connected || event.defaultPrevented) return;
  event.preventDefault();
  toast("That page needs the connection. This one goes on without it.", "bad");
}

addEventListener("click", (event) => event.target.closest?.("a[href]:not([href^='#'])") && stay(event));
addEventListener("submit", stay);
poll();
