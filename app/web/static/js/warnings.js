// Actions that were recorded with a warning. Each stays, from page to page, until it is kept or undone.

import { button, el, icon, page } from "./dom.js";
import { undo } from "./outbox.js";
import { stored } from "./stored.js";

const PREFIX = "warned:";
const box = document.getElementById("warnings");
let drawn;

const all = () => stored.under(PREFIX).filter(({ entry }) => entry.caller === page.caller).sort((a, b) => b.entry.order - a.entry.order);

function forget(action) {
  stored.delete(PREFIX + action);
  draw();
}

function notice({ entry, action, warnings }) {
  const takeBack = () => {
    forget(action);
    undo(entry, action);
  };
  return el(
    "div",
    { class: "warned", role: "group", "aria-label": `Warning: ${entry.label}` },
    el("p", {}, el("b", {}, icon("warning"), `Recorded: ${entry.label}`), warnings.flatMap((line) => [el("br"), line])),
    el("div", { class: "buttons tight" }, button("quiet", () => forget(action), "Keep it"), el("button", { type: "button", class: "quiet", "data-once": action, click: takeBack }, icon("undo"), "Undo")),
  );
}

/** Drawing the same again would swap a button from under a finger. */
function draw() {
  const wanted = all().map(({ action }) => action).join();
  if (wanted !== drawn) box.replaceChildren(...all().map(notice));
  drawn = wanted;
}

document.addEventListener("landed", ({ detail: { entry, data } }) => {
  const { action, warnings } = data;
  for (const each of data.dropped ?? []) stored.delete(PREFIX + each.action);
  if (action && warnings?.length) stored.set(PREFIX + action, { entry: { ...entry, body: null }, action, warnings });
  draw();
});
addEventListener("storage", draw);
draw();
