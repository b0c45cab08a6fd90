// Saying how a sheet is read: which table, which way round, and what each column holds.

import { counted, el } from "../dom.js";

const WHOLE = "The whole sheet";

function tableChoice({ id, hidden, cells }, chosen) {
  const box = el("input", { type: "radio", name: "table", value: id, checked: id === chosen });
  const rows = cells.map((row) => el("tr", {}, row.map((cell) => el("td", {}, cell))));
  const title = `${id || WHOLE}${hidden ? " (hidden)" : ""}`;
  return el("div", {}, el("label", { class: "tick" }, box, el("b", {}, title)), el("table", { class: "first-cells" }, rows));
}

function columnChoice({ name, field, cells }, fields) {
  const options = Object.entries(fields).map(([id, label]) => new Option(label, id, false, id === field));
  const words = el("span", {}, el("b", {}, name), el("small", {}, cells.join(" · ") || "empty"));
  return el("label", { class: field === "none" && cells.length ? "doubt" : false }, words, el("select", { "data-column": name }, options));
}

/** `detail` is why the sheet was refused, if it was. */
export function drawLayout(form, { sheet: { table, across, headed, tables, columns, fields }, detail }) {
  const unread = columns.filter(({ field, cells }) => field === "none" && cells.length).length;
  const facts = [table, tables.length > 1 && `${tables.length} tables to choose from`, unread && `${counted(unread, "column")} not read`];
  form.querySelector("[data-summary]").textContent = facts.filter(Boolean).join(" · ");
  Object.assign(form.querySelector("[data-why]"), { hidden: !detail, textContent: detail ?? "" });
  if (detail) form.querySelector("details").open = true;
  const { cells, across: acrossBox, headed: headedBox } = form.elements;
  const focused = document.activeElement;
  form.querySelector("[data-tables]").replaceChildren(...tables.map((each) => tableChoice(each, table)));
  form.querySelector("[data-columns]").replaceChildren(...columns.map((each) => columnChoice(each, fields)));
  cells.value = tables.some(({ id }) => id === table) ? "" : table;
  acrossBox.checked = across;
  headedBox.checked = headed;
  const same = (each) => ("column" in each.dataset ? each.dataset.column === focused.dataset.column : each.value === focused.value);
  if (!focused.isConnected) [...form.querySelectorAll("[data-column], [name=table]")].find(same)?.focus({ preventScroll: true });
}

/** The layout once a control has changed. Another table, or the same one turned, has other columns. */
export function changedLayout(layout, sheet, control) {
  const { table, across, headed } = sheet;
  if ("column" in control.dataset) return { ...layout, columns: { ...layout.columns, [control.dataset.column]: control.value } };
  if (control.type === "checkbox") return { table, across, headed, [control.name]: control.checked };
  return { table: control.value };
}
