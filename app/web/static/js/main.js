// What every page needs. A page with more to do loads a module of its own.

import "./controls.js";
import "./forms.js";
import "./inbox.js";
import "./names.js";
import "./picker.js";
import "./real_times.js";
import "./screens.js";
import "./supplies.js";
import "./taps.js";
import "./warnings.js";
import { on } from "./dom.js";
import { stored } from "./stored.js";

on("click", "[data-print]", () => print());

on("click", "[data-theme-choice]", ({ dataset }) => {
  document.documentElement.dataset.theme = dataset.themeChoice;
  stored.set("theme", dataset.themeChoice);
});
