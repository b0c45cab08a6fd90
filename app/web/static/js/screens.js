// Shortcuts on the everyday screens.

import "./controls.js";
import { on } from "./dom.js";
import "./teams.js";

function set(control, property, value) {
  control[property] = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

// Ticks one party and nobody else, or with no name everyone.
on("click", "[data-tick-party]", (chip) => {
  const { tickParty } = chip.dataset;
  for (const box of chip.closest("[data-group]").querySelectorAll("[data-party]")) set(box, "checked", !tickParty || box.dataset.party === tickParty);
});

// Fills in several fields at once.
on("click", "[data-sets]", (chip) => {
  for (const [name, value] of Object.entries(JSON.parse(chip.dataset.sets))) set(chip.form.elements[name], "value", value || "");
});

// A survivor's line counts only while their box is ticked.
on("input", "[data-fields-model]", (box) => (box.closest("fieldset").disabled = !box.checked));
