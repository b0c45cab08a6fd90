// Building and updating the page. Text only ever goes in as text.

export const page = document.body.dataset;

export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export const button = (look, click, ...children) => el("button", { type: "button", class: look, click }, ...children);

export function icon(name, look = "icon") {
  const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const svg = make("svg");
  svg.setAttribute("class", look);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(make("use")).setAttribute("href", `${page.icons}#${name}`);
  return svg;
}

/** Handle an event for every element that matches, those drawn later included. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

export const documentOf = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

export const counted = (count, noun, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`;

/** A modal dialog. `fill` gets a function that closes it with an answer; dismissing it answers null. */
export function ask(title, fill) {
  return new Promise((resolve) => {
    const dialog = el("dialog", { "aria-label": title, close: () => answer(null) });
    const answer = (value) => {
      resolve(value);
      dialog.close();
      dialog.remove();
    };
    const close = button("quiet square", () => answer(null), icon("cross"));
    close.setAttribute("aria-label", "Close");
    dialog.append(el("div", { class: "dialog-head" }, el("h2", { tabindex: -1, autofocus: true }, title), close));
    dialog.append(...fill(answer, dialog).filter(Boolean));
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * Make `old` look like `fresh`, keeping the nodes that match. Replacing them instead would lose
 * the focus, and the tap of a finger that is already on its way down.
 */
export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("[data-keep], form[data-touched]")) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const keyOf = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
  const spare = new Map();
  for (const node of old.childNodes) spare.set(keyOf(node), [...(spare.get(keyOf(node)) ?? []), node]);
  const pairs = [...fresh.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  pairs.forEach(([kept, node], index) => {
    if (kept) morph(kept, node);
    if (old.childNodes[index] !== (kept ?? node)) old.insertBefore(kept ?? node, old.childNodes[index] ?? null);
  });
}
