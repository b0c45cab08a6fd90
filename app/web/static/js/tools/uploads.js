// What the forms that take a file have in common.

import { on } from "../dom.js";
import { clearErrors, showProblem } from "../fields.js";

const MIB = 1024 * 1024;

/** A refusal of the page's own, shaped as the API's are. */
export const refusal = (field, detail) => ({ ok: false, data: { detail, errors: { [field]: [detail] } } });

/** Why a chosen file cannot be sent. A server that refuses one part-way looks like a lost connection. */
export async function unfit(input, file = input.files[0]) {
  if (!file) return refusal("file", "Choose a file.");
  if (file.size > input.dataset.limit) return refusal("file", `${file.name} is over the limit of ${input.dataset.limit / MIB} MiB.`);
  try {
    await file.slice(0, 1).arrayBuffer();
    return null;
  } catch {
    return refusal("file", `${file.name} cannot be read, or has changed since it was chosen. Choose it again.`);
  }
}

/** Do a form's work once at a time. Answers the reply's data, or null once the refusal is shown. */
export async function attempt(form, work) {
  if (form.ariaBusy) return null;
  form.ariaBusy = "true";
  clearErrors(form);
  const { ok, data } = await work().finally(() => (form.ariaBusy = null));
  if (!ok) showProblem(form, data);
  return ok ? data : null;
}

/** A query string of those that have a value. */
export const query = (values) => new URLSearchParams(Object.entries(values).filter(([, value]) => value !== undefined));

/** Whether a file's encoding was a guess, which is then the first of its warnings. */
export const wasGuessed = ({ warnings }) => Boolean(warnings[0]?.startsWith("The file is not UTF-8"));

function showChoice(input) {
  const line = input.closest(".drop").querySelector("[data-chosen]");
  line.dataset.chosen ||= line.textContent;
  line.textContent = input.files[0]?.name ?? line.dataset.chosen;
}

export function forget(input) {
  input.value = "";
  showChoice(input);
}

on("change", ".drop input", showChoice);
// Or choosing the same file again, once it has been mended, would change nothing.
on("click", ".drop input", forget);
