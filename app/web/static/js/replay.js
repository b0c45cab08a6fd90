// Scrubbing and playing. Each moment is a page from the server, drawn in place of the last.

import "./other_face.js";
import { ask, el, icon, on } from "./dom.js";
import { show } from "./live.js";
import { highlightFrom, markMoment, stepUnder } from "./timeline.js";
import { toast } from "./toast.js";
import { findUpTo, showTurningPoints } from "./turning_points.js";

const LINGER = 900;
const LINGER_ON_HIGHLIGHT = 2000;
const PER_LETTER = 12;
const transport = document.getElementById("transport");
const moment = transport.dataset;
const slider = transport.elements.step;
const playButton = document.getElementById("play");
const onlyHighlights = document.getElementById("only-highlights");
const linkTo = (name) => document.getElementById(`go-${name}`).getAttribute("href");
const linkToStep = (step) => `${moment.replay}${moment.replay.includes("?") ? "&" : "?"}step=${step}`;
let marking = Promise.resolve();
let moving = Promise.resolve();
let playing = null;
let scrubbedTo = null;

/** Whatever drew the page, a step or a correction, its address and the timeline follow. */
function follow() {
  history.replaceState(null, "", moment.here);
  if (scrubbedTo === null) slider.value = slider.getAttribute("value");
  marking = marking.then(() => markMoment({ ...moment, step: Number(moment.step) })).then(showTurningPoints);
}

/** Moves queue up, each working out its address from where the last one ended. */
function move(address) {
  return (moving = moving.then(async () => {
    const url = await address();
    return Boolean(url) && show(url);
  }));
}

/** The address of the next moment or highlight, or of the one before if `way` is -1. */
async function onward(way) {
  if (!onlyHighlights.checked) return linkTo(way > 0 ? "next" : "back");
  await marking;
  const step = Number(moment.step);
  const nearest = () => highlightFrom(step, moment.actionId, way);
  if (way > 0) await findUpTo(step, () => nearest().step);
  const { link, beyond } = nearest();
  return link ?? (beyond && linkToStep(beyond));
}

function pause() {
  playing = null;
  playButton.replaceChildren(icon("play"), "Play");
}

async function play() {
  const run = (playing = Symbol());
  const unlessPaused = (url) => playing === run && url;
  playButton.replaceChildren(icon("pause"), "Pause");
  await move(async () => !(await onward(1)) && unlessPaused(linkTo("first")));
  while (playing === run && (await move(async () => unlessPaused(await onward(1)))) && linkTo("next")) {
    await marking;
    const letters = document.querySelector(".told").textContent.length + document.getElementById("turning-note").textContent.length;
    await new Promise((resume) => setTimeout(resume, (onlyHighlights.checked ? LINGER_ON_HIGHLIGHT : LINGER) + PER_LETTER * letters));
  }
  if (playing === run) pause();
}

function go(address) {
  pause();
  move(address);
}

function scrub(step) {
  scrubbedTo = step;
  go(() => {
    const wanted = scrubbedTo && linkToStep(scrubbedTo);
    scrubbedTo = null;
    return wanted;
  });
}

playButton.addEventListener("click", () => (playing ? pause() : play()));
document.addEventListener("die-tapped", pause);
document.addEventListener("drawn", follow);
slider.addEventListener("input", () => scrub(slider.value));
on("change", "#lives select", (chooser) => scrub(chooser.value));
on("click", "#lives .track", (track, event) => event.target.closest("a") || scrub(stepUnder(track, event.clientX)));

on("click", "a[data-go]", (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const href = link.getAttribute("href");
  const way = { "go-back": -1, "go-next": 1 }[link.id];
  go(() => (way ? onward(way) : href));
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("select") || document.querySelector("dialog[open]")) return;
  const address = { ArrowLeft: () => onward(-1), ArrowRight: () => onward(1), Home: () => linkTo("first"), End: () => linkTo("last") }[event.key];
  if (address) go(address);
  else if (event.key === " " && !event.target.closest("button, summary, [type=checkbox]")) playButton.click();
  else return;
  event.preventDefault();
});

on("click", "#copy-link", (link, event) => {
  event.preventDefault();
  // navigator.clipboard is missing over plain HTTP, which is how a club's phones connect.
  const box = el("input", { readonly: true, value: link.dataset.link, "aria-label": "Link", focus: () => box.setSelectionRange(0, box.value.length) });
  ask("The link to this moment", (close) => {
    queueMicrotask(() => {
      box.focus();
      if (!document.execCommand("copy")) return;
      close();
      toast("The link is copied.");
    });
    return [box, el("small", {}, "It is selected: copy it by hand.")];
  });
});

on("click", "#big-screen", () => {
  const root = document.documentElement;
  if (root.classList.toggle("big-screen")) root.requestFullscreen?.();
  else if (document.fullscreenElement) document.exitFullscreen();
});
document.addEventListener("fullscreenchange", () => document.documentElement.classList.toggle("big-screen", Boolean(document.fullscreenElement)));

follow();
