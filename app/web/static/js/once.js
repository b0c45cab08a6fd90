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

// The first tap of two may send a form, load a page, or open or close something. The second would then send it
// again, or land on whatever has come under the finger. Dice and tallies stay where they are, and take both.
const DOUBLE_TAP = 350;
const FINGER = 30;
let first;
let byFinger = false;

function isStray(tap) {
  if (!first || first.sent || first.inDialog !== tap.inDialog) return true;
  return !tap.inDialog && !first.node.isConnected;
}

function dropStrayTap(event) {
  const { target, detail, timeStamp: at, clientX: x, clientY: y } = event;
  const control = target.closest?.("button, a");
  const tap = { at, x, y, node: control ?? target, sent: Boolean(control?.form) && control.type === "submit", inDialog: Boolean(target.closest?.("dialog")) };
  // Not every phone counts its taps. A key or a script has no count at all.
  const isSecond = detail > 1 || (detail && byFinger && at - first?.at < DOUBLE_TAP && Math.hypot(x - first.x, y - first.y) < FINGER);
  if (isSecond && isStray(tap)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else first = tap;
}

document.addEventListener("pointerdown", ({ pointerType }) => (byFinger = pointerType === "touch"), true);
document.addEventListener("click", dropStrayTap, true);
document.addEventListener("click", press, true);
new MutationObserver(() => guard()).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-once"] });
// Drawing takes the mark off a button that is still resting.
document.addEventListener("drawn", () => guard());
guard(-Infinity);
