// Moves values between an entry and its fields, going by what each field says of itself.

import { CHOICES, find, traits } from "./draft.js";

export const editor = document.getElementById("editor");
export const given = JSON.parse(editor.dataset.given);
export const fill = (text, values) => text.replace(/{(\w+)}/g, (_, name) => values[name]);
export const word = (key, values = {}) => fill(given.words[key], values);
export const part = (selector) => editor.querySelector(selector);

const template = (name) => part(`template[data-for=${name}]`).content.firstElementChild;
export const fresh = (name) => template(name).cloneNode(true);

const controlOf = (field) => (field.name ? field : field.querySelector("[name]"));
const applies = ({ dataset }, has) => !dataset.only || dataset.only.split(" ").every((trait) => has[trait]);

export function show(fields, draft, entry) {
  for (const field of fields) {
    const control = controlOf(field);
    const value = entry[control.name];
    const choices = CHOICES[field.dataset.among]?.(draft, entry);
    if (control === field) {
      field.querySelector(".ticks").replaceChildren(...choices.map((thing) => tick(thing, value.includes(thing.id))));
    } else if (control.type === "checkbox") control.checked = value;
    else {
      if (choices) offer(control, choices);
      control.value = value ?? "";
    }
  }
}

// Below its blank option, if it has one.
export function offer(select, things) {
  const blank = [...select.options].filter((option) => option.value === "");
  select.replaceChildren(...blank, ...things.map((thing) => new Option(thing.name, thing.id)));
}

export function tick(thing, checked) {
  const label = fresh("tick");
  Object.assign(label.querySelector("input"), { value: thing.id, checked });
  label.querySelector("b").textContent = thing.name;
  return label;
}

export function hideUnused(elements, draft, entry) {
  const has = traits(draft, entry);
  for (const element of elements) element.hidden = !applies(element, has);
}

// The name of the draft's field that a control sets, and its value.
export function read(control) {
  const field = control.closest(".field");
  if (field?.name) return [field.name, [...field.querySelectorAll(":checked")].map((box) => box.value)];
  if (control.type === "checkbox") return [control.name, control.checked];
  const numeric = control.type === "number" || (field ? "numeric" in field.dataset : !control.dataset.among && control.options);
  if (!numeric) return [control.name, control.value];
  return [control.name, control.value === "" ? null : Number(control.value)];
}

// In the page's language, which the browser's own complaint need not be.
export function mistakeIn(control) {
  if (control.validity.valid && (control.value.trim() || !control.required)) return "";
  const label = control.ariaLabel ?? control.closest("label").querySelector("span").textContent;
  return word(control.type === "number" ? "bad_number" : "bad_text", { label, low: control.min, high: control.max });
}

// What an entry's row says of it.
export function facts(draft, list, entry) {
  const has = traits(draft, entry);
  const fields = [...template(list).querySelectorAll("[data-fact]")].filter((field) => applies(field, has));
  const told = fields.filter((field) => "always" in field.dataset || !isUsual(field, entry, given.blank[list]));
  return told.map((field) => fill(field.dataset.fact, { value: inWords(field, draft, entry) }));
}

export function isUsual(field, entry, blank) {
  const { name } = controlOf(field);
  return String(entry[name]) === String(blank[name]);
}

function inWords(field, draft, entry) {
  const control = controlOf(field);
  const value = entry[control.name];
  const choices = CHOICES[field.dataset.among]?.(draft, entry);
  if (choices) return [value].flat().map((id) => find(choices, id)?.name).join(", ");
  return [...(control.options ?? [])].find((option) => option.value === String(value))?.text ?? value;
}
