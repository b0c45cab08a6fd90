// Putting places on the map, by dragging or by arrow keys. A move is one action, sent when the place is put down.

import { on } from "./dom.js";
import { refresh } from "./live.js";
import { queue, replyTo } from "./outbox.js";
import { toast } from "./toast.js";

// In pixels. Less than this is a tap, which leads to the place's card.
const SLIP = 6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PINS = "[data-arrange] .pin";
const status = document.getElementById("city-status");
let held = null;
let justDragged = false;

/** `spot` is in hundredths of the map, as the action has it. */
function pickUp(pin, pointer) {
  putDown();
  const { e, f } = pin.transform.baseVal.consolidate().matrix;
  const { width, height } = pin.ownerSVGElement.viewBox.baseVal;
  held = { pin, pointer, width, height, from: [(100 * e) / width, (100 * f) / height], was: pin.getAttribute("transform") };
}

function moveTo(spot) {
  const [x, y] = (held.spot = spot.map((each) => Math.round(10 * Math.min(100, Math.max(0, each))) / 10));
  // A redraw leaves alone what is marked to keep.
  held.pin.dataset.keep = "moving";
  held.pin.setAttribute("transform", `translate(${(x * held.width) / 100} ${(y * held.height) / 100})`);
}

function putBack() {
  if (held?.spot) {
    held.pin.setAttribute("transform", held.was);
    delete held.pin.dataset.keep;
    status.textContent = "Put back.";
  }
  held = null;
}

async function putDown() {
  const { pin, spot } = held ?? {};
  held = null;
  if (!spot) return;
  const { place, name } = pin.dataset;
  const entry = queue({ body: { type: "location.update", location: place, x: spot[0], y: spot[1] }, label: `Move ${name}` });
  pin.dataset.keep = entry.key;
  const reply = await replyTo(entry, pin);
  if (pin.dataset.keep === entry.key) delete pin.dataset.keep;
  status.textContent = reply?.ok ? `${name} is moved.` : "";
  if (reply && !reply.ok) toast(reply.data.detail, "bad");
  await refresh();
}

on("pointerdown", PINS, (pin, event) => {
  justDragged = false;
  if (event.button || !event.isPrimary || (event.pointerType !== "mouse" && !event.target.closest(".head"))) return;
  pickUp(pin, event);
});

document.addEventListener("pointermove", ({ pointerId, pageX, pageY }) => {
  if (held?.pointer?.pointerId !== pointerId) return;
  const [across, down] = [pageX - held.pointer.pageX, pageY - held.pointer.pageY];
  const { width, height } = held.pin.ownerSVGElement.getBoundingClientRect();
  if (held.spot || Math.hypot(across, down) > SLIP) moveTo([held.from[0] + (100 * across) / width, held.from[1] + (100 * down) / height]);
});

document.addEventListener("pointerup", ({ pointerId }) => {
  if (held?.pointer?.pointerId !== pointerId) return;
  justDragged = Boolean(held.spot);
  putDown();
});

document.addEventListener("pointercancel", putBack);
// Safari ignores touch-action within an SVG.
document.getElementById("city-map").addEventListener("touchmove", (event) => held?.pointer && event.preventDefault(), { passive: false });
on("dragstart", PINS, (_, event) => event.preventDefault());
on("click", PINS, (_, event) => justDragged && event.detail && event.preventDefault());
on("focusout", PINS, () => held?.pointer || putDown());
document.addEventListener("keydown", ({ key }) => key === "Escape" && putBack());

on("keydown", PINS, (pin, event) => {
  if (event.key in ARROWS && !event.altKey) {
    if (!held) pickUp(pin);
    moveTo((held.spot ?? held.from).map((each, axis) => Math.round(each) + ARROWS[event.key][axis] * (event.shiftKey ? 10 : 2)));
    status.textContent = `${held.spot[0]} across, ${held.spot[1]} down. Enter puts it here, and Escape puts it back.`;
  } else if (event.key === "Enter" && held) putDown();
  else return;
  event.preventDefault();
});
