// One-tap buttons.

import { aimedFields, aimOf, chooseTarget } from "./aim.js";
import { on } from "./dom.js";
import "./once.js";
import { queue } from "./outbox.js";
import { askForItsDice } from "./tray.js";

on("click", "[data-tap]", async (control) => {
  const { tap, path, label, card } = control.dataset;
  const aim = aimOf(control);
  if (aim) aim.id ??= await chooseTarget(aim.name);
  if (aim?.id === null) return;
  const body = { ...JSON.parse(tap), ...Object.fromEntries(aim?.id ? aimedFields(control, aim.id) : []) };
  askForItsDice(queue({ path, body, label, card, aim }));
  navigator.vibrate?.(15);
});
