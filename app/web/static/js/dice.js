// Big die faces, and the walk through an action's rolls.

import { ask, button, el, icon } from "./dom.js";

const picture = (face, sides) => (sides === 6 ? icon(`pips-${face}`, "pips") : el("b", {}, face));

export function dieButtons(sides, choose, current) {
  const faces = Array.from({ length: sides }, (_, index) => index + 1);
  const one = (face) =>
    el("button", { type: "button", class: "die big", "aria-label": face, disabled: face === current, click: () => choose(face) }, picture(face, sides));
  return el("div", { class: `faces${sides > 6 ? " many" : ""}`, role: "group", "aria-label": "Faces" }, faces.map(one));
}

/** The dice so far, the faces to tap and the ways out, with what to `press` for a key. It answers as `askRoll` does. */
export function dicePad(needs, answer, { canGoBack = false, isReady = () => true, offer = "Roll the rest for me" }) {
  const faces = [];
  const rolled = el("div", { class: "rolled", role: "status" });
  const back = button("quiet", () => isReady() && (faces.pop() ? draw() : answer("back")), icon("undo"), "Back");
  const draw = () => {
    const slot = (face) => el("span", { class: `die${face ? "" : " blank"}` }, face && picture(face, needs.sides));
    const slots = Array.from({ length: needs.count }, (_, index) => slot(faces[index]));
    rolled.replaceChildren(...slots, el("span", { class: "unseen" }, `${faces.length} of ${needs.count}: ${faces}`));
    back.disabled = !faces.length && !canGoBack;
  };
  const choose = (face) => {
    if (!isReady()) return;
    faces.push(face);
    draw();
    if (faces.length === needs.count) answer({ faces });
  };
  const press = ({ key }) => {
    if (needs.sides < 10 && key >= 1 && key <= needs.sides) choose(Number(key));
    if (key === "Backspace") back.click();
  };
  draw();
  const rest = button("quiet", () => isReady() && answer({ faces, rest: true }), icon("dice"), offer);
  return { parts: [rolled, dieButtons(needs.sides, choose), el("div", { class: "buttons" }, back, rest)], press };
}

/** Answers {faces}, with `rest` if the server is to roll from here on, or "back", or null. */
function askRoll(needs, canGoBack) {
  return ask(needs.prompt[0].toUpperCase() + needs.prompt.slice(1), (answer, dialog) => {
    const { parts, press } = dicePad(needs, answer, { canGoBack });
    dialog.addEventListener("keydown", press);
    const hush = needs.secret && el("p", { class: "secret" }, el("b", {}, "Secret:"), " roll it out of sight, or leave it to the tracker.");
    return [hush, ...parts];
  });
}

/** The request with the roll that it lacks asked for and added. Or "back", or null if given up. */
export async function withRoll(body, needs, canGoBack = false) {
  const answer = await askRoll(needs, canGoBack);
  if (!answer?.faces) return answer;
  const dice = { ...body.dice, [needs.roll]: [...needs.have, ...answer.faces] };
  return { ...body, dice, missing_dice: answer.rest ? "roll" : "ask" };
}

/** See an action through each roll that it needs, from the first reply to it. Answers the last, or null if given up. */
export async function walkRolls(body, reply, send) {
  const earlier = [];
  while (reply?.data.code === "dice_needed") {
    const next = await withRoll(body, reply.data.needs, earlier.length > 0);
    if (!next) return null;
    if (next !== "back") earlier.push(body);
    body = next === "back" ? earlier.pop() : next;
    reply = await send(body);
  }
  return reply;
}
