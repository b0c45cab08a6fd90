// Teams that have been checked, kept in the browser until they are fielded.

import { counted, page } from "./dom.js";
import { stored } from "./stored.js";

const MOST_KEPT = 8;
const nameFor = (mode) => `teams:${page.campaignApi}:${mode}`;
const keptTeams = (mode) => stored.get(nameFor(mode)) ?? [];

export function keepTeam(mode, team) {
  const others = keptTeams(mode).filter((each) => JSON.stringify(each) !== JSON.stringify(team));
  stored.set(nameFor(mode), [team, ...others].slice(0, MOST_KEPT));
}

function labelOf({ models }) {
  const size = models.reduce((sum, { count = 1 }) => sum + count, 0);
  const names = models.map(({ name, count = 1 }) => `${count > 1 ? `${count} × ` : ""}${name ?? "Model"}`);
  return `${counted(size, "model")}: ${names.slice(0, 4).join(", ")}${names.length > 4 ? "…" : ""}`;
}

// A form that opens over the console comes later than this script, and announces itself by an input.
function offerTeams() {
  for (const select of document.querySelectorAll("select[data-checked-teams]:empty")) {
    const teams = keptTeams(select.dataset.checkedTeams);
    select.append(...teams.map((team) => new Option(labelOf(team), JSON.stringify(team))));
    if (!teams.length) select.append(new Option("None has been checked in this browser", ""));
    else if (location.hash === "#checked") {
      const chooser = select.closest("form").querySelector("[data-chooser]");
      chooser.value = "checked";
      chooser.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}

document.addEventListener("input", offerTeams);
offerTeams();

// A typed model's weapon is free text, since it need not be a known one.
document.addEventListener("input", () => {
  if (!document.getElementById("weapon-names")) return;
  for (const box of document.querySelectorAll('[data-name=weapons] input[type=text][name=""]')) box.setAttribute("list", "weapon-names");
});
