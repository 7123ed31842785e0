// Lays a draft out in the editor's templates. Every word comes from the server.

import { CHOICES, counted, find, joined, troopsOf, unitsOf } from "./draft.js";
import { editor, facts, fresh, given, hideUnused, isUsual, offer, part, show, tick, word } from "./fields.js";

const ownFields = [...editor.querySelectorAll(".field")]; // before any entry's are among them

export function layOut(draft) {
  show(ownFields, draft, draft);
  part("#sides").replaceChildren(...draft.sides.map((side, n) => force(draft, side, n)));
  part("#events")?.replaceChildren(...draft.events.map((event) => row(draft, "events", event)));
  part("#area")?.replaceChildren();
  showChoices(draft);
  const guesses = draft.guesses.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  part("#guesses ul").replaceChildren(...guesses);
  part("#counts").hidden = !draft.units.some(counted);
  part("#guesses").hidden = !guesses.length && !draft.units.some((unit) => guessesOf(unit));
}

// Wherever the page offers the draft's sides or areas, or depends on its settings.
export function showChoices(draft) {
  hideUnused(ownFields, draft);
  for (const group of editor.querySelectorAll("[data-shortage]")) {
    const kind = group.dataset.shortage;
    group.querySelector(".ticks").replaceChildren(...draft.sides.map((side) => tick(side, side[kind])));
  }
  showShortages(draft);
  for (const menu of editor.querySelectorAll("#ticked [data-among]")) {
    offer(menu, CHOICES[menu.dataset.among](draft));
    menu.hidden = menu.length === 1;
  }
}

export function showShortages(draft) {
  for (const group of editor.querySelectorAll("[data-shortage]")) {
    group.querySelector("[type=number]").disabled = !draft.sides.some((side) => side[group.dataset.shortage]);
  }
}

export function showTicks(ticked) {
  for (const force of editor.querySelectorAll(".force")) {
    const boxes = [...force.querySelectorAll("[data-tick=unit]")];
    for (const box of boxes) box.checked = ticked.has(box.closest(".entry").dataset.id);
    const all = force.querySelector("[data-tick=side]");
    all.checked = boxes.length > 0 && boxes.every((box) => box.checked);
    all.indeterminate = !all.checked && boxes.some((box) => box.checked);
  }
  part("#ticked").hidden = ticked.size === 0;
  part("#ticked b").textContent = word("ticked", { n: ticked.size });
}

export const listOf = (draft, entry) => ["units", "events", "depots", "areas"].find((list) => draft[list].includes(entry));

export function entryAt(draft, element) {
  const { list, id } = element.closest(".entry")?.dataset ?? {};
  return list && find(draft[list], id);
}

// A row has its fields only while it is open, so a thousand units stay light.
export function openRow(draft, entry) {
  closeRows();
  const list = listOf(draft, entry);
  if (list === "areas") part("#area").replaceChildren(row(draft, list, entry));
  const opened = part(`[data-list=${list}][data-id="${CSS.escape(entry.id)}"]`);
  const fields = fresh(list);
  show(fields.querySelectorAll(".field"), draft, entry);
  for (const more of fields.querySelectorAll(".more")) {
    more.open = [...more.querySelectorAll(".field")].some((field) => !isUsual(field, entry, given.blank[list]));
  }
  opened.querySelector("details").append(fields);
  opened.querySelector("details").open = true;
  describe(draft, entry, opened);
  return opened;
}

export function closeRows() {
  for (const fields of editor.querySelectorAll(".fields")) {
    fields.parentElement.open = false;
    fields.remove();
  }
}

export function describe(draft, entry, row) {
  const { list } = row.dataset;
  const said = entry.left_out ? [entry.guesses[""]] : [...ownFacts(draft, list, entry), ...facts(draft, list, entry)];
  row.querySelector("summary b").textContent = entry.name;
  row.querySelector("[data-tick]")?.setAttribute("aria-label", entry.name);
  row.querySelector("small").textContent = said.filter(Boolean).join(" · ");
  row.querySelector("summary i").hidden = !guessesOf(entry);
  row.querySelector(".guessed")?.replaceChildren(guessesOf(entry));
  hideUnused(row.querySelectorAll("[data-only]"), draft, entry);
  for (const more of row.querySelectorAll(".more")) more.hidden = !more.querySelector(".field:not([hidden])");
}

const guessesOf = (entry) => (entry.left_out ? "" : Object.values(entry.guesses ?? {}).join(" "));

function ownFacts(draft, list, entry) {
  if (list === "areas") {
    const names = draft.areas.filter((other) => joined(entry, other)).map((other) => other.name);
    return [names.length && word("roads", { names: names.join(", ") })];
  }
  if (list !== "units") return [];
  const n = troopsOf(draft, entry).length;
  return [n && word("troops", { n }), counted(entry) && word("count", entry)];
}

function force(draft, side, n) {
  const section = fresh("side");
  section.dataset.side = side.id;
  section.classList.add(`side-${n % 4}`);
  section.querySelector("[name=name]").value = side.name;
  show(section.querySelectorAll(".field"), draft, side);
  section.querySelector("[data-do=remove-side]").hidden = draft.sides.length === 1;
  const units = unitsOf(draft, side.id).flatMap((unit) => (unit.within ? [] : [unit, ...troopsOf(draft, unit)]));
  const depots = draft.depots.filter((depot) => depot.side === side.id);
  section.querySelector("ul").append(...units.map((unit) => row(draft, "units", unit)), ...depots.map((depot) => row(draft, "depots", depot)));
  return section;
}

function row(draft, list, entry) {
  const row = fresh("row");
  Object.assign(row.dataset, { list, id: entry.id });
  row.classList.toggle("troop", Boolean(entry.within));
  row.classList.toggle("left-out", Boolean(entry.left_out));
  if (list !== "units" || entry.left_out) row.querySelector("[data-tick]").remove();
  const turner = row.querySelector("[data-do=turn-over]");
  if (entry.listed && !troopsOf(draft, entry).length) turner.textContent = word(entry.left_out ? "take" : "leave_out");
  else turner.remove();
  describe(draft, entry, row);
  return row;
}
