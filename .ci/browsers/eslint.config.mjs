// The pages and the chronicle must work from iOS 15 and Firefox 115 on.

import css from "@eslint/css";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

// The compat plugin misses AbortSignal's methods, and cannot tell an element from any other object, so these go by name.
const NEWER_MEMBERS = [
  "aria(?!Busy$)[A-Z].*", "checkVisibility", "(show|hide|toggle)Popover", "showPicker", "startViewTransition",
  "requestSubmit", "throwIfAborted", "randomUUID", "canParse", "withResolvers",
];
const missing = (selector) => ({ selector: `MemberExpression${selector}`, message: "Missing from iOS 15 or Firefox 115." });
const newerMembers = missing(`[property.name=/^(${NEWER_MEMBERS.join("|")})$/]`);
const signals = (names) => missing(`[object.name=AbortSignal][property.name=/^(${names})$/]`);

export default [
  {
    files: ["app/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat, "es-x": es },
    settings: { targets: ["ios_saf 15", "firefox 115"], lintAllEsApis: true, "es-x": { aggressive: true } },
    rules: {
      "compat/compat": "error",
      ...es.configs["flat/restrict-to-es2021"].rules,
      // By name alone, these cannot be told from an array's methods.
      ...Object.fromEntries(Object.keys(es.rules).filter((name) => name.startsWith("no-iterator-prototype")).map((name) => [`es-x/${name}`, "off"])),
      // A correction has a field of this name.
      "es-x/no-array-prototype-with": ["error", { aggressive: false }],
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-syntax": ["error", newerMembers, signals("any|timeout")],
    },
  },
  {
    // js/older_browsers.js supplies these, but for full screen and vibration, which the pages can do without.
    files: ["app/web/static/**/*.js"],
    settings: { polyfills: ["BroadcastChannel", "Array.at", "document.fullscreenElement", "navigator.vibrate"] },
    rules: {
      "es-x/no-array-prototype-at": "off",
      "es-x/no-string-prototype-at": "off",
      "no-restricted-syntax": ["error", newerMembers, signals("any")],
    },
  },
  {
    files: ["app/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      // What every browser had in 2021, the year of iOS 15. Anything newer goes inside @supports, or is allowed
      // here because a page loses only polish without it.
      "css/use-baseline": [
        "error",
        {
          available: 2021,
          allowAtRules: ["page"],
          allowProperties: [
            "accent-color", "appearance", "break-after", "color-scheme", "font-stretch", "outline", "overflow-wrap",
            "overscroll-behavior", "paint-order", "rx", "user-select",
          ],
          allowSelectors: ["backdrop", "focus-visible", "marker"],
        },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "Dimension[unit=/^([dsl]v|cq|r?lh$)/]", message: "iOS 15 lacks this unit." },
        { selector: "Declaration[property=/^--/] Raw[value=/light-dark|color-mix|oklch/]", message: "iOS 15 lacks this colour function." },
        { selector: "FeatureRange", message: "iOS 15 needs min-width or max-width." },
      ],
    },
  },
];
