// The editor of battles and campaigns: each tap changes the draft on the phone, and only Save goes to the box.

import * as changes from "./changes.js";
import { chart, freeSpot } from "./chart.js";
import { counted, find, joined, unitsOf } from "./draft.js";
import * as drafts from "./drafts.js";
import { editor, given, mistakeIn, part, read, word } from "./fields.js";
import { once } from "./haste.js";
import { closeRows, describe, entryAt, layOut, openRow, showChoices, showShortages, showTicks } from "./layout.js";
import { busy, holdsLists, post, takeUploads } from "./upload.js";

const UNDO_STEPS = 50;
const TYPED = "input:not([type=checkbox]), textarea";
const MOVES_ROW = ["side", "within"];
const DESPITE_MISTAKES = ["undo", "remove", "remove-side", "discard"];

const problem = part(".bar .problem");
const address = ownAddress();
const untouched = JSON.stringify(given.draft);
const ticked = new Set();
const past = [];
let draft = whole(drafts.recall(address));
let settled = JSON.stringify(draft); // as it was before whatever is being typed

const sideAt = (element) => find(draft.sides, element.closest(".force")?.dataset.side);
const holderAt = (element) => entryAt(draft, element) ?? sideAt(element) ?? draft;
const chosen = (element) => (element.closest("#ticked") ? draft.units.filter((unit) => ticked.has(unit.id)) : [entryAt(draft, element)]);

// Each may give an entry to open.
const CHANGES = {
  "add-side": () => changes.addSide(draft, { ...given.blank.sides, name: word("side", { n: draft.sides.length + 1 }) }),
  "add-unit": (button) => add("units", { name: word("unit"), side: sideAt(button).id }),
  "add-truck": (button) => add("units", { name: word("truck"), side: sideAt(button).id, kind: "supply" }),
  "add-troop": (button) => {
    const { id, side, kind, experience } = entryAt(draft, button);
    return add("units", { name: word("troop"), within: id, side, kind, experience });
  },
  "add-depot": (button) => add("depots", { name: word("depot"), side: sideAt(button).id }),
  "add-event": () => add("events", { name: word("event"), text: word("event") }),
  "add-area": () => addArea(freeSpot(draft.areas)),
  "remove-side": (button) => changes.removeSide(draft, sideAt(button).id),
  remove: (button) => changes.remove(draft, chosen(button)),
  copy: (button) => {
    const units = chosen(button);
    for (const unit of units) if (!find(units, unit.within)) changes.copy(draft, unit);
  },
  set: (button) => changes.setTicked(chosen(button), button.dataset.field, button.value),
  group: (button) => {
    const units = chosen(button);
    ticked.clear();
    return toBeNamed(changes.group(draft, units, { ...given.blank.units, name: word("unit") }));
  },
  "turn-over": (button) => changes.turnOver(entryAt(draft, button)),
  split: (button) => split(chosen(button)),
  "split-all": () => split(draft.units),
  untick: () => ticked.clear(),
  discard: (button) => {
    draft = JSON.parse(untouched);
    button.closest("details").open = false;
  },
};

const drawChart = part("#sketch")
  ? chart({
      add: (spot) => isSound() && change(() => addArea(spot), { scroll: false }),
      open: (area) => isSound() && openRow(draft, area).scrollIntoView({ block: "nearest" }),
      move: (area, spot) => change(() => void Object.assign(area, spot)),
      road: (one, other) => change(() => changes.setRoad(one, other, !joined(one, other))),
    })
  : () => {};

editor.addEventListener("click", (event) => {
  const summary = event.target.closest(".entry > details > summary");
  const button = event.target.closest("[data-do]");
  const does = button?.dataset.do;
  if (summary) {
    event.preventDefault();
    event.stopPropagation();
    if (isSound()) toggleRow(summary);
  } else if (!button || !(DESPITE_MISTAKES.includes(does) || isSound())) return;
  else if (does === "save") save();
  else if (does === "undo") undo();
  else if (does in CHANGES) {
    if (does !== "set") once(event);
    change(() => CHANGES[does](button));
  }
});

// What is typed is kept at once, for a phone may be locked or reloaded with the keyboard still up.
editor.addEventListener("input", ({ target }) => {
  if (target.closest("#upload") || !target.matches(TYPED) || mistakeIn(target)) return;
  if (target.ariaInvalid) problem.textContent = "";
  target.ariaInvalid = null;
  enter(target);
});

editor.addEventListener("change", ({ target }) => {
  if (target.closest("#upload")) return;
  if (target.dataset.tick) return tick(target);
  if (target.closest("#ticked")) {
    change(() => changes.setTicked(chosen(target), ...read(target)));
    target.value = "";
  } else if (MOVES_ROW.includes(target.name)) {
    const unit = entryAt(draft, target);
    changes.set([unit], ...read(target));
    change(() => unit);
  } else if (target.matches(TYPED) && mistakeIn(target)) {
    draft = JSON.parse(settled); // without the figures that were typed on the way to it
    drawChart(draft);
    keep();
    complain(target);
  } else {
    if (!target.matches(TYPED)) enter(target); // else it is in already, and the tap that left it must find nothing moved
    settle();
  }
});

editor.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches(".fields input") && target.blur());

takeUploads(
  (lists) => {
    const isPlaceholder = (side) => draft.sides.some((_, n) => side.name === word("side", { n: n + 1 }));
    change(() => changes.join(draft, lists, isPlaceholder));
    part("#lists").open = false;
    part("#guesses").scrollIntoView();
  },
  { joins: draft.kind },
);

show();
part("#rules").open = draft.stop_cards > 0 || draft.morale_tests || draft.events.length > 0;
editor.hidden = false;

function ownAddress() {
  const query = new URLSearchParams(location.search);
  query.delete("lang");
  if (query.has("scenario") || query.has("new")) return `edit?${query}`;
  const own = drafts.newAddress(given.draft.kind);
  history.replaceState(null, "", own);
  return own;
}

// A draft that the phone kept through an upgrade lacks the fields that came with it.
function whole(kept) {
  const draft = { ...JSON.parse(untouched), ...kept };
  for (const [list, blank] of Object.entries(given.blank)) draft[list] = draft[list].map((entry) => ({ ...blank, ...entry }));
  return draft;
}

function add(list, values) {
  return toBeNamed(changes.add(draft, list, { ...given.blank[list], ...values }));
}

function toBeNamed(entry) {
  queueMicrotask(() => part(".fields [name=name]")?.select());
  return entry;
}

function addArea(spot) {
  return changes.add(draft, "areas", { ...given.blank.areas, ...spot, name: word("area", { n: draft.areas.length + 1 }) });
}

function split(units) {
  const many = units.filter(counted);
  const [most, tooMany] = given.limits.units;
  if (many.reduce((sum, unit) => sum + unit.count - 1, draft.units.length) > most) problem.textContent = tooMany;
  else for (const unit of many) changes.split(draft, unit);
}

function toggleRow(summary) {
  const entry = entryAt(draft, summary);
  if (summary.parentElement.open) closeRows();
  else if (!entry.left_out) openRow(draft, entry).scrollIntoView({ block: "nearest" });
}

function tick(box) {
  const units = box.dataset.tick === "unit" ? [entryAt(draft, box)] : unitsOf(draft, sideAt(box).id);
  for (const { id, left_out } of units) box.checked && !left_out ? ticked.add(id) : ticked.delete(id);
  showTicks(ticked);
}

// One field's value. The page is touched no more than it must be, so the focus stays.
function enter(control) {
  const shortage = control.closest("[data-shortage] .ticks")?.parentElement.dataset.shortage;
  if (shortage) {
    find(draft.sides, control.value)[shortage] = control.checked;
    showShortages(draft);
    return keep();
  }
  const holder = holderAt(control);
  changes.set([holder], ...read(control));
  tellOf(changes.settle(draft));
  // Trucks and events name units, and units their areas, so those rows are told of a new name too.
  const naming = [...editor.querySelectorAll(".entry")].filter((row) => row.contains(control) || (control.name === "name" && !holder.kind) || namesOthers(row));
  for (const row of naming) describe(draft, entryAt(draft, row), row);
  showChoices(draft);
  drawChart(draft);
  keep();
}

function namesOthers(row) {
  const { kind, calls } = entryAt(draft, row);
  return kind === "supply" || calls;
}

function tellOf(trucks) {
  if (trucks.length) problem.textContent = trucks.map((truck) => word("serves_all", truck)).join("\n");
}

// A value that cannot be taken stays in its field, and nothing goes on until it is mended.
function isSound() {
  const typed = [...editor.querySelectorAll(TYPED)].filter((control) => !control.closest("#upload, [hidden]"));
  const wrong = typed.find((control) => !control.disabled && mistakeIn(control));
  if (!wrong) return true;
  complain(wrong);
  wrong.closest(".more")?.setAttribute("open", "");
  wrong.focus();
  return false;
}

function complain(control) {
  control.ariaInvalid = true;
  problem.textContent = mistakeIn(control);
}

function change(make, { scroll = true } = {}) {
  problem.textContent = "";
  let opened = make();
  tellOf(changes.settle(draft));
  for (const [list, [most, tooMany]] of Object.entries(given.limits)) {
    if (draft[list].filter((entry) => !entry.left_out && !entry.within).length <= most) continue;
    [draft, opened] = [JSON.parse(settled), null];
    problem.textContent = tooMany;
  }
  settle();
  show(opened, scroll);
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

function show(opened, scroll) {
  for (const id of ticked) if (find(draft.units, id)?.left_out !== false) ticked.delete(id);
  for (const control of editor.querySelectorAll("[aria-invalid]")) control.ariaInvalid = null;
  layOut(draft);
  showTicks(ticked);
  const row = opened && openRow(draft, opened);
  if (scroll) row?.scrollIntoView({ block: "nearest" });
  drawChart(draft);
  keep();
}

function keep() {
  const changed = JSON.stringify(draft) !== untouched;
  if (!changed) drafts.forget(address);
  else if (!drafts.keep(address, draft)) problem.textContent = word("not_kept");
  part("#discard").hidden = !changed;
  part("#stale").hidden = draft.source === given.draft.source || given.save === "setup/save";
  part("[data-do=undo]").disabled = past.length === 0;
}

async function save() {
  if (busy()) return;
  if (holdsLists() && problem.textContent !== word("list_unread")) {
    part("#lists").open = true;
    part("#upload").scrollIntoView({ block: "center" });
    problem.textContent = word("list_unread");
    return;
  }
  const answer = await post(given.save, draft, problem);
  problem.textContent = answer.message ?? "";
  if (!answer.ok) return;
  drafts.forget(address);
  drafts.leaveNotice(answer.notice ?? "");
  history.replaceState(null, "", answer.edit); // Back then edits what was saved
  location.assign(answer.go);
}
