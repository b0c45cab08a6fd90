// Drawing the preview of an import.

import { counted, el, icon } from "../dom.js";
import { spoken } from "./mending.js";

const STATS = { ws: "WS", bs: "BS", s: "S", t: "T", w: "W", i: "I", a: "A", ld: "Ld", save: "Sv" };

export function statline(profile) {
  const shown = (key) => (profile[key] ? `${profile[key]}${key === "save" ? "+" : ""}` : "–");
  return el("dl", { class: "statline" }, Object.entries(STATS).map(([key, name]) => el("div", {}, el("dt", {}, name), el("dd", {}, shown(key)))));
}

const mendButton = (what, id, name) =>
  el("button", { type: "button", class: "quiet square", [`data-mend-${what}`]: id, "aria-label": `Mend ${name}` }, icon("pencil"));

function recruit({ id, name, profile, weapons, player, party, notes, points, doubts, counters, items, marks }, ticked, mend) {
  const arms = weapons.map(spoken).join(", ") || "no weapons";
  const save = profile.invulnerable && `${profile.invulnerable}+ invulnerable`;
  const balances = Object.entries(counters).map(([what, balance]) => `${what} ${balance}`);
  const pack = Object.entries(items).map(([what, count]) => (count > 1 ? `${what} ×${count}` : what));
  const move = (profile.move ?? 6) !== 6 && `moves ${profile.move}"`;
  const about = [arms, save, move, ...balances, ...pack, ...marks, player && `player: ${player}`, party && `party: ${party}`, points && counted(points, "point")];
  const box = el("input", { type: "checkbox", name: "", value: id, checked: ticked });
  const label = el("label", { class: "tick" }, box, el("span", {}, name, el("small", {}, about.filter(Boolean).join(" · "))));
  return el(
    "div",
    { class: "recruit" },
    el("div", { class: "mendable" }, label, mendButton("model", id, name)),
    statline(profile),
    notes && el("small", {}, notes),
    doubts.length > 0 && el("small", { class: "doubt" }, doubts.join(" ")),
    mend && el("small", {}, "You have mended this one, and it is imported as it stands here."),
  );
}

function newWeapon([listed, { id, short, long, s, ap, shots, ammo, traits = [] }]) {
  const rate = traits.includes("random_shots") ? `D${shots} shots` : shots > 1 && `${shots} shots`;
  const named = traits.filter((trait) => trait !== "random_shots").map(spoken);
  const about = [long && `${short}"/${long}"`, s ? `S${s}` : "user's Strength", ap && `AP${ap}`, rate, ammo && `ammo ${ammo}+`, ...named];
  const words = el("span", {}, el("b", {}, spoken(id)), el("small", {}, about.filter(Boolean).join(" · ")));
  return el("div", { class: "mendable" }, words, mendButton("weapon", listed, `the ${spoken(id)}`));
}

export function newWeapons({ new_weapons }) {
  const rows = Object.entries(new_weapons).map(newWeapon);
  return rows.length ? [el("div", { class: "unit" }, "New to the armoury"), ...rows] : [];
}

const tickAll = (look, words) => el("label", { class: `tick ${look}` }, el("input", { type: "checkbox", "data-all": true }), words);

/** The models under their units. A box marked data-all ticks all that its parent's parent holds. */
export function recruits(survivors, unticked, mends) {
  const units = [];
  for (const each of survivors) {
    if (!units.length || units[units.length - 1].name !== each.unit) units.push({ name: each.unit, models: [] });
    units[units.length - 1].models.push(recruit(each, !unticked.has(each.id), mends[each.id]));
  }
  const list = el("div", {}, tickAll("", "Everyone"));
  for (const { name, models } of units) {
    const unit = list.appendChild(el("div", {}, name && tickAll("unit", name)));
    for (const model of models) unit.append(model);
  }
  return list;
}

export function remarks({ skipped = [], warnings }) {
  const part = (title, lines) =>
    lines.length > 0 &&
    el("details", { class: "notice", open: true }, el("summary", {}, `${title} (${lines.length})`), el("ul", { tabindex: 0 }, lines.map((line) => el("li", {}, line))));
  const left = skipped.map(({ name, reason }) => [el("b", {}, name), `: ${reason}`]);
  return [part("Left out", left), part("Assumed or unknown", warnings)].filter(Boolean);
}
