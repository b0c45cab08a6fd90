// Choosing which story to download or share, and publishing the club's page.

import { write } from "../api.js";
import { el, on, page } from "../dom.js";
import { refresh } from "../live.js";
import { pressed } from "../pressed.js";
import { showOnce } from "./once.js";

const story = document.getElementById("story");
const battle = document.getElementById("battle");

function aim() {
  const day = story.elements.from_day;
  story.action = `${page.branchApi}${battle.value && `/battles/${battle.value}`}/chronicle`;
  day.disabled = day.closest(".field").hidden = Boolean(battle.value);
}

const isLocal = (url) => ["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname);

async function shared({ url }) {
  const warning = isLocal(url) && "This link works only on this computer. For phones, start the tracker with --lan; for anyone else, send the web page as a file.";
  await Promise.all([refresh(), showOnce("A read-only link", "Link", url, "Anyone who has it can read this story, until you revoke it.", warning)]);
}

on("click", "[data-share]", (target) => {
  const wanted = { branch: page.branch, battle: battle.value || undefined };
  pressed(target, () => write("POST", `${page.campaignApi}/links`, wanted), shared);
});

async function published({ url, feeds }, title) {
  const warning = isLocal(url) ? "This link works only on this computer. For phones, start the tracker with --lan."
    : url.startsWith("http:") && "A site on the internet can show this page only if the tracker is hosted with HTTPS.";
  const frame = el("iframe", { src: url, title, width: "100%", height: 800, frameborder: 0, loading: "lazy" });
  await Promise.all([refresh(), showOnce("The club's public page", "Link", url, "Anyone who has one of these can read them all, until you revoke the link.", warning, [
    ["For the club's site", frame.outerHTML, "Paste it where the site takes HTML."],
    ["Calendar", feeds.calendar, "To subscribe to. The page offers it too."],
    ["Standings as CSV", feeds.standings_csv, "For a spreadsheet to pull."],
    ["Standings as JSON", feeds.standings_json, "For a site's own script."],
  ])]);
}

on("click", "[data-publish]", (target) => {
  const wanted = { kind: "club", branch: page.branch };
  pressed(target, () => write("POST", `${page.campaignApi}/links`, wanted), (link) => published(link, target.dataset.publish));
});

battle.addEventListener("change", aim);
addEventListener("pageshow", aim);
aim();

// Excel expects semicolons wherever the decimal mark is a comma.
if ((1.5).toLocaleString().includes(",")) document.querySelector("[name=separator]").value = "semicolon";
