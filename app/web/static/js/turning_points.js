// A battle's turning points take seconds to find, so they are asked for after the page, one battle at a time.

import { call, isBusy } from "./api.js";
import { el, icon, page } from "./dom.js";
import { columns, stepOf, xOf } from "./timeline.js";

const MARKED = 3;
const moment = document.getElementById("transport").dataset;
const asked = new Map();
const found = new Map();
let queue = Promise.resolve();

/** An answer holds until its battle gains an event or is written out again, which play elsewhere does not do. */
function keyOf(battle) {
  const own = columns.filter((column) => column.battle === battle);
  return own.length ? `${battle} ${own.pop().lastSeq}` : null;
}

const linkTo = (point) => `${moment.replay}${moment.replay.includes("?") ? "&" : "?"}at=${point.seq}`;
const whatIf = (point) =>
  "mayBranch" in moment && el("button", { type: "button", class: "quiet", "data-what-if": JSON.stringify(point.changes) }, icon("branch"), "What if");

function listed(reply) {
  if (!reply) return [el("p", { class: "about" }, "Weighing every die…")];
  if (!reply.ok) return [el("p", {}, reply.data.detail)];
  const line = (point) =>
    el(
      "li",
      { class: "stacked" },
      el("span", {}, point.text),
      el("div", { class: "buttons tight" }, el("a", { class: "button quiet", href: linkTo(point), "data-go": true }, "See it"), whatIf(point)),
    );
  const { items, complete } = reply.data;
  return [
    items.length ? el("ol", { class: "plain ledger" }, items.map(line)) : el("p", {}, "No single die was found that would have changed anyone's fate."),
    complete ? "" : el("small", {}, "The battle is long, so not every die was followed."),
  ];
}

function marked(point) {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [link, step] = [make("a"), stepOf(point.seq)];
  if (xOf(step) === undefined) return [];
  const attributes = { href: linkTo(point), tabindex: -1, "data-go": "", "data-place": step, "data-action": point.action };
  for (const [name, value] of Object.entries(attributes)) link.setAttribute(name, value);
  link.appendChild(make("title")).textContent = point.text;
  const shape = link.appendChild(document.querySelector("#turning-key svg svg").cloneNode(true));
  shape.setAttribute("x", `${xOf(step)}%`);
  shape.setAttribute("y", "3.2em");
  return [link];
}

const battles = () => [...new Set(columns.map(({ battle }) => battle).filter(Boolean))];

/** Replace a part's content only when it stands for something else, or a finger on its way would miss. */
function fill(id, shows, content) {
  const part = document.getElementById(id);
  if (!part || part.shows === shows) return;
  part.shows = shows;
  part.replaceChildren(...content());
}

function show() {
  const points = battles().flatMap((battle) => found.get(keyOf(battle))?.data.items?.slice(0, MARKED) ?? []);
  fill("turning-marks", `${found.size} ${points.length}`, () => points.flatMap(marked));
  document.getElementById("turning-key")?.toggleAttribute("hidden", !points.length);
  document.getElementById("find-all").hidden = battles().every((battle) => asked.has(keyOf(battle)));
  const reply = found.get(keyOf(moment.battle));
  fill("turning-list", reply ?? null, () => listed(reply));
  const here = points.find((point) => point.action === moment.actionId);
  fill("turning-note", here ?? null, () => (here ? [el("b", {}, icon("dice"), " Turning point. "), here.text] : []));
}

function find(battle) {
  const key = keyOf(battle);
  if (!key || asked.has(key)) return asked.get(key);
  queue = queue.then(async () => {
    const reply = await call("GET", `${page.branchApi}/battles/${battle}/turning-points`);
    if (reply.status) found.set(key, reply);
    if (!reply.status || isBusy(reply)) asked.delete(key);
    show();
  });
  asked.set(key, queue);
  return queue;
}

/** Show what is known, and look for those of the moment's own battle. */
export function showTurningPoints() {
  find(moment.battle);
  show();
}

/** Look through the battles after a step, as far as `limit` says that the next highlight is. */
export async function findUpTo(step, limit) {
  for (const { battle, first, last } of columns) {
    if (battle && last > step && first <= limit()) await find(battle);
  }
}

document.getElementById("find-all").addEventListener("click", () => {
  battles().forEach(find);
  show();
});
