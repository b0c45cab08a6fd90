// Spending stores, and warning of an advance that outlasts them.

import { on } from "./dom.js";
import { read } from "./fields.js";

on("click", "[data-sign]", (press) => {
  press.value = press.dataset.sign * Math.abs(press.form.querySelector("[type=number]").value);
});

function warn() {
  const box = document.getElementById("shortages");
  if (!box) return;
  const { days = 0, hours = 0, minutes = 0, to } = read(box.closest("form"));
  const end = to ?? Number(box.dataset.clock) + (days * 24 + hours) * 60 + minutes;
  for (const line of box.children) line.hidden = end < Number(line.dataset.at);
}

document.addEventListener("input", warn);
addEventListener("pageshow", warn);
