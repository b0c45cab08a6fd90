// The dialogs in which a preview's models and new weapons are put right. Each hands `apply` a function
// that changes the mends, and closes once the tracker has accepted the result.

import { ask, el } from "../dom.js";
import { attempt } from "./uploads.js";

// A figure's label, its least and its most, and what a blank means where it may be left so.
const OF_MODELS = {
  ws: ["WS", 0, 10], bs: ["BS", 0, 10], s: ["Strength", 1, 20], t: ["Toughness", 1, 20], w: ["Wounds", 1, 100],
  i: ["Initiative", 1, 20], a: ["Attacks", 1, 20], ld: ["Leadership", 0, 12], move: ["Move", 0, 48],
  save: ["Save", 2, 6, "None"], invulnerable: ["Invulnerable", 2, 6, "None"],
};
const OF_WEAPONS = {
  short: ["Short range", 0, 999, "None"], long: ["Long range", 0, 999, "None"], s: ["Strength", 1, 20, "User's"], ap: ["AP", 1, 6, "None"],
  shots: ["Shots", 1, 20], shots_moving: ["Shots moving", 0, 20, "The same"], ammo: ["Ammo roll", 1, 6, "None"],
};
const USUAL_TRAITS = ["melee", "pistol", "two_handed", "power", "template", "blast", "thrown", "grenade", "random_shots"];
const REMOVE = "remove it";

// An iPhone leaves a page without asking, so Back is given a step to take within this one.
export const catchBack = () => history.state || history.pushState("mended", "", location.pathname + location.search);

/** While there are mends to lose, Back closes a dialog, or else `leave` asks and answers whether they went. */
export function guardMends(hasMends, leave) {
  addEventListener("beforeunload", (event) => hasMends() && event.preventDefault());
  addEventListener("popstate", async () => {
    if (!hasMends() || history.state || location.hash) return;
    const open = document.querySelector("dialog[open]");
    open?.close();
    if (open || !(await leave())) catchBack();
  });
}

export const spoken = (id) => id.replace(/[-_]/g, " ");

const field = (label, input, look = "wide") => el("div", { class: `field ${look}` }, el("label", {}, el("span", {}, label), input));
const nameBox = (value) => el("input", { value, required: true, maxlength: 120, autocomplete: "off" });

/** Boxes for figures, a function that gives those that were changed, and each box by its key. */
function figureBoxes(kinds, held) {
  const boxes = Object.entries(kinds).map(([key, [label, min, max, blank]]) => {
    const step = max === 999 ? "any" : 1;
    const input = el("input", { type: "number", inputmode: "decimal", min, max, step, required: !blank && key in held, placeholder: blank, value: held[key] });
    return { key, input, node: field(label, input, "is-number") };
  });
  const figures = () => boxes.map(({ key, input }) => [key, input.value === "" ? null : Number(input.value)]);
  const changed = () => Object.fromEntries(figures().filter(([key, value]) => value !== (held[key] ?? null)));
  return [el("div", { class: "fields thirds" }, boxes.map(({ node }) => node)), changed, Object.fromEntries(boxes.map(({ key, input }) => [key, input]))];
}

function dialog(title, parts, send) {
  return ask(title, (answer) => {
    const submit = async (event) => {
      event.preventDefault();
      if (await attempt(form, send)) answer(true);
      else form.querySelector(".error")?.scrollIntoView({ block: "end" });
    };
    const form = el("form", { class: "mending", submit }, parts, el("div", { class: "buttons pinned" }, el("button", { class: "primary" }, "Keep these changes")));
    return [form];
  });
}

/** `others` are the rest of the models on offer. */
export function mendModel(model, others, apply) {
  const name = nameBox(model.name);
  const [stats, changed] = figureBoxes(OF_MODELS, { move: 6, ...model.profile });
  const kind = (each) => `${each.unit} ${each.name.replace(/ \d+$/, "")}`;
  const alike = others.filter((each) => kind(each) === kind(model));
  const forAll = el("input", { type: "checkbox" });
  const near = [...others].sort((one, two) => (two.unit === model.unit) - (one.unit === model.unit));
  const fates = model.listed_weapons.map(() =>
    el("select", {}, new Option("Keep it", model.id), new Option("Remove it", REMOVE), near.map((each) => new Option(`Give it to ${each.name}`, each.id))),
  );
  const added = el("input", { maxlength: 120, autocomplete: "off" });
  const parts = [
    ...model.doubts.map((doubt) => el("small", { class: "doubt" }, doubt)),
    field("Name", name),
    stats,
    alike.length > 0 && el("label", { class: "tick" }, forAll, `Change the figures of the ${alike.length} like it too`),
    ...fates.map((select, at) => field(spoken(model.weapons[at]), select, "wide weapon")),
    field("Add a weapon, by its name", added),
  ];
  const change = ({ models }) => {
    const mend = (each, more) => (models[each.id] = { ...models[each.id], ...more });
    for (const each of [model, ...(forAll.checked ? alike : [])]) mend(each, { profile: { ...models[each.id]?.profile, ...changed() } });
    if (name.value !== model.name) mend(model, { name: name.value.trim() });
    const goingTo = (each) => model.listed_weapons.filter((_, at) => fates[at].value === each.id);
    mend(model, { weapons: [...goingTo(model), added.value.trim()].filter(Boolean) });
    for (const each of others) if (goingTo(each).length) mend(each, { weapons: [...each.listed_weapons, ...goingTo(each)] });
  };
  return dialog(`Mend ${model.name}`, parts, () => apply(change));
}

/** `listed` is the id that the file gave the weapon. */
export function mendWeapon(listed, given, apply) {
  const weapon = { shots: 1, traits: [], ...given };
  const name = nameBox(spoken(weapon.id));
  const [figures, changed, { long }] = figureBoxes(OF_WEAPONS, weapon);
  const ticks = [...new Set([...USUAL_TRAITS, ...weapon.traits])].map((value) => el("input", { type: "checkbox", value, checked: weapon.traits.includes(value) }));
  // A weapon with no figures is only taken to be for close combat.
  if (!long.value) long.addEventListener("input", () => (ticks[0].checked = ticks[0].defaultChecked && !long.value));
  const chips = el("div", { class: "chips" }, ticks.map((tick) => el("label", { class: "chip" }, tick, spoken(tick.value))));
  const parts = [
    field("Name", name),
    el("small", {}, "Under a name that the armoury knows, it becomes that weapon."),
    figures,
    el("fieldset", {}, el("legend", {}, "Traits"), chips),
  ];
  const change = ({ weapons }) => {
    const traits = ticks.some((tick) => tick.checked !== tick.defaultChecked) && ticks.filter((tick) => tick.checked).map((tick) => tick.value);
    const renamed = name.value !== name.defaultValue && { name: name.value.trim() };
    weapons[listed] = { ...weapons[listed], ...renamed, figures: { ...weapons[listed]?.figures, ...changed(), ...(traits && { traits }) } };
  };
  return dialog(`Mend the ${spoken(weapon.id)}`, parts, () => apply(change));
}
