// How far a long change to the past has got.

import { call } from "./api.js";
import { el, page } from "./dom.js";

const EVERY = 700;

/** Answers what `work` does. Unless that is quick, the tracker is asked meanwhile how far it has got. */
export async function withProgress(work) {
  const bar = el("progress", { max: 100 });
  const shown = el("div", { class: "toast" }, el("label", {}, "Playing the story again… ", bar));
  let timer;
  const look = async () => {
    // A dialog covers the rest of the page.
    if (!shown.isConnected) (document.querySelector("dialog[open]") ?? document.getElementById("toast")).append(shown);
    const { data } = await call("GET", `${page.campaignApi}/progress`);
    if (data.percent != null) bar.value = data.percent;
    if (timer) timer = setTimeout(look, EVERY);
  };
  timer = setTimeout(look, EVERY);
  const reply = await work;
  clearTimeout(timer);
  timer = null;
  shown.remove();
  return reply;
}
