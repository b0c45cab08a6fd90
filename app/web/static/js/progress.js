// How far a long change to the past has got.

import { call } from "./api.js";
import { el, page } from "./dom.js";

// A change to last night is done before the bar would be read.
const [AT_FIRST, EVERY] = [150, 700];

/** Answers what `work` does. Unless that is quick, the tracker is asked meanwhile how far it has got. */
export async function withProgress(work) {
  const bar = el("progress", { max: 100 });
  const words = el("span", {}, "Working on it…");
  const shown = el("div", { class: "toast" }, el("label", {}, words, bar));
  let timer;
  const look = async () => {
    // A dialog covers the rest of the page.
    if (!shown.isConnected) (document.querySelector("dialog[open]") ?? document.getElementById("toast")).append(shown);
    const { data } = await call("GET", `${page.campaignApi}/progress`);
    if (data.percent != null) {
      bar.value = data.percent;
      words.textContent = bar.value < 99 ? `Playing the story again… ${bar.value}%` : "Finishing…";
    }
    if (timer) timer = setTimeout(look, EVERY);
  };
  timer = setTimeout(look, AT_FIRST);
  const reply = await work;
  clearTimeout(timer);
  timer = null;
  shown.remove();
  return reply;
}
