// Sends army lists and drafts. What goes wrong stays on the page, beside what can mend it.

export async function post(address, values) {
  document.body.ariaBusy = "true";
  try {
    return await (await fetch(address, { method: "POST", body: JSON.stringify(values) })).json();
  } catch {
    return { message: document.getElementById("toast").dataset.unsent };
  } finally {
    document.body.ariaBusy = null;
  }
}

// `take` gets the draft that the lists make, and may answer with a problem of its own.
export function takeUploads(take, more = {}) {
  const form = document.getElementById("upload");
  const { files, supply, column } = form.elements;
  const [problem, picker] = [".problem", ".picker"].map((part) => form.querySelector(part));
  let names = {};
  let askedOf = null;

  function show({ message = "", file = null, headings = [] }) {
    problem.textContent = message;
    column.replaceChildren(...headings.map((heading) => new Option(heading, heading)));
    picker.hidden = headings.length === 0;
    askedOf = picker.hidden ? null : file;
  }

  async function send() {
    const chosen = [...files.files];
    const size = chosen.reduce((sum, file) => sum + file.size, 0);
    if (size > form.dataset.limit) return { message: form.dataset.tooLarge };
    const encoded = await Promise.all(chosen.map(encode));
    if (encoded.includes(null)) return { message: form.dataset.unreadable };
    if (askedOf) names[askedOf] = column.value;
    return post("setup/upload", { files: encoded, supply: supply.checked, names, ...more });
  }

  files.addEventListener("change", () => {
    names = {};
    show({});
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (document.body.ariaBusy) return;
    const answer = await send();
    show(answer.draft ? { message: take(answer.draft) } : answer);
    if (answer.ok && !problem.textContent) files.value = "";
    if (answer.go) location.assign(answer.go);
  });
}

function encode(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(file);
  });
}
