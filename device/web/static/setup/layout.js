// Lays a draft out in the editor's templates. Every word comes from the server.

import { counted, fights, unitsOf } from "./changes.js";

export const editor = document.getElementById("editor");
export const given = JSON.parse(editor.dataset.given);
export const word = (key, values = {}) => given.words[key].replace(/{(\w+)}/g, (_, name) => values[name]);

const part = (selector) => editor.querySelector(selector);
const fresh = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const sideOptions = (draft) => draft.sides.map((side) => new Option(side.name, side.id));

export function layOut(draft) {
  for (const name of ["name", "last_turn", "fuel_from", "ammo_from"]) {
    part(`[name=${name}]`).value = draft[name] ?? "";
  }
  part("#sides").replaceChildren(...draft.sides.map((side, n) => force(draft, side, n)));
  nameSides(draft);
  const guesses = draft.guesses.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  part("#guesses ul").replaceChildren(...guesses);
  part("#counts").hidden = !draft.units.some(counted);
  part("#guesses").hidden = !guesses.length && !draft.units.some((unit) => guessesOf(unit));
}

// Wherever a side is offered.
export function nameSides(draft) {
  for (const group of editor.querySelectorAll("[data-shortage]")) {
    const kind = group.dataset.shortage;
    group.querySelector(".ticks").replaceChildren(...draft.sides.map((side) => tick(kind, side, side[kind])));
  }
  showShortages(draft);
  const menu = part("#ticked [name=side]");
  menu.replaceChildren(menu.options[0], ...sideOptions(draft));
}

export function showShortages(draft) {
  for (const kind of ["fuel", "ammo"]) part(`[name=${kind}_from]`).disabled = !draft.sides.some((side) => side[kind]);
}

export function showTicks(draft, ticked) {
  for (const force of editor.querySelectorAll(".force")) {
    const boxes = [...force.querySelectorAll("[data-tick=unit]")];
    for (const box of boxes) box.checked = ticked.has(box.closest(".entry").dataset.unit);
    const all = force.querySelector("[data-tick=side]");
    all.checked = boxes.length > 0 && boxes.every((box) => box.checked);
    all.indeterminate = !all.checked && boxes.some((box) => box.checked);
  }
  part("#ticked").hidden = ticked.size === 0;
  part("#ticked b").textContent = word("ticked", { n: ticked.size });
}

export const rowOf = (unit) => part(`[data-unit="${CSS.escape(unit.id)}"]`);

// A row has its fields only while it is open, so a thousand units stay light.
export function openRow(draft, unit) {
  closeRows();
  const row = rowOf(unit);
  const fields = fresh("fields");
  fields.querySelector("[name=side]").append(...sideOptions(draft));
  for (const field of fields.querySelectorAll("[name]")) field.value = unit[field.name] ?? "";
  const served = unitsOf(draft, unit.side).filter((other) => fights(other) && other !== unit);
  fields.querySelector(".ticks").append(...served.map((other) => tick("supports", other, unit.supports.includes(other.id))));
  row.querySelector("details").append(fields);
  row.querySelector("details").open = true;
  describe(draft, unit, row);
  return row;
}

export function closeRows() {
  for (const fields of editor.querySelectorAll(".fields")) {
    fields.parentElement.open = false;
    fields.remove();
  }
}

export function describe(draft, unit, row = rowOf(unit)) {
  row.dataset.kind = unit.kind;
  row.classList.toggle("counted", counted(unit));
  row.querySelector("[data-tick]").ariaLabel = row.querySelector("summary b").textContent = unit.name;
  row.querySelector("small").textContent = facts(draft, unit).filter(Boolean).join(" · ");
  row.querySelector("summary i").hidden = !guessesOf(unit);
  row.querySelector(".guessed")?.replaceChildren(guessesOf(unit));
}

const guessesOf = (unit) => Object.values(unit.guesses).join(" ");

function facts(draft, unit) {
  const { count, morale, from_turn: turn } = unit;
  const arrival = turn > 1 && word("from_turn", { turn });
  if (fights(unit)) {
    const own = [given.levels[unit.experience], morale !== null && word("morale", { morale })];
    return [word(unit.kind), ...own, count > 1 && word("count", { count }), arrival];
  }
  const names = unit.supports.map((id) => draft.units.find((other) => other.id === id).name).join(", ");
  const own = [unit.carries !== "both" && word(unit.carries), count > 1 && word("vehicles", { count })];
  return [word("supply"), ...own, arrival, names && word("supports", { names })];
}

function force(draft, side, n) {
  const section = fresh("side");
  section.dataset.side = side.id;
  section.classList.add(`side-${n % 4}`);
  section.querySelector("[name=name]").value = side.name;
  section.querySelector("[data-do=remove-side]").hidden = draft.sides.length === 1;
  for (const unit of unitsOf(draft, side.id)) {
    const row = fresh("row");
    row.dataset.unit = unit.id;
    describe(draft, unit, row);
    section.querySelector("ul").append(row);
  }
  return section;
}

function tick(name, thing, checked) {
  const label = fresh("tick");
  Object.assign(label.querySelector("input"), { name, value: thing.id, checked });
  label.querySelector("b").textContent = thing.name;
  return label;
}
