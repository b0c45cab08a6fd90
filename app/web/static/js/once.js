// A press is for what was seen. Undo and Next turn stay in one place and come to mean something else, so
// [data-once] says what each means now. It takes no press just after that has changed, or just after another press.

const SETTLE = 600;
const known = new WeakMap();
let pressedAt = -Infinity;
let timer;

function guard(since = performance.now()) {
  let resting = false;
  for (const node of document.querySelectorAll("[data-once]")) {
    if (known.get(node)?.meaning !== node.dataset.once) known.set(node, { meaning: node.dataset.once, since });
    const rests = performance.now() - Math.max(known.get(node).since, pressedAt) < SETTLE;
    for (const control of node.matches("button") ? [node] : node.querySelectorAll("button")) {
      if (rests) control.setAttribute("aria-disabled", "true");
      else control.removeAttribute("aria-disabled");
    }
    resting ||= rests;
  }
  clearTimeout(timer);
  if (resting) timer = setTimeout(() => guard(), SETTLE / 6);
}

function press(event) {
  const control = event.target.closest?.("button");
  if (!control?.closest("[data-once]")) return;
  if (control.hasAttribute("aria-disabled")) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    pressedAt = performance.now();
    guard();
  }
}

// A dialog goes at the first tap of two, and the second would land on whatever was under it.
let wasInDialog = false;
function dropStrayTap(event) {
  const inDialog = Boolean(event.target.closest?.("dialog"));
  if (wasInDialog && !inDialog && event.detail > 1) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else wasInDialog = inDialog;
}

document.addEventListener("click", dropStrayTap, true);
document.addEventListener("click", press, true);
new MutationObserver(() => guard()).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-once"] });
// Drawing takes the mark off a button that is still resting.
document.addEventListener("drawn", () => guard());
guard(-Infinity);
