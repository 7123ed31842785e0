// Fits a game's page to its screen, however long the names and however many the units in need.

const SMALLEST = 0.5;
const root = document.documentElement;
const dock = document.getElementById("dock");

// A phone's dock lies over the page, which leaves that much room at its end.
function leaveRoom() {
  root.style.setProperty("--dock", `max(14rem, ${dock.offsetHeight}px)`);
}

// Nobody scrolls a television, so its letters shrink until all is in view.
function shrink() {
  if (!document.querySelector(".battle.table")) return;
  for (let size = 1; size >= SMALLEST; size -= 0.05) {
    root.style.setProperty("--fit", size);
    if (root.scrollHeight <= innerHeight) return;
  }
}

if (dock) {
  new ResizeObserver(leaveRoom).observe(dock);
  document.body.addEventListener("shown", shrink);
  addEventListener("resize", shrink);
  shrink();
}
