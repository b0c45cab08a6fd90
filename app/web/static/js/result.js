// Who won is either some of the sides, or one of the plain results. parts/result.html draws it.

import { on } from "./dom.js";

const LONGEST_RESULT = 120;
const isWinner = (box) => "winner" in box.dataset;

/** The result in words follows from the winners, so the two cannot disagree. */
function sayWinners(control) {
  const names = [...control.querySelectorAll(":not([hidden]) > [data-winner]:checked")].map((box) => box.value);
  const words = `${new Intl.ListFormat("en-GB").format(names)} won`;
  // A game's own result is kept for as long as its winners are.
  const kept = "keepsResult" in control.dataset && [...control.querySelectorAll("[type=checkbox]")].every((box) => box.checked === box.defaultChecked);
  if ("keepsResult" in control.dataset) control.querySelector("[data-result-words]").hidden = !kept;
  control.querySelector("[data-winners-said]").value = kept || !names.length ? "" : words.length > LONGEST_RESULT ? "Shared win" : words;
}

function addSide(template, name) {
  const node = template.content.firstElementChild.cloneNode(true);
  const input = node.querySelector("input");
  node.dataset.side = node.querySelector("[data-side-name]").textContent = name;
  input[isWinner(input) ? "value" : "name"] = name;
  template.before(node);
}

/** Offer just these parties and players. What is hidden is not sent. */
export function offerSides(control, names) {
  for (const template of control.querySelectorAll("template")) {
    const drawn = [...template.parentElement.querySelectorAll("[data-side]")];
    for (const node of drawn) node.hidden = !names.has(node.dataset.side);
    for (const name of names) if (!drawn.some((node) => node.dataset.side === name)) addSide(template, name);
    template.parentElement.hidden = !names.size;
  }
  sayWinners(control);
}

on("input", "[data-result] [type=checkbox]", (box) => {
  const control = box.closest("[data-result]");
  for (const other of control.querySelectorAll("[type=checkbox]")) {
    if (box.checked && other !== box && !(isWinner(box) && isWinner(other))) other.checked = false;
  }
  sayWinners(control);
});

on("input", "[data-one-side] [type=checkbox]", (box) => {
  for (const other of box.closest("[data-one-side]").elements) if (other !== box) other.checked = false;
});

addEventListener("pageshow", () => document.querySelectorAll("[data-result]").forEach(sayWinners));
