// What a draft holds, and what each of its entries is. Nothing here changes it, or knows the page.

export const fights = (unit) => unit.kind !== "supply" && !unit.left_out;
export const counted = (unit) => fights(unit) && unit.count > 1;
export const unitsOf = (draft, side) => draft.units.filter((unit) => unit.side === side);
export const troopsOf = (draft, unit) => draft.units.filter((troop) => troop.within === unit.id);
export const find = (entries, id) => entries.find((entry) => entry.id === id);

const lists = (one, other) => one.next_to.includes(other.id);
export const joined = (one, other) => lists(one, other) || lists(other, one);

// The words that a field's `only` may ask for: of the draft, and of one of its units.
export function traits(draft, unit) {
  const has = { deck: draft.deck !== "none", map: draft.areas.length > 0, mapless: draft.areas.length === 0 };
  if (!unit?.kind) return has;
  const fighter = unit.kind !== "supply" && troopsOf(draft, unit).length === 0;
  return {
    ...has,
    fighter,
    motorised: fighter && unit.kind === "motorised",
    counted: fighter && unit.count > 1,
    truck: unit.kind === "supply",
    troop: Boolean(unit.within),
    unit: !unit.within,
  };
}

// The things that a field's `among` may name.
export const CHOICES = {
  sides: (draft) => draft.sides,
  areas: (draft) => draft.areas,
  fighters: (draft) => draft.units.filter(fights),
  comrades: (draft, unit) => unitsOf(draft, unit.side).filter((other) => fights(other) && other !== unit),
  hosts: (draft, unit) => CHOICES.comrades(draft, unit).filter((other) => !other.within),
};
