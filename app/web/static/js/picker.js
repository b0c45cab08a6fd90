// Choosing pictures in a form. Each is uploaded as soon as it is chosen, and the form holds only its id.

import { el, icon, on, page } from "./dom.js";
import { clearErrors } from "./fields.js";

const MIB = 1024 * 1024;
const PATIENCE = 300_000;
const LOST = { detail: "The tracker did not answer. Choose it again when the connection is back." };

/** Answers the reply's body. Unlike fetch, this tells how much has been sent. */
const upload = (url, file, progress) =>
  new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.timeout = PATIENCE;
    request.setRequestHeader("X-CSRF-Token", page.csrf);
    request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
    request.upload.onload = () => progress.removeAttribute("value");
    request.onloadend = () => resolve(request.response ?? LOST);
    request.send(file);
  });

function complain(picker, text) {
  picker.append(el("div", { class: "error", role: "alert" }, icon("warning"), el("span", {}, text)));
}

const changed = (picker) => picker.dispatchEvent(new Event("input", { bubbles: true }));

function show(picker, id) {
  const picked = picker.querySelector("template").content.firstElementChild.cloneNode(true);
  picked.querySelector("input").value = id;
  picked.querySelector("img").src = `${picker.dataset.url}/${id}?thumbnail=true`;
  picker.querySelector(".gallery")[picker.dataset.most === "1" ? "replaceChildren" : "append"](picked);
  changed(picker);
}

async function add(picker, file) {
  const { url, limit, most } = picker.dataset;
  if (most > 1 && picker.querySelectorAll(".picked").length >= most) return complain(picker, `${file.name} is left out: ${most} pictures are the most.`);
  if (file.size > limit) return complain(picker, `${file.name} is over the limit of ${limit / MIB} MiB.`);
  const progress = el("progress", { "aria-label": `Sending ${file.name}` });
  picker.append(progress);
  const { id, detail } = await upload(url, file, progress);
  progress.remove();
  if (id) show(picker, id);
  else complain(picker, `${file.name}: ${detail}`);
}

on("click", ".picker [data-choose]", (button) => button.nextElementSibling.click());

on("change", ".picker [type=file]", (input) => {
  const picker = input.closest(".picker");
  const files = [...input.files];
  // Or choosing the same file again would change nothing.
  input.value = "";
  clearErrors(picker);
  const { form } = input;
  const uploading = (async (earlier) => {
    await earlier;
    for (const file of files) await add(picker, file);
    if (form.uploading === uploading) form.uploading = null;
  })(form.uploading);
  form.uploading = uploading;
});

on("click", ".picked button", (button) => {
  const picker = button.closest(".picker");
  button.parentElement.remove();
  changed(picker);
});

// Before forms.js hears of it: a form that is sent while a picture is on its way waits for it.
addEventListener(
  "submit",
  async (event) => {
    const form = event.target;
    if (!form.uploading) return;
    event.preventDefault();
    event.stopPropagation();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    while (form.uploading) await form.uploading;
    form.ariaBusy = null;
    if (!form.querySelector(".picker .error")) (event.submitter ?? form.querySelector(".primary")).click();
  },
  true,
);
