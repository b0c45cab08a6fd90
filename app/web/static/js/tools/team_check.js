// Checking a typed or uploaded team, and showing the verdict.

import { call } from "../api.js";
import { counted, el, icon, on } from "../dom.js";
import { read } from "../fields.js";
import { confirmed } from "../forms.js";
import { keepTeam } from "../teams.js";
import { changedLayout, drawLayout } from "./layout.js";
import { catchBack, guardMends, mendModel } from "./mending.js";
import { remarks } from "./recruits.js";
import { attempt, query, unfit, wasGuessed } from "./uploads.js";

const VERDICTS = {
  true: ["alive", "check", "Legal", "It keeps every limit"],
  false: ["dry", "cross", "Not legal", "It breaks a limit"],
  null: ["warn", "warning", "Unsure", "Some limits are unchecked"],
};
const [form, mode, listed, verdict, fielding] = ["team", "mode", "listed", "verdict", "fielding"].map((id) => document.getElementById(id));
const [input, encodings] = ["[type=file]", "[data-encoding]"].map((each) => form.querySelector(each));
const [layoutForm, toMend] = ["layout", "to-mend"].map((id) => document.getElementById(id));

/** How the file in hand is read, and what it gave: {encoding, layout, mends, sheet, models}. */
let file = {};
// Its box is emptied by a tap, even if no other file is then chosen.
let upload;

/** Where the same models are drawn again, what was chosen stays. */
function offer(models) {
  const { only, leader } = listed.hidden ? {} : read(form);
  const chip = ({ id, name }) => el("label", { class: "chip" }, el("input", { type: "checkbox", name: "", value: id, checked: only?.includes(id) ?? true }), name);
  const options = (chosen) => models.map(({ id, name }) => new Option(name, id, false, id === chosen));
  listed.querySelector(".chips").replaceChildren(...models.map(chip));
  listed.querySelector("[name=leader]").replaceChildren(new Option("Not chosen", ""), ...options(leader));
  toMend.replaceChildren(...options(toMend.value));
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
}

/** Check the team, with a `change` to how its file is read. That is kept unless the tracker refuses it. */
async function send(change = {}) {
  const route = `${form.action}/${mode.value}/team-checks`;
  const { models, theme, only, leader } = read(form);
  const { encoding, layout, mends } = { ...file, ...change };
  // Read another way, the file has other ids.
  const isReadAnew = "layout" in change || "encoding" in change;
  const chosen = isReadAnew ? {} : { leader, only: only?.join() };
  const asked = query({ theme, encoding, layout: JSON.stringify(layout), mends: JSON.stringify(mends), ...chosen });
  verdict.hidden = fielding.hidden = true;
  const reply = models ? await call("POST", route, { models, theme }) : ((await unfit(input, upload)) ?? (await call("POST", `${route}/roster?${asked}`, upload)));
  const report = reply.data;
  // A sheet that is refused still has its choices.
  if (!models && (reply.ok || report.sheet)) {
    file = { encoding, layout, mends, sheet: report.sheet, models: report.listed };
    listed.hidden ||= !reply.ok || isReadAnew;
    layoutForm.hidden = !report.sheet;
    if (report.sheet) drawLayout(layoutForm, report);
    if (!reply.ok) return { ok: true, data: report };
    offer(report.listed);
    encodings.hidden = !encoding && !wasGuessed(report);
  }
  if (!reply.ok) return reply;
  show(report);
  // Whoever is choosing columns may have more to choose.
  if (!isReadAnew) verdict.querySelector("h2").focus();
  if (report.legal === false) {
    if (file.mends) catchBack();
    return reply;
  }
  keepTeam(mode.value, { models: models ?? report.models, theme });
  for (const link of fielding.querySelectorAll("a")) link.hidden = link.dataset.mode !== mode.value;
  fielding.hidden = false;
  return reply;
}

async function readAgain(within, how) {
  const goesOn = !file.mends || (await confirmed("Reading the file another way undoes what you have mended.", "Read it again"));
  return goesOn && attempt(within, () => send({ ...how, mends: undefined }));
}

on("submit", "#team", (_, event) => {
  event.preventDefault();
  attempt(form, send);
});

on("change", "#team [type=file]", () => {
  [file, upload, form.elements.encoding.value] = [{}, input.files[0], ""];
  listed.hidden = encodings.hidden = layoutForm.hidden = true;
  if (input.files.length) attempt(form, send);
});

on("change", "#team [name=encoding]", async (select) => {
  await readAgain(form, { encoding: read(select) });
  select.value = file.encoding ?? "";
});

on("change", "#team [data-chooser]", (select) => (layoutForm.hidden = select.selectedIndex > 0 || !file.sheet));

on("change", "#layout input, #layout select", async (control) => {
  const isRead = await readAgain(layoutForm, { layout: changedLayout(file.layout ?? {}, file.sheet, control) });
  // Cells that were refused stay in their box, to be put right.
  if (!isRead && control.name !== "cells") drawLayout(layoutForm, file);
});

on("submit", "#layout", (_, event) => event.preventDefault());

on("click", "[data-mend]", () => {
  const models = file.models.map((each) => ({ ...each, listed_weapons: each.weapons }));
  const apply = (change) => {
    const mends = { models: { ...file.mends?.models } };
    change(mends);
    return send({ mends });
  };
  mendModel(models.find(({ id }) => id === toMend.value), models.filter(({ id }) => id !== toMend.value), apply);
});

// A team that may be fielded has been kept, with its mends.
guardMends(
  () => file.mends && fielding.hidden,
  async () => {
    if (!(await confirmed("Leaving undoes what you have mended.", "Leave"))) return false;
    file.mends = undefined;
    history.back();
    return true;
  },
);

// A verdict must never stand beside a team that it was not about.
on("input", "#team", (_, { target }) => target !== toMend && (verdict.hidden = fielding.hidden = true));
