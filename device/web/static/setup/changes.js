// What the editor does to a draft. Nothing here knows the page.

import { randomId } from "./drafts.js";

const newId = () => `new ${randomId()}`; // no id in a file has a space

export const fights = (unit) => unit.kind !== "supply";
export const counted = (unit) => fights(unit) && unit.count > 1;
export const unitsOf = (draft, side) => draft.units.filter((unit) => unit.side === side);

// A shortage of every side hits a new one too.
export function addSide(draft, name, id = newId()) {
  const [fuel, ammo] = ["fuel", "ammo"].map((kind) => draft.sides.every((side) => side[kind]));
  draft.sides.push({ id, name: freeName(draft.sides, name), fuel, ammo });
}

export function removeSide(draft, id) {
  draft.sides = draft.sides.filter((side) => side.id !== id);
  remove(draft, unitsOf(draft, id));
}

export function addUnit(draft, side, { name, kind, experience }) {
  const usual = { morale: null, from_turn: 1, count: 1, carries: "both", supports: [], guesses: {} };
  const unit = { id: newId(), name: freeName(unitsOf(draft, side), name), side, kind, experience, ...usual };
  draft.units.push(unit);
  return unit;
}

export function copy(draft, unit) {
  const name = freeName(unitsOf(draft, unit.side), unit.name);
  const twin = { ...structuredClone(unit), id: newId(), name };
  const last = draft.units.findLastIndex((other) => other.side === unit.side && stem(other.name) === stem(name));
  draft.units.splice(Math.max(last, draft.units.indexOf(unit)) + 1, 0, twin);
  for (const truck of draft.units) if (truck.supports.includes(unit.id)) truck.supports.push(twin.id);
  return twin;
}

export function split(draft, unit) {
  const copies = unit.count - 1;
  unit.count = 1;
  delete unit.guesses.name;
  unit.name = numbered(unitsOf(draft, unit.side), unit.name, 1);
  for (let n = 0; n < copies; n++) copy(draft, unit);
}

export function remove(draft, units) {
  draft.units = draft.units.filter((unit) => !units.includes(unit));
  settleSupports(draft);
}

export function set(draft, units, field, value) {
  for (const unit of units) {
    if (!fights(unit) && ["experience", "morale"].includes(field)) continue; // S2
    unit[field] = value;
    delete unit.guesses[field];
  }
  if (["side", "kind"].includes(field)) settleSupports(draft);
}

// A list's side joins the one of its name. Sides that are still empty and unnamed make room.
export function join(draft, lists, isPlaceholder) {
  draft.sides = draft.sides.filter((side) => !isPlaceholder(side) || unitsOf(draft, side.id).length);
  for (const { id, name } of lists.sides) {
    const known = draft.sides.find((side) => side.name.toLowerCase() === name.toLowerCase());
    if (!known) addSide(draft, name, id);
    for (const unit of unitsOf(lists, id)) {
      const side = known?.id ?? id;
      draft.units.push({ ...unit, side, name: freeName(unitsOf(draft, side), unit.name) });
    }
  }
  draft.guesses.push(...lists.guesses);
}

// S2: a supply unit serves only the fighting units of its side.
function settleSupports(draft) {
  const sides = new Map(draft.units.filter(fights).map((unit) => [unit.id, unit.side]));
  for (const unit of draft.units) unit.supports = unit.supports.filter((id) => sides.get(id) === unit.side);
}

const stem = (name) => name.replace(/ \d{1,2}$/, "");

// "Panther 1" is followed by "Panther 2", but "Flak 88" by "Flak 88 2".
function freeName(others, name) {
  if (!others.some((other) => other.name === name)) return name;
  const series = others.some((other) => [stem(name), `${stem(name)} 1`].includes(other.name));
  return numbered(others, series ? stem(name) : name, 2);
}

function numbered(others, name, first) {
  const taken = new Set(others.map((other) => other.name));
  for (let n = first; ; n++) {
    const option = `${name.slice(0, 195)} ${n}`;
    if (!taken.has(option)) return option;
  }
}
