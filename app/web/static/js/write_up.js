// Writing up a battle: a draft that outlives a reload, and buttons for marks that a phone's keyboard hides away.

import { on } from "./dom.js";
import { keepDraft } from "./draft.js";

const form = document.querySelector("#write-up");
const { text } = form.elements;

keepDraft(form, () => {});

on("click", "[data-mark]", ({ dataset: { mark, closing } }) => {
  const { selectionStart: start, value } = text;
  // A space before a closing mark would undo it.
  const end = start + value.slice(start, text.selectionEnd).trimEnd().length;
  const at = closing ? start : value.slice(0, start).lastIndexOf("\n") + 1;
  text.setRangeText(closing, end, end);
  text.setRangeText(mark, at, at);
  text.focus();
  text.setSelectionRange(start + mark.length, end + mark.length);
  text.dispatchEvent(new Event("input", { bubbles: true }));
});
