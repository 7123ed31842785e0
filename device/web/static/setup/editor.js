// The battle editor: each tap changes the draft on the phone, and only Save goes to the box.

import * as changes from "./changes.js";
import * as drafts from "./drafts.js";
import "./language.js";
import { closeRows, describe, editor, given, layOut, nameSides, openRow, rowOf, showShortages, showTicks, word } from "./layout.js";
import { busy, post, takeUploads } from "./upload.js";

const UNDO_STEPS = 50;
const ONCE = ["remove", "remove-side", "copy"]; // which a double tap must not do twice
const NUMBERS = ["morale", "from_turn", "count", "last_turn", "fuel_from", "ammo_from"];

const problem = editor.querySelector(".bar .problem");
const address = ownAddress();
const untouched = JSON.stringify(given.draft);
const ticked = new Set();
const past = [];
let draft = drafts.recall(address) ?? JSON.parse(untouched);
let settled = JSON.stringify(draft); // as it was before whatever is being typed

const unitAt = (element) => draft.units.find((unit) => unit.id === element.closest(".entry")?.dataset.unit);
const sideAt = (element) => draft.sides.find((side) => side.id === element.closest(".force")?.dataset.side);
const chosen = (element) => (unitAt(element) ? [unitAt(element)] : draft.units.filter((unit) => ticked.has(unit.id)));
const valueOf = ({ name, value }) => (NUMBERS.includes(name) ? (value === "" ? null : Number(value)) : value);

// Each may give a unit to open.
const CHANGES = {
  "add-side": () => changes.addSide(draft, word("side", { n: draft.sides.length + 1 })),
  "remove-side": (button) => changes.removeSide(draft, sideAt(button).id),
  "add-unit": (button) => add(button, "unit", "foot"),
  "add-truck": (button) => add(button, "truck", "supply"),
  copy: (button) => chosen(button).forEach((unit) => changes.copy(draft, unit)),
  remove: (button) => changes.remove(draft, chosen(button)),
  set: (button) => changes.set(draft, chosen(button), button.dataset.field, button.value),
  split: (button) => split(chosen(button)),
  "split-all": () => split(draft.units),
  untick: () => ticked.clear(),
  discard: (button) => {
    draft = JSON.parse(untouched);
    button.closest("details").open = false;
  },
};

editor.addEventListener("click", (event) => {
  const button = event.target.closest("[data-do]");
  const summary = event.target.closest(".entry summary");
  if (summary) {
    event.preventDefault();
    event.stopPropagation();
    if (summary.parentElement.open) closeRows();
    else openRow(draft, unitAt(summary)).scrollIntoView({ block: "nearest" });
  } else if (button?.dataset.do === "save") save();
  else if (button?.dataset.do === "undo") undo();
  else if (button && !(event.detail > 1 && ONCE.includes(button.dataset.do))) change(() => CHANGES[button.dataset.do](button));
});

// What is typed is kept at once, for a phone may be locked or reloaded with the keyboard still up.
editor.addEventListener("input", ({ target }) => {
  if (!target.matches("input:not([type=checkbox], [type=file])")) return;
  if (target.validity.valid && (target.value.trim() || !target.required)) enter(target);
});

editor.addEventListener("change", ({ target }) => {
  if (target.closest("#upload")) return;
  if (target.dataset.tick) return tick(target);
  if (target.closest("#ticked")) {
    change(() => changes.set(draft, chosen(target), target.name, valueOf(target)));
    target.value = "";
  } else if (target.name === "side") {
    const unit = unitAt(target);
    change(() => (changes.set(draft, [unit], "side", target.value), unit));
  } else if (target.validity.valid && (target.value.trim() || !target.required)) {
    if (target.matches("select, [type=checkbox]")) enter(target);
    settle();
  } else {
    const why = target.validationMessage;
    draft = JSON.parse(settled);
    target.value = (unitAt(target) ?? sideAt(target) ?? draft)[target.name] ?? "";
    enter(target);
    problem.textContent = why;
  }
});

editor.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches(".fields input") && target.blur());

takeUploads(
  (lists) => {
    const isPlaceholder = (side) => draft.sides.some((_, n) => side.name === word("side", { n: n + 1 }));
    for (const unit of lists.units) if (!(unit.experience in given.levels)) unit.experience = given.level;
    change(() => changes.join(draft, lists, isPlaceholder));
    document.getElementById("lists").open = false;
    document.getElementById("guesses").scrollIntoView();
  },
  { lists_only: true },
);

show();

function ownAddress() {
  const query = new URLSearchParams(location.search);
  query.delete("lang");
  const own = String(query) ? `edit?${query}` : drafts.newAddress();
  if (!String(query)) history.replaceState(null, "", own);
  return own;
}

function add(button, name, kind) {
  const unit = changes.addUnit(draft, sideAt(button).id, { name: word(name), kind, experience: given.level });
  queueMicrotask(() => rowOf(unit)?.querySelector("[name=name]").select());
  return unit;
}

function split(units) {
  const counted = units.filter(changes.counted);
  const total = counted.reduce((sum, unit) => sum + unit.count - 1, draft.units.length);
  if (total > given.limits.units) problem.textContent = word("too_many");
  else counted.forEach((unit) => changes.split(draft, unit));
}

function tick(box) {
  const units = box.dataset.tick === "unit" ? [unitAt(box)] : changes.unitsOf(draft, sideAt(box).id);
  for (const { id } of units) box.checked ? ticked.add(id) : ticked.delete(id);
  showTicks(draft, ticked);
}

// One field's value. The page is touched no more than it must be, so the focus stays.
function enter(field) {
  const [unit, side] = [unitAt(field), sideAt(field)];
  if (field.name === "supports") {
    const others = unit.supports.filter((id) => id !== field.value);
    unit.supports = field.checked ? [...others, field.value] : others;
  } else if (unit) changes.set(draft, [unit], field.name, valueOf(field));
  else if (field.type === "checkbox") draft.sides.find(({ id }) => id === field.value)[field.name] = field.checked;
  else (side ?? draft)[field.name] = valueOf(field);
  if (unit) draft.units.filter((other) => other === unit || !changes.fights(other)).forEach((other) => describe(draft, other));
  else if (side) nameSides(draft);
  else showShortages(draft);
  keep();
}

function change(make) {
  problem.textContent = "";
  const opened = make();
  const tooMany = (draft.units.length > given.limits.units && "too_many") || (draft.sides.length > given.limits.sides && "too_many_sides");
  if (tooMany) {
    draft = JSON.parse(settled);
    problem.textContent = word(tooMany);
  }
  settle();
  show();
  if (opened && !tooMany) openRow(draft, opened).scrollIntoView({ block: "nearest" });
}

function settle() {
  const now = JSON.stringify(draft);
  if (now !== settled) past.push(settled);
  past.splice(0, past.length - UNDO_STEPS);
  settled = now;
  keep();
}

function undo() {
  settled = past.pop();
  draft = JSON.parse(settled);
  problem.textContent = "";
  show();
}

function show() {
  for (const id of ticked) if (!draft.units.some((unit) => unit.id === id)) ticked.delete(id);
  layOut(draft);
  showTicks(draft, ticked);
  keep();
}

function keep() {
  const changed = JSON.stringify(draft) !== untouched;
  if (!changed) drafts.forget(address);
  else if (!drafts.keep(address, draft)) problem.textContent = word("not_kept");
  document.getElementById("discard").hidden = !changed;
  document.getElementById("stale").hidden = draft.source === given.draft.source || given.save === "setup/save";
  editor.querySelector("[data-do=undo]").disabled = past.length === 0;
}

async function save() {
  if (busy()) return;
  const answer = await post(given.save, draft, problem);
  problem.textContent = answer.message ?? "";
  if (!answer.ok) return;
  drafts.forget(address);
  history.replaceState(null, "", answer.edit); // Back then edits what was saved
  location.assign(answer.go);
}
