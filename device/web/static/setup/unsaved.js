// Shows the drafts that this phone has kept: all of them, or the one of this page's scenario.

import * as drafts from "./drafts.js";

const [unsaved, changes, savedHow] = ["unsaved", "changes", "saved-how"].map((id) => document.getElementById(id));

if (unsaved) {
  const tiles = drafts.all().map(([address, draft]) => tile(address, draft));
  unsaved.querySelector(".tiles").append(...tiles);
  unsaved.hidden = tiles.length === 0;
}

if (changes) {
  const address = `edit?${new URLSearchParams({ scenario: changes.dataset.file })}`;
  changes.querySelector("a").href = address;
  changes.hidden = !drafts.recall(address);
  savedHow.textContent = drafts.takeNotice();
  savedHow.hidden = !savedHow.textContent;
}

addEventListener("pageshow", (event) => event.persisted && location.reload());

// A discarded one keeps its place until the page is left, so a second tap hits no other.
function tile(address, draft) {
  const tile = unsaved.querySelector("template").content.firstElementChild.cloneNode(true);
  const [link, title, discard, undo] = tile.children;
  link.href = address;
  link.textContent = title.textContent = drafts.titleOf(draft);
  discard.addEventListener("click", () => {
    drafts.forget(address);
    tile.classList.add("gone");
  });
  undo.addEventListener("click", () => {
    drafts.keep(address, draft);
    tile.classList.remove("gone");
  });
  return tile;
}
