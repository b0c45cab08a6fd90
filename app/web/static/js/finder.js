// Choosing someone or something that a short list leaves out, from the Find page in a dialog.

import { ask, documentOf, el, on, page } from "./dom.js";
import { toast } from "./toast.js";

/** By id, for those who have been found: what they hold, as [value, label] by the kind of field. */
export const belongings = new Map();

async function fetchPage(query) {
  try {
    const response = await fetch(`${page.home}/find?${query}`);
    if (response.ok) return await documentOf(response);
  } catch {
    // It is told below, as a refusal is.
  }
  toast("The search needs the connection.", "bad");
  return null;
}

/** Answers {id, name}, or null if given up. */
export async function findOne(kind) {
  const first = await fetchPage(new URLSearchParams({ kind }));
  if (!first) return null;
  const [form, list] = ["main form", "#found"].map((part) => first.querySelector(part));
  let asked = 0;
  async function show(query) {
    const mine = ++asked;
    const fresh = await fetchPage(query);
    if (!fresh || mine !== asked) return;
    list.replaceChildren(...fresh.getElementById("found").children);
    list.parentElement.scrollTop = 0;
  }
  return ask(first.querySelector("h1").textContent, (answer) => {
    const search = (event) => {
      event.preventDefault();
      event.stopPropagation();
      show(new URLSearchParams(new FormData(form)));
    };
    for (const type of ["submit", "input"]) form.addEventListener(type, search);
    list.addEventListener("click", (event) => {
      const link = event.target.closest("a");
      if (!link) return;
      event.preventDefault();
      event.stopPropagation();
      if (link.rel === "next") return show(link.search.slice(1));
      belongings.set(link.dataset.id, JSON.parse(link.dataset.belongings));
      answer({ id: link.dataset.id, name: link.querySelector("b").textContent });
    });
    return [form, list];
  });
}

/** This page's address, with an id under one of its parameters. */
export function addressWith(name, id) {
  const url = new URL(location.href);
  url.searchParams.set(name, id);
  return url;
}

const changed = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));

// A list's last option.
on("change", "select", async (select) => {
  const [last] = select.selectedOptions;
  if (!last?.dataset.finds) return;
  const found = await findOne(last.dataset.finds);
  const value = found && ("json" in select.dataset ? JSON.stringify(found.id) : found.id);
  if (found && ![...select.options].some((option) => option.value === value)) last.before(el("option", { value }, found.name));
  if (found) select.value = value;
  else select.selectedIndex = 0;
  changed(select);
});

// A button among ticks adds one. With [data-as], it opens this page again for whoever was found.
on("click", "button[data-finds]", async (button) => {
  const found = await findOne(button.dataset.finds);
  if (!found) return;
  if (button.dataset.as) return location.assign(addressWith(button.dataset.as, found.id));
  const value = JSON.stringify(found.id);
  const box = () => [...button.parentElement.querySelectorAll("input")].find((each) => each.value === value);
  if (!box()) button.before(el("label", { class: "chip" }, el("input", { type: "checkbox", name: "", value, "data-json": true }), ` ${found.name}`));
  box().checked = true;
  changed(box());
});
