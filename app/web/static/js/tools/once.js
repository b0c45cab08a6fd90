// Showing a secret that the tracker will not show again.

import { ask, button, el } from "../dom.js";

function copyable(label, secret, hint) {
  const box = el("input", { readonly: true, value: secret, focus: () => box.select() });
  const said = el("small", { role: "status" }, hint);
  const copy = () => {
    box.select();
    // navigator.clipboard is missing over plain HTTP, which is how a club's phones connect.
    said.textContent = document.execCommand("copy") ? "Copied." : "It is selected: copy it by hand.";
  };
  return [el("div", { class: "field" }, el("label", {}, el("span", {}, label), box), said), copy];
}

function oneOfSeveral([label, secret, hint]) {
  const [field, copy] = copyable(label, secret, hint);
  return el("div", { class: "copyable" }, field, button("quiet", copy, "Copy", el("span", { class: "unseen" }, `: ${label}`)));
}

/** Each of `more` is a label, another secret and a hint. */
export function showOnce(title, label, secret, about, warning, more = []) {
  const first = [label, secret, "It is shown only this once."];
  const [field, copy] = copyable(...first);
  return ask(title, (answer) => [
    warning && el("p", { class: "notice" }, warning),
    el("p", {}, about),
    ...(more.length ? [first, ...more].map(oneOfSeveral) : [field]),
    el("div", { class: "buttons" }, ...(more.length ? [] : [button("primary", copy, "Copy")]), button("quiet", () => answer(true), "Done")),
  ]);
}
