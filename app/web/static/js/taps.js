// One-tap buttons.

import { aimedFields, aimOf, chooseTarget } from "./aim.js";
import { isAllWithheld, storyOf } from "./api.js";
import { on } from "./dom.js";
import { confirmed } from "./forms.js";
import "./once.js";
import { queue } from "./outbox.js";
import { toast } from "./toast.js";
import { askForItsDice } from "./tray.js";

on("click", "[data-tap]", async (control) => {
  const { tap, path, label, card, confirm } = control.dataset;
  if (confirm && !(await confirmed(confirm, "Tell everyone"))) return;
  const aim = aimOf(control);
  if (aim) aim.id ??= await chooseTarget(aim.name);
  if (aim?.id === null) return;
  const body = { ...JSON.parse(tap), ...Object.fromEntries(aim?.id ? aimedFields(control, aim.id) : []) };
  askForItsDice(queue({ path, body, label, card, aim }));
  navigator.vibrate?.(15);
});

// A scribe's secret tap for someone else leaves no line on the card, and would be tapped again.
document.addEventListener("landed", ({ detail: { data } }) => isAllWithheld(data.events) && toast(storyOf(data)));
