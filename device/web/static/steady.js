// Keeps a tap from landing on something that the finger was not aimed at.

export const STEADY_MS = 600; // longer than a double tap, or a finger's last inch

const MARGIN = 8;
const resting = new WeakMap();

// After a change, a button or link that is new, has moved or means something else takes no tap for a moment.
// The page scrolls so that `pinned` stays where it is.
export function steadily(change, pinned) {
  const [before, top] = [buttons(), pinned?.getBoundingClientRect().top];
  change();
  if (pinned) scrollBy(0, pinned.getBoundingClientRect().top - top);
  for (const [button, now] of buttons()) if (before.get(button) !== now) rest(button);
}

// A rest is never cut short by a shorter one.
export function rest(control, ms = STEADY_MS) {
  const until = performance.now() + ms;
  if (resting.get(control)?.until > until) return;
  control.setAttribute("aria-disabled", "true");
  clearTimeout(resting.get(control)?.timer);
  resting.set(control, { until, timer: setTimeout(() => control.removeAttribute("aria-disabled"), ms) });
}

// A second step opens wholly above or below the first, so no haste can take both.
export function ask(dialog, opener) {
  const { top, bottom } = opener.getBoundingClientRect();
  const above = top > innerHeight - bottom;
  dialog.style.top = above ? "auto" : `${bottom + MARGIN}px`;
  dialog.style.bottom = above ? `${innerHeight - top + MARGIN}px` : "auto";
  dialog.style.maxHeight = `${(above ? top : innerHeight - bottom) - 2 * MARGIN}px`;
  dialog.showModal();
}

export const asking = () => document.querySelector("dialog[open]");

function buttons() {
  const seen = new Map();
  const { moment } = document.getElementById("sheet").dataset;
  const dialog = asking();
  for (const button of document.querySelectorAll("a, button:not([data-post=gesture], [data-closes])")) {
    const { top, bottom, left, width } = button.getBoundingClientRect();
    if (!width || bottom < 0 || top > innerHeight) continue;
    const about = button.closest("[data-about]")?.dataset.about;
    const place = [top, left, width].map(Math.round);
    seen.set(button, [place, button.textContent, about, moment, dialog?.id].join());
  }
  return seen;
}
