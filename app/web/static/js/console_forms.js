// Forms that open over the console. Each kind is fetched ahead of time, so that it opens with no connection too.

import { aimedFields, aimOf } from "./aim.js";
import { ask, documentOf, el, on } from "./dom.js";
import { connected, head } from "./live.js";
import { showOdds } from "./odds.js";
import { entries } from "./outbox.js";
import { toast } from "./toast.js";
import { askForItsDice } from "./tray.js";

const PATIENCE = 1500;
const kept = new Map();
const askedFor = new Map();
let opening = false;

function addressOf(link) {
  const url = new URL(link.href);
  for (const [field, id] of aimedFields(link, aimOf(link)?.id ?? "")) if (id || field.includes(".")) url.searchParams.set(field, id);
  return url;
}

async function fetchForm(url) {
  try {
    const response = await fetch(url, { cache: "no-store" });
    const fetched = await documentOf(response);
    const form = fetched.querySelector("main form[data-action]");
    // An attack needs no explaining, and has to fit the screen.
    if (form && !form.querySelector("#odds")) form.prepend(...fetched.querySelectorAll("main > .about"));
    if (form) kept.set(url.pathname, form);
    return form;
  } catch {
    askedFor.delete(url.pathname);
    return null;
  }
}

/** A form lists who is on the table, so it is fetched again when that changes. */
function fetchAhead() {
  const cast = [...document.querySelectorAll("#console [id]")].map((node) => node.id).join();
  for (const link of document.querySelectorAll("a[data-opens]")) {
    if (askedFor.get(link.pathname) === cast) continue;
    askedFor.set(link.pathname, cast);
    fetchForm(addressOf(link));
  }
}

/** attacks.1.target is the target in the second row of attacks. */
function controlAt(form, path) {
  const [name, row, inner] = path.split(".");
  if (inner) return form.querySelectorAll(`[data-name="${name}"] > .rows > .row`)[row]?.querySelector(`[name="${inner}"]`);
  return [...form.querySelectorAll(`[name="${name}"]`)].find((control) => !control.closest(".row"));
}

/** A kept form was fetched for another card, or another target. */
function refill(form, link, url) {
  for (const [path, value] of [...aimedFields(link, ""), ...url.searchParams]) {
    const control = controlAt(form, path);
    if (!control) continue;
    const text = value && "json" in control.dataset ? JSON.stringify(value) : value;
    if (control.options && ![...control.options].some((option) => option.value === text)) control.append(el("option", { value: text }, value));
    control.value = text;
  }
}

async function formFor(link) {
  const url = addressOf(link);
  const late = new Promise((resolve) => kept.has(url.pathname) && setTimeout(resolve, connected ? PATIENCE : 0));
  const fresh = await Promise.race([fetchForm(url), late]);
  if (!kept.has(url.pathname)) return null;
  const form = document.importNode(fresh ?? kept.get(url.pathname), true);
  if (!fresh) refill(form, link, url);
  return form;
}

/** The form stays for its dice and its errors. Once its action has to wait, that is left to the tray, like a tap. */
async function show(title, form) {
  const own = () => entries().filter((entry) => entry.label === form.dataset.action && entry.order >= opened);
  const opened = Date.now();
  let close;
  const leaveWaiting = () => own().some(({ refused, delay }) => (refused ? refused.unsure : delay || !connected)) && close();
  const closed = ask(title, (answer) => {
    close = () => answer(null);
    return [form];
  });
  form.addEventListener("done", close);
  showOdds(form);
  form.dispatchEvent(new Event("input", { bubbles: true }));
  for (const name of ["outbox", "connection-changed"]) document.addEventListener(name, leaveWaiting);
  await closed;
  for (const name of ["outbox", "connection-changed"]) document.removeEventListener(name, leaveWaiting);
  own().forEach(askForItsDice);
}

on("click", "a[data-opens]", async (link, event) => {
  event.preventDefault();
  if (opening) return;
  opening = true;
  const { opens, label, card, stepOfTable } = link.dataset;
  const [aim, seen] = [aimOf(link), head()];
  const form = await formFor(link);
  opening = false;
  if (!form) return toast("That form cannot be opened just now. Try again when the connection is back.", "bad");
  form.classList.remove("panel");
  delete form.dataset.then;
  form.dataset.action = label;
  form.queuedWith = { card, aim, seen: stepOfTable === undefined ? undefined : seen };
  await show(opens, form);
});

for (const name of ["drawn", "connection-changed"]) document.addEventListener(name, () => connected && fetchAhead());
fetchAhead();
