// Makes an order to march of taps or keys on the map: a unit, and then each area of its route.
// Every step is sent at once as the whole route so far, so none is lost by walking away.

import { newKey, send } from "./send.js";

const body = document.body;
const sheet = () => document.getElementById("sheet");
const bar = () => document.getElementById("marching");
const marchers = () => [...document.querySelectorAll(".marcher")];
const areas = () => [...document.querySelectorAll("#chart .area")];
const picked = () => marchers().find((unit) => unit.id === march.unit);

let march = { route: [] }; // with the id of the `unit`'s button, and the `moment` it was picked in
let trouble = "";
let sending = Promise.resolve();
let answered = {}; // the version that the last order was made against, and the one that came of it

body.addEventListener("shown", () => {
  catchUp();
  draw();
});
body.addEventListener("click", ({ target, detail }) => {
  const control = target.closest(".marcher, [data-marching], #chart .area");
  if (control && !control.hasAttribute("aria-disabled")) use(control, detail === 0);
});
body.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && picked()) finish(true);
  if (!event.target.matches("#chart .area") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  use(event.target, true);
});
draw();

function use(control, byKeys) {
  if (!bar()) return;
  const { area, marching } = control.dataset;
  trouble = "";
  if (marching === "stay") order([]);
  if (marching) return finish(byKeys);
  if (area && next().includes(area)) {
    order([...march.route, area]);
    if (!next().length) return finish(byKeys);
  } else if (area) {
    // Several units in one area are picked in turn.
    const there = marchers().filter((unit) => unit.dataset.place === area);
    if (there.length) pick(there[(there.indexOf(picked()) + 1) % there.length]);
  } else {
    pick(control);
    const start = areas().find((each) => each.dataset.area === here());
    start.scrollIntoView({ block: "center", inline: "center" });
  }
  draw();
  if (byKeys) areas().find((each) => each.matches(".next"))?.focus();
}

function pick(unit) {
  march = { unit: unit.id, route: [], moment: sheet().dataset.moment };
}

function finish(byKeys) {
  if (byKeys) picked()?.focus();
  march = { route: [] };
  draw();
}

function here() {
  return march.route.at(-1) ?? picked()?.dataset.place;
}

function next() {
  const unit = picked();
  if (!unit || march.route.length >= Number(unit.dataset.speed)) return [];
  return JSON.parse(document.getElementById("chart").dataset.roads)[here()];
}

function order(route) {
  const command = { ...JSON.parse(picked().dataset.order), route };
  march.route = route;
  sending = sending.then(async () => {
    // The answer to one step may come before the push that shows it.
    const shown = sheet().dataset.version;
    const version = answered.outdated?.includes(shown) ? answered.version : shown;
    const envelope = { command, version, key: newKey(), brief: true };
    const answer = await send("api/command", envelope, () => say(bar()?.dataset.unanswered));
    const earlier = version === shown ? [] : answered.outdated;
    answered = answer.ok ? { outdated: [...earlier, version], version: answer.version } : {};
    catchUp();
    if (!answer.ok) march = { route: [] };
    say(answer.message);
  });
}

// Once the page has moved on, an undo may rightly bring an outdated version back.
function catchUp() {
  if (!answered.outdated?.includes(sheet().dataset.version)) answered = {};
}

function say(message) {
  trouble = message ?? "";
  draw();
  const toast = document.getElementById("toast");
  if (trouble && !bar()) {
    toast.textContent = trouble;
    toast.togglePopover?.(true);
  }
}

function draw() {
  if (!picked() || march.moment !== sheet().dataset.moment) march = { route: [] };
  const unit = picked();
  const [reachable, manned] = [next(), marchers().map((each) => each.dataset.place)];
  for (const each of marchers()) each.setAttribute("aria-pressed", each === unit);
  for (const area of areas()) {
    const id = area.dataset.area;
    area.classList.toggle("here", id === here());
    area.classList.toggle("manned", manned.includes(id));
    area.classList.toggle("next", reachable.includes(id));
    area.setAttribute("role", reachable.includes(id) ? "button" : "img");
    area.tabIndex = reachable.includes(id) ? 0 : -1;
  }
  if (!bar()) return;
  for (const button of bar().querySelectorAll("button")) button.disabled = !unit;
  const { idle, next: onward } = bar().dataset;
  const name = unit?.querySelector("b").textContent;
  bar().querySelector("p").textContent = trouble || (unit ? `${name} · ${onward}` : idle);
}
