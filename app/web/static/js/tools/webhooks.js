// Adding a webhook, and testing one.

import { write } from "../api.js";
import { on, page } from "../dom.js";
import { refresh } from "../live.js";
import { pressed } from "../pressed.js";
import { toast } from "../toast.js";
import { showOnce } from "./once.js";
import "./watching.js";

const DISCORD = /^\s*https:\/\/(\w+\.)?discord(app)?\.com\//i;

/** Only Discord has a digest. What is sent follows the format until the GM chooses it. */
function offerDigest(form) {
  const chooser = form.querySelector("[data-chooser]");
  const [digest] = chooser.options;
  digest.disabled = form.elements.format.value !== "discord";
  if (!form.sendingChosen || digest.selected) chooser.selectedIndex = digest.disabled ? 1 : 0;
  chooser.dispatchEvent(new Event("input", { bubbles: true }));
}

// The wrong format would only ever be answered with an error, so the URL chooses until the GM does.
on("input", "#new-hook [name=url]", ({ form, value }) => {
  if (!form.formatChosen) form.elements.format.value = DISCORD.test(value) ? "discord" : "cloudevents";
  offerDigest(form);
});
on("input", "#new-hook [name=format]", ({ form }) => {
  form.formatChosen = true;
  offerDigest(form);
});
on("change", "#new-hook [data-chooser]", ({ form }) => (form.sendingChosen = true));

on("done", "#new-hook", (form, { detail }) => {
  form.formatChosen = form.sendingChosen = false;
  // The form is about to be reset, which would pass over an option that is disabled.
  form.querySelector("[data-chooser] option").disabled = false;
  // Discord checks no signature, so the secret is of no use there.
  if (detail.format === "discord") return;
  showOnce("The webhook's secret", "Secret", detail.secret, "Give it to your bot, which checks each request's signature with it (Standard Webhooks).");
});

on("click", "[data-test]", (target) => {
  const tried = ({ ok, detail }) => {
    toast(ok ? "The test got through." : detail, ok ? "" : "bad");
    return refresh();
  };
  pressed(target, () => write("POST", `${page.campaignApi}/webhooks/${target.dataset.test}/test`), tried);
});
