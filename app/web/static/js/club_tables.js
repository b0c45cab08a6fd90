// The Between games page of the house rules, and the screens for a table, a counter and an item.

import { call, write } from "./api.js";
import { ask, button, el, on, page } from "./dom.js";
import { clearErrors, read, showProblem } from "./fields.js";
import { leave } from "./toast.js";
import { attempt, query, unfit } from "./tools/uploads.js";

const KINDS = { tables: "Tables", counters: "Counters", items: "Items", weapons: "Weapons", after_battle: "After a battle" };
const form = document.getElementById("definition");
const group = form?.querySelector(".stack[data-group]");
const notices = (warnings) => warnings.map((text) => el("p", { class: "notice" }, text));

/** Answers whether it has a name, of which a new one's id is made. */
function isNamed() {
  const { value } = form.querySelector("[name=name]");
  const { taken, stem } = group.dataset;
  if (taken) {
    const id = value.normalize("NFKD").toLowerCase().replaceAll(/[\u0300-\u036f']/g, "").match(/[a-z0-9]+/g)?.join("-").slice(0, 56) ?? stem;
    group.dataset.name = id;
    for (let number = 2; JSON.parse(taken).includes(group.dataset.name); number++) group.dataset.name = `${id}-${number}`;
  }
  if (!value.trim()) showAtFields({ name: ["Give it a name."] });
  return Boolean(value.trim());
}

function showAtFields(errors) {
  const within = `house_rules.${group.parentElement.dataset.name}.${group.dataset.name}`;
  clearErrors(form);
  showProblem(form, { errors: Object.fromEntries(Object.entries(errors).map(([path, messages]) => [`${within}.${path}`, messages])) });
}

if (form) form.prepare = isNamed;
if (group && "table" in group.dataset) editTable();

function editTable() {
  const id = group.dataset.name || undefined;
  const rows = group.querySelector(".rows");
  const { name, of, dice } = Object.fromEntries([...group.querySelectorAll(".fields [name]")].map((each) => [each.name, each]));
  const filled = () => [...rows.querySelectorAll(".typed-row")].filter((row) => read(row));
  const typed = () => ({ id: group.dataset.name || undefined, name: name.value, of: of.value, dice: dice.value, rows: filled().map(read) });
  const atFirst = JSON.stringify(typed());
  let timer;

  function showChances({ chances, typed }) {
    for (const output of rows.querySelectorAll("output")) output.value = "";
    filled().forEach((row, index) => {
      if (chances[index] !== null) row.querySelector("output").value = `${(100 * chances[index]).toFixed(1)}%`;
    });
    dice.placeholder = typed.dice ?? "From the rows";
  }

  /** Answers null if the rows were changed meanwhile. */
  async function check() {
    const asked = typed();
    const reply = await call("POST", `${page.branchApi}/tables/check`, asked);
    if (JSON.stringify(asked) !== JSON.stringify(typed())) return null;
    if (reply.ok) showChances(reply.data);
    return reply;
  }

  // Few browsers can size a box by its text, and on a phone most rows run to a second line.
  function fitTexts() {
    for (const box of rows.querySelectorAll("textarea")) {
      if (box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
    }
  }

  fitTexts();
  form.addEventListener("input", () => {
    fitTexts();
    clearTimeout(timer);
    timer = setTimeout(check, 300);
  });
  if (id) check();

  form.prepare = async () => {
    if (!isNamed()) return false;
    group.narrow = id && (() => JSON.parse(group.dataset.was));
    if (id && JSON.stringify(typed()) === atFirst) return true;
    const reply = await check();
    if (!reply) return form.prepare();
    const { table, errors } = reply.data;
    group.narrow = table && (() => table);
    if (!table && errors) showAtFields(errors);
    else if (!table) showProblem(form, reply.data);
    return Boolean(table);
  };

  async function fill(source, file, refusal) {
    const options = query({ id, of: of.value, name: name.value.trim() || undefined });
    const draft = await attempt(source, async () => refusal ?? call("POST", `${page.branchApi}/imports/table?${options}`, file));
    if (!draft) return;
    rows.replaceChildren();
    for (const row of draft.typed.rows) {
      rows.append(group.querySelector("template").content.cloneNode(true));
      for (const control of rows.lastElementChild.querySelectorAll("[name]")) control.value = row[control.name];
    }
    name.value = draft.typed.name;
    dice.value = draft.typed.dice ?? "";
    group.querySelector("[data-remarks]").replaceChildren(...notices(draft.warnings));
    source.closest("details").open = false;
    fitTexts();
    showChances(draft);
    clearErrors(form);
    if (draft.table) name.focus();
    else showAtFields(draft.errors);
  }

  on("submit", "#cells", (source, event) => {
    event.preventDefault();
    fill(source, new Blob([source.elements.cells.value]));
  });
  on("change", "#cells [type=file]", async (input) => fill(input.form, input.files[0], await unfit(input)));
}

function partsList(title, parts) {
  const lines = Object.entries(KINDS).map(([rule, label]) => [label, parts.filter((part) => part.rule === rule).map(({ name }) => name)]);
  const items = lines.filter(([, names]) => names.length).map(([label, names]) => el("p", {}, el("b", {}, `${label}: `), names.join(", ")));
  return parts.length > 0 && el("section", {}, el("h3", {}, title), items);
}

async function load(source, title, file, refusal) {
  const url = `${page.branchApi}/imports/set`;
  const preview = await attempt(source, async () => refusal ?? call("POST", `${url}?preview=true`, file));
  const agreed = preview && await ask(title, (answer) => [
    partsList("It replaces", preview.replaced),
    partsList("It adds", preview.added),
    ...notices(preview.warnings),
    el("div", { class: "buttons" }, button("primary", () => answer(true), "Load it"), button("quiet", () => answer(null), "Cancel")),
  ]);
  if (agreed && (await attempt(source, () => write("POST", url, file)))) leave(location.pathname, "The set is loaded.");
}

on("change", "#set [type=file]", async (input) => load(input.form, "Load this set", input.files[0], await unfit(input)));
on("click", "[data-starter]", ({ form, dataset }) => load(form, "The starter set", new Blob([dataset.starter])));
