// The timeline under the replay. It is fetched once, and a step only moves the mark of the moment along it.

import { documentOf, el } from "./dom.js";

const panel = document.getElementById("lives");
const chooser = panel.querySelector("select");
const drawn = () => document.getElementById("timeline");

/** The chapters that are drawn, each with its steps from `first` to `last`, and its `x` and `width` in percent. */
export let columns = [];

const columnOf = (step) => columns.find(({ first, last }) => first <= step && step <= last);

export function xOf(step) {
  const column = columnOf(step);
  return column && column.x + (column.width * (step - column.first + 0.5)) / column.room;
}

export function stepOf(seq) {
  const runs = JSON.parse(drawn().dataset.runs);
  return runs.reduce((step, [first, count]) => step + Math.max(0, Math.min(count, seq - first + 1)), columns[0].first - 1);
}

export function stepUnder(track, clientX) {
  const { left, width } = track.getBoundingClientRect();
  const x = (100 * (clientX - left)) / width;
  const column = columns.filter((each) => each.x <= x).pop() ?? columns[0];
  return Math.max(column.first, Math.min(column.last, column.first + Math.floor(((x - column.x) / column.width) * column.room)));
}

/** The nearest highlight after a step, or before it if `way` is -1: its link and step, and the step `beyond` this part. */
export function highlightFrom(step, action, way) {
  const ahead = (mark) => way * (mark.dataset.place - step);
  const marks = [...panel.querySelectorAll(".chapters [data-place]")].filter((mark) => ahead(mark) > 0 && mark.dataset.action !== action);
  const [nearest] = marks.sort((a, b) => ahead(a) - ahead(b));
  return { link: nearest?.getAttribute("href"), step: Number(nearest?.dataset.place ?? Infinity), beyond: drawn()?.dataset[way > 0 ? "later" : "earlier"] };
}

async function fetchTimeline(url) {
  const fetched = await fetch(url).then(documentOf).catch(() => null);
  const fresh = fetched?.getElementById("timeline");
  if (!fresh) return;
  panel.firstElementChild.replaceWith(fresh);
  columns = [...fresh.querySelectorAll("[data-column]")].map((node) => ({ ...JSON.parse(node.dataset.column), node }));
  chooser.replaceChildren(...columns.map(({ first, title }) => el("option", { value: first }, title)));
  chooser.hidden = false;
}

/** Scroll the timeline, and never the page, until the moment and whoever is in it can be seen. */
function keepInSight(x, row) {
  const reel = panel.querySelector(".reel");
  const [frame, head, track] = [reel, reel.querySelector(".chapters"), reel.querySelector(".track")].map((node) => node.getBoundingClientRect());
  const across = (track.left + (track.width * x) / 100 - frame.left) / frame.width;
  if (across < 0.35 || across > 0.75) reel.scrollLeft += (across - 0.55) * frame.width;
  const place = row?.getBoundingClientRect();
  if (place && (place.top < head.bottom || place.bottom > frame.bottom)) reel.scrollTop += place.top - (head.bottom + frame.bottom) / 2;
}

/** Mark a moment, fetching the timeline anew only if the story has changed or the moment is in another part. */
export async function markMoment({ step, head, lives, involved }) {
  if (drawn()?.dataset.head !== head || !columnOf(step)) await fetchTimeline(lives);
  const current = columnOf(step);
  if (!current) return;
  drawn().style.setProperty("--now", `${xOf(step)}%`);
  chooser.value = current.first;
  for (const column of columns) column.node.classList.toggle("current", column === current);
  for (const row of panel.querySelectorAll("[data-survivor]")) row.classList.toggle("involved", involved.split(" ").includes(row.dataset.survivor));
  // In a what-if the lines that fork are the point, and they are at the top.
  keepInSight(xOf(step), panel.querySelector(".differs.involved, .timeline:not(.forked) .involved"));
}
