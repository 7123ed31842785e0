// Sends army lists and drafts. What goes wrong stays on the page, beside what can mend it.

import { send } from "../send.js";

export const busy = () => document.body.hasAttribute("aria-busy");

// The page takes no tap until the box has answered, nor once the answer leads elsewhere.
export async function post(address, values, problem) {
  const { unanswered } = document.getElementById("toast").dataset;
  document.body.setAttribute("aria-busy", "true");
  const answer = await send(address, values, () => (problem.textContent = unanswered));
  if (!answer.go) document.body.removeAttribute("aria-busy");
  return answer;
}

addEventListener("pageshow", (event) => event.persisted && location.reload());

export function holdsLists() {
  const { pasted, files } = document.getElementById("upload").elements;
  return Boolean(pasted.value.trim() || files.files.length);
}

// `take` gets the draft that the lists make, and may answer with a problem of its own.
export function takeUploads(take, more = {}) {
  const form = document.getElementById("upload");
  const { pasted, side, files, supply, column } = form.elements;
  const [problem, picker, whose, button] = [".problem", ".picker", ".whose", "button"].map((part) => form.querySelector(part));
  let names = {};
  let askedOf = null;

  function show({ message = "", file = null, headings = [] }) {
    problem.textContent = message;
    column.replaceChildren(...headings.map((heading) => new Option(heading, heading)));
    picker.hidden = headings.length === 0;
    askedOf = picker.hidden ? null : file;
  }

  async function upload() {
    const chosen = [...files.files];
    const size = chosen.reduce((sum, file) => sum + file.size, 0);
    if (size > form.dataset.limit) return { message: form.dataset.tooLarge };
    const encoded = await Promise.all(chosen.map(encode));
    if (encoded.includes(null)) return { message: form.dataset.unreadable };
    if (askedOf) names[askedOf] = column.value;
    const lists = { files: encoded, pasted: pasted.value, side: side.value };
    return post("setup/upload", { ...lists, supply: supply.checked, names, ...more }, problem);
  }

  function begin() {
    names = {};
    whose.hidden = !pasted.value.trim();
    show({});
  }

  files.addEventListener("change", begin);
  pasted.addEventListener("input", begin);

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (busy()) return;
    const answer = await upload();
    show(answer.draft ? { message: take(answer.draft) } : answer);
    if (answer.ok && !problem.textContent) {
      pasted.value = side.value = files.value = "";
      begin();
    }
    if (answer.go) location.assign(answer.go);
  });

  begin();
  button.disabled = false;
}

function encode(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(file);
  });
}
