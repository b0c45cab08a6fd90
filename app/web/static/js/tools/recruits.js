// Drawing the preview of an import.

import { counted, el } from "../dom.js";

const STATS = { ws: "WS", bs: "BS", s: "S", t: "T", w: "W", i: "I", a: "A", ld: "Ld", save: "Sv" };

export function statline(profile) {
  const shown = (key) => (profile[key] ? `${profile[key]}${key === "save" ? "+" : ""}` : "–");
  return el("dl", { class: "statline" }, Object.entries(STATS).map(([key, name]) => el("div", {}, el("dt", {}, name), el("dd", {}, shown(key)))));
}

function recruit({ id, name, profile, weapons, player, party, notes, points }) {
  const arms = weapons.map((weapon) => weapon.replaceAll("-", " ")).join(", ") || "no weapons";
  const about = [arms, player && `player: ${player}`, party && `party: ${party}`, points && counted(points, "point")];
  const box = el("input", { type: "checkbox", name: "", value: id, checked: true });
  return el(
    "div",
    { class: "recruit" },
    el("label", { class: "tick" }, box, el("span", {}, name, el("small", {}, about.filter(Boolean).join(" · ")))),
    statline(profile),
    notes && el("small", {}, notes),
  );
}

const tickAll = (look, words) => el("label", { class: `tick ${look}` }, el("input", { type: "checkbox", "data-all": true }), words);

/** The models under their units. A box marked data-all ticks all that its parent's parent holds. */
export function recruits(survivors) {
  const units = [];
  for (const each of survivors) {
    if (!units.length || units.at(-1).name !== each.unit) units.push({ name: each.unit, models: [] });
    units.at(-1).models.push(recruit(each));
  }
  const list = el("div", {}, tickAll("", "Everyone"));
  for (const { name, models } of units) {
    const unit = list.appendChild(el("div", {}, name && tickAll("unit", name)));
    for (const model of models) unit.append(model);
  }
  return list;
}

export function remarks({ skipped, warnings }) {
  const part = (title, lines) =>
    lines.length > 0 &&
    el("details", { class: "notice", open: true }, el("summary", {}, `${title} (${lines.length})`), el("ul", { tabindex: 0 }, lines.map((line) => el("li", {}, line))));
  const left = skipped.map(({ name, reason }) => [el("b", {}, name), `: ${reason}`]);
  return [part("Left out", left), part("Assumed or unknown", warnings)].filter(Boolean);
}
