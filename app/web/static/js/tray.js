// What is shown of the outbox: the actions that are waiting, and those that were refused.

import { aimedAnew, chooseTarget, radiosOf } from "./aim.js";
import { withRoll } from "./dice.js";
import { button, counted, el, icon, page } from "./dom.js";
import { connected } from "./live.js";
import { dismiss, entries, isDurable, retry, takeBack } from "./outbox.js";

const SLOW = 2500;
const tray = document.getElementById("outbox");
const tappedHere = new Set();
const drawnFrom = new WeakMap();
let stuck = false;

/** If this tap turns out to need a roll, ask at once. One from an earlier page waits in the tray. */
export const askForItsDice = ({ key }) => tappedHere.add(key);

const lacksDice = (entry) => entry.refused?.code === "dice_needed";

async function roll(entry) {
  tappedHere.delete(entry.key);
  const body = await withRoll(entry.body, entry.refused.needs);
  if (!body) return;
  askForItsDice(entry);
  retry(entry, body);
}

const undoButton = (entry) =>
  entry.path === "actions" &&
  el("button", { type: "button", class: "quiet", "data-once": entry.key, click: () => takeBack(entry) }, icon("undo"), "Undo", el("span", { class: "unseen" }, ` ${entry.label}`));

async function aimAgain(entry) {
  const id = await chooseTarget(entry.aim.name);
  if (id === null) return;
  askForItsDice(entry);
  retry({ ...entry, aim: { ...entry.aim, id } }, aimedAnew(entry.body, entry.aim.id, id));
}

/** Its target may have gone while it waited. The others are listed on the console. */
function anotherTarget(entry) {
  const { aim, body, refused } = entry;
  if (!aim?.id || refused.unsure || lacksDice(entry) || !JSON.stringify(body).includes(`"${aim.id}"`)) return null;
  if (aim.page !== location.pathname) return el("a", { class: "button quiet", href: aim.page }, "To the battle");
  return radiosOf(aim.name).length > 0 && button("quiet", () => aimAgain(entry), "Another target");
}

function again(entry) {
  if (lacksDice(entry)) return button("quiet", () => roll(entry), icon("dice"), "Roll");
  if (entry.refused.code === "already_done") return button("quiet", () => retry({ ...entry, seen: undefined }), "Do it again");
  return button("quiet", () => retry(entry), "Try again");
}

function refusal(entry) {
  const { can_force, detail, unsure } = entry.refused;
  const mayForce = "runs" in page && entry.path === "actions" && can_force;
  return el(
    "div",
    { class: "refused" },
    el("p", {}, el("b", {}, icon("warning"), `${unsure ? "Not confirmed" : "Not recorded"}: ${entry.label}`), el("br"), detail),
    el(
      "div",
      { class: "buttons tight" },
      anotherTarget(entry),
      again(entry),
      mayForce && button("quiet", () => retry(entry, { ...entry.body, force: true }), "Do it anyway"),
      entry.draft && !unsure && el("a", { class: "button quiet", href: entry.draft }, "Edit it"),
      button("quiet", () => dismiss(entry), "Dismiss"),
    ),
  );
}

function waitingList(waiting) {
  const warning = isDurable() ? "" : " Keep this page open: this browser cannot store them.";
  // A tap shows on its card, but a form has nowhere else.
  const open = Boolean(tray.querySelector("details[open]")) || waiting.some((entry) => entry.card === undefined || entry.delay);
  return el(
    "details",
    { class: "waiting", open },
    el("summary", {}, `${counted(waiting.length, "action")} waiting to be sent.${warning}`),
    waiting[0].delay && el("p", {}, waiting[0].delay),
    waiting.map((entry) => el("p", { class: "last" }, el("span", {}, entry.label), undoButton(entry))),
  );
}

/** Drawing the same again would swap a button from under a finger. */
function fill(box, facts, children) {
  const wanted = JSON.stringify(facts);
  if (drawnFrom.get(box) !== wanted) box.replaceChildren(...children().filter(Boolean));
  drawnFrom.set(box, wanted);
}

function pendingLine(own) {
  const last = own.at(-1);
  return last ? [el("span", {}, `Waiting: ${last.label}${own.length > 1 ? ` (and ${own.length - 1} more)` : ""}`), undoButton(last)] : [];
}

function draw() {
  const all = entries();
  const refused = all.filter((entry) => entry.refused);
  const waiting = all.filter((entry) => !entry.refused && !entry.takenBack);
  const facts = (list) => list.map((entry) => [entry.key, entry.refused, entry.delay, radiosOf(entry.aim?.name).length > 0]);
  // Once shown, the list stays until it is empty, or a flickering connection would make it blink.
  stuck = waiting.length > 0 && (stuck || !connected || Date.now() - waiting[0].order > SLOW);
  fill(tray, [facts(refused), stuck && facts(waiting)], () => [...refused.map(refusal), stuck && waitingList(waiting)]);
  for (const slot of document.querySelectorAll("[data-pending]")) {
    const own = waiting.filter((entry) => entry.card === slot.dataset.pending && entry.branch === page.branchApi);
    fill(slot, facts(own), () => pendingLine(own));
  }
  const due = all.find((entry) => lacksDice(entry) && tappedHere.has(entry.key));
  if (due && !document.querySelector("dialog[open]")) roll(due);
}

for (const name of ["outbox", "connection-changed", "drawn"]) document.addEventListener(name, draw);
setInterval(draw, SLOW);
draw();

// What stays in the tray must not lie over a form's buttons, or over the end of the page.
const lasting = [tray, document.getElementById("warnings")];
const makeRoom = () => document.documentElement.style.setProperty("--tray", `${lasting.reduce((sum, box) => sum + box.offsetHeight, 0)}px`);
const sizes = new ResizeObserver(makeRoom);
for (const box of lasting) sizes.observe(box);
