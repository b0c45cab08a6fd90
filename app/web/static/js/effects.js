// Effects are typed in words, which the API reads before their form is sent.

import { call } from "./api.js";
import { page } from "./dom.js";
import { clearErrors, pathOf, showProblem } from "./fields.js";

/** Answers whether all of a form's could be read. Words that are as they were keep what they stood for. */
export async function readEffects(form) {
  for (const input of form.querySelectorAll("[data-effects]")) {
    const words = input.value;
    if (words === (input.dataset.read ?? input.defaultValue)) continue;
    const group = input.closest("[data-group]");
    const { ok, data } = await call("POST", `${page.branchApi}/effects/read`, { words });
    if (!ok) {
      clearErrors(form);
      showProblem(form, data.errors ? { errors: { [pathOf(group)]: data.errors.words } } : data);
      return false;
    }
    group.querySelector("[type=hidden]").value = words.trim() && JSON.stringify(data.effects);
    input.dataset.read = words;
  }
  return true;
}
