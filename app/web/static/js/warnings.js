// Actions that were recorded with a warning. Each stays, from page to page of its branch, until it is kept or undone.

import { button, counted, el, icon, page } from "./dom.js";
import { undo } from "./outbox.js";
import { stored } from "./stored.js";

const PREFIX = "warned:";
const box = document.getElementById("warnings");
let drawn;

const all = () => stored.under(PREFIX).filter(({ entry }) => entry.caller === page.caller && entry.branch === page.branchApi).sort((a, b) => b.entry.order - a.entry.order);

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

/** Only the newest is open, or a run of them would bury a phone's console. */
function earlier(warned) {
  const keepAll = () => all().forEach(({ action }) => forget(action));
  const summary = el("summary", {}, counted(warned.length, "earlier warning"));
  return el("details", { class: "waiting" }, summary, el("div", { class: "buttons" }, button("quiet", keepAll, "Keep them all")), warned.map(notice));
}

/** Drawing the same again would swap a button from under a finger. */
function draw() {
  const warned = all();
  const actions = warned.map(({ action }) => action);
  if (actions.join() !== drawn) box.replaceChildren(...warned.slice(0, 1).map(notice), ...(warned.length > 1 ? [earlier(warned.slice(1))] : []));
  drawn = actions.join();
  // An action has one Undo on the screen, and that is its warning's.
  for (const own of document.querySelectorAll("main button[data-once]")) own.hidden = own.dataset.once === actions[0];
}

document.addEventListener("landed", ({ detail: { entry, data } }) => {
  const { action, warnings } = data;
  for (const each of data.dropped ?? []) stored.delete(PREFIX + each.action);
  if (action && warnings?.length) stored.set(PREFIX + action, { entry: { ...entry, body: null }, action, warnings });
  draw();
});
addEventListener("storage", draw);
document.addEventListener("drawn", draw);
draw();
