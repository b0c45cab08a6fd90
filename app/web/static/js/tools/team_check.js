// Checking a typed or uploaded team, and showing the verdict.

import { call } from "../api.js";
import { counted, el, icon, on } from "../dom.js";
import { read } from "../fields.js";
import { keepTeam } from "../teams.js";
import { remarks } from "./recruits.js";
import { attempt, query, unfit, wasGuessed } from "./uploads.js";

const VERDICTS = {
  true: ["alive", "check", "Legal", "It keeps every limit"],
  false: ["dry", "cross", "Not legal", "It breaks a limit"],
  null: ["warn", "warning", "Unsure", "Some limits are unchecked"],
};
const [form, mode, listed, verdict, fielding] = ["team", "mode", "listed", "verdict", "fielding"].map((id) => document.getElementById(id));
const [input, encodings] = ["[type=file]", "[data-encoding]"].map((each) => form.querySelector(each));

function offer(ids) {
  const models = Object.entries(ids);
  const chip = ([id, name]) => el("label", { class: "chip" }, el("input", { type: "checkbox", name: "", value: id, checked: true }), name);
  listed.querySelector(".chips").replaceChildren(...models.map(chip));
  listed.querySelector("select").replaceChildren(new Option("Not chosen", ""), ...models.map(([id, name]) => new Option(name, id)));
  listed.hidden = false;
}

function show({ legal, points, breaches, unchecked, passed, warnings = [] }) {
  const [look, symbol, word, title] = VERDICTS[legal];
  const part = (heading, mark, shape, findings) => {
    const line = ({ rule, detail }) => el("li", { class: `result ${mark}` }, icon(shape), el("span", {}, `${detail} `, el("small", {}, rule)));
    return findings.length ? [el("h3", {}, heading), el("ul", { class: "plain" }, findings.map(line))] : [];
  };
  const heading = el("h2", { tabindex: -1 }, breaches.length > 1 ? `It breaks ${breaches.length} limits` : title);
  verdict.className = `card ${look}`;
  verdict.replaceChildren(
    el("header", {}, heading, el("span", { class: "stamp" }, icon(symbol), word)),
    el("p", {}, `${mode.selectedOptions[0].text}${points === null ? "" : ` · ${counted(points, "point")}`}`),
    el("div", { class: "remarks" }, remarks({ warnings })),
    ...part("Broken", "dry", "cross", breaches),
    ...part("To check by hand", "warn", "warning", unchecked),
    ...part("Kept", "alive", "check", passed),
  );
  verdict.hidden = false;
  heading.focus();
}

async function check() {
  const route = `${form.action}/${mode.value}/team-checks`;
  const { models, theme, only, leader, encoding } = read(form);
  const report = await attempt(form, async () => {
    verdict.hidden = fielding.hidden = true;
    if (models) return call("POST", route, { models, theme });
    return (await unfit(input)) ?? call("POST", `${route}/roster?${query({ theme, leader, encoding, only: only?.join() })}`, input.files[0]);
  });
  if (report?.ids && listed.hidden) offer(report.ids);
  if (!report) return;
  if (report.warnings) encodings.hidden = !encoding && !wasGuessed(report);
  show(report);
  if (report.legal === false) return;
  keepTeam(mode.value, { models: models ?? report.models, theme });
  for (const link of fielding.querySelectorAll("a")) link.hidden = link.dataset.mode !== mode.value;
  fielding.hidden = false;
}

on("submit", "#team", (_, event) => {
  event.preventDefault();
  check();
});

// Another file, or another encoding, has other ids.
on("change", "#team [type=file], #team [name=encoding]", (changed) => {
  if (changed === input) [form.elements.encoding.value, encodings.hidden] = ["", true];
  listed.hidden = true;
  if (input.files.length) check();
});

// A verdict must never stand beside a team that it was not about.
on("input", "#team", () => (verdict.hidden = fielding.hidden = true));
