// Fetches what is in a fold when it is opened, and again at each change while it is open.

import { morph, parse } from "./morph.js";
import { steadily } from "./steady.js";

const RETRY_MS = 1000;
let latest = 0;

export async function fill() {
  const turn = ++latest;
  const slots = [...document.querySelectorAll("[open] > * > [data-later]")].filter(
    (slot) => !slot.closest("details:not([open]), dialog:not([open])"),
  );
  if (!slots.length) return;
  const query = new URLSearchParams(slots.map((slot) => ["id", slot.dataset.later]));
  const contents = await fetch(`api/folds?${query}`).then((reply) => reply.json()).catch(() => null);
  if (turn !== latest) return;
  if (!contents?.folds) return setTimeout(() => turn === latest && fill(), RETRY_MS);
  const opened = slots.findLast((slot) => !slot.firstChild)?.closest("details");
  steadily(() => {
    for (const slot of slots) {
      const html = contents.folds[slot.dataset.later];
      if (!html) continue;
      morph(slot, parse(html));
      slot.dataset.version = contents.version;
    }
  }, opened);
}

// What was fetched is out of date by the time that it is opened again.
export function shut(fold) {
  if (fold.close) fold.close();
  else {
    if (fold.contains(document.activeElement)) fold.querySelector("summary").focus({ preventScroll: true });
    fold.open = false;
  }
  for (const slot of fold.querySelectorAll("[data-later]")) slot.replaceChildren();
}
