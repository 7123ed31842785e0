// Copies a bulletin, and keeps a half-written message through a reload.

const draftOf = (field) => `${location.pathname} ${field.form.id}`;

// Plain HTTP has no clipboard API, but a selection can be copied anywhere.
export function copy(button) {
  const { copies, copied, selected } = button.dataset;
  getSelection().selectAllChildren(document.getElementById(copies));
  button.textContent = document.execCommand("copy") ? copied : selected;
}

export function keepDrafts() {
  for (const field of document.querySelectorAll("form[id] textarea")) {
    field.value = sessionStorage.getItem(draftOf(field)) ?? "";
    if (field.value) field.closest("details")?.setAttribute("open", "");
  }
  addEventListener("input", ({ target }) => {
    if (target.matches("form[id] textarea")) sessionStorage.setItem(draftOf(target), target.value);
  });
  addEventListener("reset", ({ target }) => {
    for (const field of target.querySelectorAll("textarea")) sessionStorage.removeItem(draftOf(field));
  });
}
