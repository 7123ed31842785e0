// What the editor does to a draft. Nothing here knows the page.

import { fights, find, joined, troopsOf, unitsOf } from "./draft.js";
import { randomId } from "./drafts.js";

const newId = () => `new ${randomId()}`; // no id in a file has a space

// `list` is the draft's "units", "events", "depots" or "areas".
export function add(draft, list, values) {
  const others = draft[list].filter((other) => other.side === values.side);
  const entry = { ...structuredClone(values), id: newId(), name: freeName(others, values.name) };
  draft[list].push(entry);
  return entry;
}

// A shortage of every side hits a new one too.
export function addSide(draft, side) {
  const [fuel, ammo] = ["fuel", "ammo"].map((kind) => draft.sides.every((other) => other[kind]));
  draft.sides.push({ ...side, id: side.id || newId(), name: freeName(draft.sides, side.name), fuel, ammo });
}

export function removeSide(draft, id) {
  draft.sides = draft.sides.filter((side) => side.id !== id);
  remove(draft, [...draft.units, ...draft.depots].filter((entry) => entry.side === id));
}

export function remove(draft, entries) {
  const gone = new Set([...entries, ...entries.filter((entry) => entry.kind).flatMap((unit) => troopsOf(draft, unit))]);
  const hadMap = draft.areas.length > 0;
  for (const list of ["units", "events", "depots", "areas"]) draft[list] = draft[list].filter((entry) => !gone.has(entry));
  if (hadMap && !draft.areas.length) for (const unit of draft.units) unit.place = "";
}

export function copy(draft, unit, within = unit.within) {
  const name = freeName(unitsOf(draft, unit.side), unit.name);
  const twin = { ...structuredClone(unit), id: newId(), name, within };
  const last = draft.units.findLastIndex((other) => other.side === unit.side && stem(other.name) === stem(name));
  draft.units.splice(Math.max(last, draft.units.indexOf(unit)) + 1, 0, twin);
  for (const truck of draft.units) if (truck.supports.includes(unit.id)) truck.supports.push(twin.id);
  for (const troop of troopsOf(draft, unit)) copy(draft, troop, twin.id);
}

export function split(draft, unit) {
  const copies = unit.count - 1;
  unit.count = 1;
  delete unit.guesses.name;
  unit.name = numbered(unitsOf(draft, unit.side), unit.name, 1);
  for (let n = 0; n < copies; n++) copy(draft, unit);
}

export function set(entries, field, value) {
  for (const entry of entries) {
    entry[field] = value;
    delete entry.guesses?.[field];
  }
}

// What is set for a whole side is meant for those that fight: its truck stays a truck.
export function setTicked(units, field, value) {
  const forFighters = ["experience", "morale"].includes(field) || (field === "kind" && units.some(fights));
  set(forFighters ? units.filter(fights) : units, field, value);
}

// They become the troops of a new unit, which pays what they paid.
export function group(draft, units, blank) {
  const { side } = units[0];
  const troops = units.filter((unit) => unit.side === side && troopsOf(draft, unit).length === 0);
  const { place, from_turn, morale } = units[0];
  const upkeep = troops.reduce((sum, troop) => sum + troop.upkeep, 0);
  const unit = add(draft, "units", { ...blank, side, place, from_turn, morale, upkeep });
  for (const troop of troops) Object.assign(troop, { within: unit.id, upkeep: 0 });
  return unit;
}

export function turnOver(unit) {
  unit.left_out = !unit.left_out;
}

export function setRoad(one, other, wanted) {
  if (wanted === joined(one, other)) return;
  one.next_to = one.next_to.filter((id) => id !== other.id);
  other.next_to = other.next_to.filter((id) => id !== one.id);
  if (wanted) one.next_to.push(other.id);
}

// Each side of the lists is a side of its own, or takes the place of one that is empty and unnamed.
export function join(draft, lists, isPlaceholder) {
  for (const side of lists.sides) {
    const empty = draft.sides.find((other) => isPlaceholder(other) && unitsOf(draft, other.id).length === 0);
    if (empty) empty.name = freeName(draft.sides, side.name);
    else addSide(draft, side);
    draft.units.push(...unitsOf(lists, side.id).map((unit) => ({ ...unit, side: (empty ?? side).id })));
  }
  draft.guesses.push(...lists.guesses);
}

// Drops whatever names something that is no longer there. Gives the trucks whose lists that empties.
export function settle(draft) {
  const known = (entries, id) => (find(entries, id) ? id : "");
  const hosts = new Map(draft.units.filter((unit) => !unit.within && !unit.left_out).map((unit) => [unit.id, unit]));
  for (const unit of draft.units) {
    if (hosts.has(unit.within)) unit.side = hosts.get(unit.within).side;
    else unit.within = "";
    if (draft.areas.length) unit.place = known(draft.areas, unit.place);
  }
  for (const area of draft.areas) {
    area.next_to = area.next_to.filter((id) => known(draft.areas, id));
    for (const field of ["base", "held_by"]) area[field] = known(draft.sides, area[field]);
  }
  const sides = new Map(draft.units.filter(fights).map((unit) => [unit.id, unit.side]));
  for (const event of draft.events) event.calls = event.calls.filter((id) => sides.has(id));
  const listing = draft.units.filter((unit) => unit.supports.length);
  for (const truck of listing) truck.supports = truck.supports.filter((id) => sides.get(id) === truck.side); // S2
  return listing.filter((truck) => truck.kind === "supply" && truck.supports.length === 0);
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
