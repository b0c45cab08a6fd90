// A short message about what has just happened.

import { el } from "./dom.js";

const MAX_LINES = 6;
const box = document.getElementById("toast");
let timer;

// A tap on a message puts it away, and must not reach the Wound button that it hides.
box.addEventListener("click", () => box.replaceChildren());

export function toast(lines, look = "") {
  const all = [lines].flat();
  const shown = all.length > MAX_LINES ? ["…", ...all.slice(-MAX_LINES)] : all;
  box.replaceChildren(el("div", { class: `toast ${look}` }, shown.map((line) => el("p", {}, line))));
  clearTimeout(timer);
  timer = setTimeout(() => box.replaceChildren(), 3000 + 50 * shown.join().length);
}

/** Go to another page, and show the message there. Back does not return to one that is `spent`. */
export function leave(url, lines = [], { spent = false } = {}) {
  try {
    sessionStorage.setItem("toast", JSON.stringify([lines].flat()));
  } finally {
    location[spent ? "replace" : "assign"](url);
  }
}

try {
  const waiting = JSON.parse(sessionStorage.getItem("toast"));
  sessionStorage.removeItem("toast");
  if (waiting?.length) toast(waiting);
} catch {
  // Storage is blocked, so no message can have been left.
}
