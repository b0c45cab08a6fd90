// Reading a form as JSON, and putting the API's errors beside the fields that they name.
//
// A control gives its value under its `name`, and nothing when it is empty. `data-json` parses it,
// and `data-default` leaves that value out. An element with `data-group` (object, list, map, either or moment)
// gathers what is inside it under its `data-name`; a script may give it a `narrow` function to say what is sent.
// The name "..." spreads an object's fields among its neighbours.
//
// In an edit, `data-was` is what is stored, and is left out unless `data-always-sent`; `data-emptied` stands for
// nothing. A group with `data-edit` gives nothing until something in it is changed.

import { el, icon } from "./dom.js";

const NODES = "input[name], select[name], textarea[name], [data-group]";
const nameOf = (node) => node.dataset.name ?? node.getAttribute("name");
const isGroup = (node) => node.matches("form, [data-group]");
let errors = 0;

const inside = (group) =>
  [...group.querySelectorAll(NODES)].filter(
    (node) => node.parentElement.closest("form, [data-group]") === group && !node.disabled && !node.closest("[hidden]"),
  );

function controlValue(control) {
  const { type, value, dataset } = control;
  if (type === "checkbox" && !control.hasAttribute("value")) return control.checked;
  if (["checkbox", "radio"].includes(type) && !control.checked) return undefined;
  // What a browser cannot read as a number is sent as it is, for the API to refuse by name.
  if (control.validity.badInput) return "?";
  if (value.trim() === "") return undefined;
  if ("json" in dataset) return JSON.parse(value);
  if (type === "number" || ("loose" in dataset && /^\s*-?\d*[.,]?\d+\s*$/.test(value))) return Number(value.replace(",", "."));
  return "slug" in dataset ? value.trim().toLowerCase().replaceAll(/\s+/g, "-") : value.trim();
}

/** What is inside a group and has a value, as [key, value, node]. */
function entries(group) {
  const found = inside(group).map((node) => [nameOf(node), read(node), node]);
  const given = found.filter(([, value]) => value !== undefined);
  if (group.dataset.group === "list") return given.map(([, value, node], index) => [String(index), value, node]);
  const spread = ([name, value, node]) => (name === "..." ? Object.entries(value).map((entry) => [...entry, node]) : [[name, value, node]]);
  if (group.dataset.group !== "map") return given.flatMap(spread);
  return given.map(([, row, node]) => [row.key ?? "", "value" in row ? row.value : "", node]);
}

/** The campaign starts at midnight on day 1. With only a time, the day is today. */
function minuteOf({ day, time }, today) {
  if (day === undefined && time === undefined) return undefined;
  const [hours, minutes] = (time ?? "0:0").split(":").map(Number);
  const minute = (((day ?? today) - 1) * 24 + hours) * 60 + minutes;
  return Number.isNaN(minute) ? "?" : minute;
}

function held(node) {
  if (!isGroup(node)) return controlValue(node);
  const found = entries(node);
  if (node.dataset.group === "either") return found.at(-1)?.[1];
  if (node.narrow) return node.narrow(Object.fromEntries(found));
  if (node.dataset.group === "moment") return minuteOf(Object.fromEntries(found), node.elements.day.placeholder);
  if (!found.length && !node.matches("form, [data-required]")) return undefined;
  return node.dataset.group === "list" ? found.map(([, value]) => value) : Object.fromEntries(found);
}

function edited(node) {
  const value = held(node);
  return value === undefined ? JSON.parse(node.dataset.emptied) : value;
}

/** A value without what a form cannot keep: the order of keys and of `ticks`, line endings and outer spaces. */
function plainForm(value, ticks) {
  if (typeof value === "string") return value.replaceAll(/\r\n?/g, "\n").trim();
  if (Array.isArray(value)) return ticks ? [...new Set(value)].sort() : value.map((each) => plainForm(each));
  return value && typeof value === "object" ? Object.keys(value).sort().map((key) => [key, plainForm(value[key])]) : value;
}

export function isChanged(node) {
  if (!("was" in node.dataset)) return isGroup(node) ? inside(node).some(isChanged) : node.type !== "hidden" && read(node) !== undefined;
  const ticks = Boolean(node.querySelector(":scope > .chips"));
  const [now, was] = [edited(node), JSON.parse(node.dataset.was)].map((value) => JSON.stringify(plainForm(value, ticks)));
  return now !== was;
}

export function read(node) {
  if ("was" in node.dataset) return "alwaysSent" in node.dataset || isChanged(node) ? edited(node) : undefined;
  if (node.matches("[data-group][data-edit]") && !isChanged(node)) return undefined;
  const value = held(node);
  return JSON.stringify(value) === node.dataset.default ? undefined : value;
}

/** Unlike `pathOf`, it does not depend on what is filled in. A row of a list goes by its id. */
function placeOf(node) {
  const group = node.parentElement.closest("[data-group]");
  return `${group ? placeOf(group) : ""}.${nameOf(node) || node.querySelector(":scope > [type=hidden]")?.value}`;
}

/** Whether a form would send a field that `fresh`, its page as it is now, shows with another stored value. */
export function wouldOverwrite(form, fresh) {
  const stored = (node) => `${placeOf(node)}=${node.dataset.was}`;
  const now = new Set([...fresh.querySelectorAll("[data-was]")].map(stored));
  return [...form.querySelectorAll("[data-was]")].some((node) => read(node) !== undefined && !now.has(stored(node)));
}

/** The deepest field that a path such as rows.3.kills leads to. */
function locate(group, steps) {
  if (group.dataset.group === "either") return inside(group)[0] ? locate(inside(group)[0], steps) : group;
  if (!steps.length || !isGroup(group)) return group;
  const next =
    entries(group).find(([key]) => key === steps[0])?.[2] ?? inside(group).find((node) => nameOf(node) === steps[0]);
  if (!next) return group;
  return locate(next, group.dataset.group === "map" && steps[1] ? ["value", ...steps.slice(1)] : steps.slice(1));
}

/** The path of a field, as the API's errors would give it. */
export function pathOf(node) {
  const group = node.parentElement.closest("form, [data-group]");
  const step = entries(group).find((entry) => entry[2] === node)[0];
  return group.matches("form") ? step : `${pathOf(group)}.${step}`;
}

export function clearErrors(form) {
  for (const node of form.querySelectorAll(".error")) node.remove();
  for (const node of form.querySelectorAll("[aria-invalid]")) {
    node.removeAttribute("aria-invalid");
    node.removeAttribute("aria-describedby");
  }
}

/** Show a problem: each error beside its field, and the rest above the buttons. `extra` goes with the rest. */
export function showProblem(form, problem, ...extra) {
  const note = (text, ...more) =>
    el("div", { class: "error", role: "alert", id: `error-${++errors}`, tabindex: -1 }, icon("warning"), el("span", {}, text), ...more);
  const unplaced = [];
  let first;
  for (const [path, messages] of Object.entries(problem.errors ?? {})) {
    const node = locate(form, path.replace(/^(changes\.\d+\.with|actions\.\d+)\.?/, "").split("."));
    const text = messages.join(" ");
    if (node === form || node.type === "hidden") {
      unplaced.push(text);
      continue;
    }
    const error = note(text);
    (node.closest(".field") ?? (isGroup(node) ? node : node.parentElement)).append(error);
    for (let fold = node.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    if (!isGroup(node)) {
      node.setAttribute("aria-invalid", "true");
      node.setAttribute("aria-describedby", error.id);
    }
    first ??= isGroup(node) ? error : node;
  }
  if (unplaced.length || !first) {
    const rule = problem.rule && !problem.detail.includes(`(${problem.rule})`) ? ` (Rule ${problem.rule})` : "";
    const error = note((unplaced.join(" ") || problem.detail) + rule, ...extra);
    const buttons = form.querySelector(".buttons");
    if (buttons) buttons.before(error);
    else form.append(error);
    first ??= error;
  }
  first.focus();
}
