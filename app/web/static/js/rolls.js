// The walk through the rolls that are owed. The server draws the next one, and each request names its debt,
// so that no second tap, phone or visit can make the same roll again.

import { dicePad, walkRolls } from "./dice.js";
import { on } from "./dom.js";
import { confirmed } from "./forms.js";
import { head, refresh } from "./live.js";
import { queue, replyTo } from "./outbox.js";
import { toast } from "./toast.js";

// The second tap of two must not land on the next roll's dice.
const SETTLE = 500;
const main = document.getElementById("main");
const pad = () => main.querySelector(".pad");
let busy = false;

function rewriteAddress(change) {
  const url = new URL(location.href);
  change(url.searchParams);
  history.replaceState(null, "", url);
}

/** Whether it was recorded. */
async function roll(from, { faces, rest }) {
  const { request, label } = from.dataset;
  const send = (body) => replyTo(queue({ body, label }), main);
  const body = { ...JSON.parse(request), ...(faces.length && { dice: { table: faces } }), missing_dice: rest ? "roll" : "ask" };
  const reply = await walkRolls(body, await send(body), send);
  if (reply?.ok) rewriteAddress((query) => ["table", "survivor", "party", "debt"].forEach((name) => query.delete(name)));
  else if (reply) toast(reply.data.detail, "bad");
  await refresh();
  return reply?.ok;
}

async function alone(work) {
  if (busy) return;
  busy = true;
  document.body.classList.add("rolling");
  await work();
  busy = false;
  document.body.classList.remove("rolling");
  pad()?.replaceChildren();
  lay();
  scrollTo(0, 0);
}

function lay() {
  const box = pad();
  if (!box || box.firstChild) return;
  const needs = { count: Number(box.dataset.count), sides: Number(box.dataset.sides) };
  const isReady = () => !busy && !box.matches(".settling");
  const { parts, press } = dicePad(needs, (answer) => alone(() => roll(box, answer)), { isReady, offer: "Roll for me" });
  box.append(...parts);
  box.press = press;
  box.classList.add("settling");
  setTimeout(() => box.classList.remove("settling"), SETTLE);
}

on("click", "[data-roll-all]", async ({ dataset }) => {
  if (!(await confirmed(dataset.rollAll, "Roll all"))) return;
  // One at a time, since a roll may owe another or end a survivor's debts.
  alone(async () => {
    while (pad() && (await roll(pad(), { faces: [], rest: true })));
  });
});

document.addEventListener("keydown", (event) => document.querySelector("dialog") || pad()?.press(event));
document.addEventListener("drawn", lay);
rewriteAddress((query) => query.has("since") || query.set("since", head()));
lay();
