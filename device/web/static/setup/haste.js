// The second tap of a double tap would land on whatever has moved under the finger.

const DOUBLE_MS = 600;
const DOUBLE_PX = 32;

let first = null;

// For a tap that moves things: another just after it, in the same place, does nothing.
export function once(event) {
  first = event.detail ? event : null; // a key has no place
}

for (const type of ["mousedown", "click"]) addEventListener(type, swallow, { capture: true });
addEventListener("keydown", () => (first = null));

function swallow(event) {
  if (!first || !event.detail || event.timeStamp - first.timeStamp > DOUBLE_MS) return;
  if (Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > DOUBLE_PX) {
    first = null;
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}
