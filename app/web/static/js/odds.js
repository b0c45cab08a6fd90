// The exact odds of the attack in a form, kept up as it is filled in.

import "./controls.js";
import { call } from "./api.js";
import { el, page } from "./dom.js";
import { read } from "./fields.js";

const SETTLE = 200;
let box;
let asked = 0;
let timer;

// The fractions are exact, so their terms can be far past what a Number holds.
function value(fraction = "0") {
  const [top, bottom = 1n] = fraction.split("/").map(BigInt);
  return Number((top * 1_000_000n) / bottom) / 1_000_000;
}

const percent = (chance) => (chance < 0.005 ? "<1%" : chance > 0.995 && chance < 1 ? ">99%" : `${Math.round(chance * 100)}%`);

/** A model's name as the form has it, less the note in brackets. */
function nameOf(id) {
  const option = [...box.closest("form").querySelectorAll("option")].find((each) => each.value === JSON.stringify(id));
  return option?.textContent.replace(/ \([^()]*\)$/, "") ?? id;
}

function figure(chances, words) {
  const mean = Object.entries(chances).reduce((sum, [count, chance]) => sum + count * value(chance), 0);
  const average = Object.keys(chances).some((count) => count > 1) && el("small", {}, `${mean.toFixed(2)} on average`);
  return el("p", {}, el("b", {}, percent(1 - value(chances["0"]))), " ", el("span", {}, words), " ", average);
}

function draw({ kills, wounds, bites, losses, out_of_ammo: dry }) {
  // In a fight both sides can fall, and one figure for all of them would say nothing.
  const each = Object.entries(losses).map(([id, chances]) => [chances, `to fell ${nameOf(id)}`]);
  const atOwnRisk = read(box.closest("form")).survivor in losses;
  const falls = each.length > 1 || atOwnRisk ? each : [[kills, "to kill"]];
  const hurts = JSON.stringify(wounds) === JSON.stringify(kills) ? [] : [[wounds, "to wound"]];
  const possible = [...falls, ...hurts, [bites, "of a bite"], [dry, "to run dry"]].filter(([chances]) => chances["0"] !== "1");
  return possible.length ? possible.map((outcome) => figure(...outcome)) : [el("small", {}, "Nobody can be hurt by this.")];
}

async function update() {
  const mine = ++asked;
  const { ok, data } = await call("POST", `${page.branchApi}/odds`, read(box.closest("form")), { isWanted: () => mine === asked });
  if (mine !== asked) return;
  const excuses = { invalid: "The odds will show once the form is filled in.", offline: "No odds without a connection." };
  const excuse = excuses[data.code] ?? data.detail;
  box.replaceChildren(...(ok ? draw(data) : [el("small", {}, excuse)]));
}

export function showOdds(form) {
  if (!form?.querySelector("#odds")) return;
  box = form.querySelector("#odds");
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(update, SETTLE);
  });
  update();
}

showOdds(document.getElementById("odds")?.closest("form"));
