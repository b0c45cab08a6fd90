// Showing people the QR codes that sign them in.

import { write } from "./api.js";
import { ask, el, on, page } from "./dom.js";
import { refresh } from "./live.js";
import { pressed } from "./pressed.js";
import { toast } from "./toast.js";

const UNREACHABLE = "Phones cannot reach this address. Put this computer on their network, start the tracker with --lan, and show the code again.";

const newCode = (id) => write("POST", `${page.campaignApi}/tokens/${id}/invitations`);
const picture = ({ qr }, name) => el("img", { class: "qr", src: qr, alt: `A QR code that signs ${name} in` });
const warning = (data) => data.local_only && el("p", { class: "notice" }, UNREACHABLE);
const members = () => [...document.querySelectorAll("[data-invite]")].map(({ dataset }) => dataset);

async function invite(id, name) {
  const { ok, data } = await newCode(id);
  if (!ok) return toast(data.detail, "bad");
  const link = el("input", { readonly: true, value: data.url, focus: () => link.select() });
  await ask(`${name}: scan this`, () => [
    warning(data),
    picture(data, name),
    el("div", { class: "field" }, el("label", {}, el("span", {}, "Or send this link"), link), el("small", {}, `It works once, within ${data.hours} hours.`)),
  ]);
  await refresh();
}

/** A GM's code is left out, since anyone at the table can scan what is shown here. */
async function inviteTable() {
  const table = members().filter(({ role }) => role !== "gm");
  const replies = await Promise.all(table.map((each) => newCode(each.invite)));
  const failed = replies.find(({ ok }) => !ok);
  if (failed) return toast(failed.data.detail, "bad");
  const [{ data }] = replies;
  const codes = table.map(({ name }, index) => el("figure", {}, el("figcaption", {}, name), picture(replies[index].data, name)));
  await ask("Everyone: scan your own", (_, dialog) => {
    dialog.classList.add("table-codes");
    return [warning(data), el("div", {}, codes), el("small", {}, `Each works once, within ${data.hours} hours, at ${new URL(data.url).host}.`)];
  });
  await refresh();
}

// Someone who is here already gets a new code, and no second row.
document.addEventListener(
  "submit",
  (event) => {
    if (event.target.id !== "invite") return;
    const { name, role } = Object.fromEntries(new FormData(event.target));
    const known = members().find((each) => each.name === name.trim() && each.role === role);
    if (!known) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    event.target.reset();
    invite(known.invite, known.name);
  },
  { capture: true },
);

on("done", "#invite", (_, { detail }) => invite(detail.id, detail.name));
on("click", "[data-invite]", (target) => pressed(target, () => invite(target.dataset.invite, target.dataset.name)));
on("click", "[data-invite-table]", (target) => pressed(target, inviteTable));
