// Sending a form's action to the GM, as a new proposal or in place of one that is being mended.

import { isUnsure, newKey, write } from "./api.js";
import { walkRolls } from "./dice.js";
import { page } from "./dom.js";
import { stored } from "./stored.js";

/** A sheet outlives a reload, so the key of one that got no answer must too. */
async function sendOnce(method, url, body) {
  const [name, text] = [`asked:${page.caller}:${url}`, JSON.stringify(body)];
  if (stored.get(name)?.text !== text) stored.set(name, { text, key: newKey() });
  const reply = await write(method, url, body, { key: stored.get(name).key });
  if (!isUnsure(reply)) stored.delete(name);
  return reply;
}

/** `data-asks` holds the proposal that is being mended, if any. The reply's `told` is what to say. */
export async function propose(form, action) {
  const { asks = "{}", before, time } = form.dataset;
  const { id, actions = [{}], index = 0 } = JSON.parse(asks);
  const [method, url] = id ? ["PUT", `${page.branchApi}/proposals/${id}`] : ["POST", `${page.branchApi}/proposals`];
  const rest = { before, time: time && Number(time), note: form.querySelector("[data-note]")?.value.trim() };
  const send = (body) => sendOnce(method, url, { actions: actions.map((each, at) => (at === index ? body : each)), ...rest });
  // No form shows dice, so those that were rolled for it stay.
  const body = { dice: actions[index].dice, ...action };
  const reply = await walkRolls(body, await send(body), send);
  if (!reply?.ok) return reply;
  const { status, text, warnings } = reply.data;
  const said = status === "approved" ? text : id ? "The proposal is saved." : "Sent. It is waiting for the GM.";
  return { ...reply, told: [said, ...warnings] };
}
