// Unsaved scenarios stay on this phone, each under its editor's address.

const PREFIX = "draft ";

export const newAddress = (kind) => `edit?kind=${kind}&new=${randomId()}`;
export const randomId = () => crypto.getRandomValues(new Uint32Array(2)).join("");
export const titleOf = (draft) => draft.name || draft.sides.map((side) => side.name).join(" / ");

export function all() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const addresses = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return addresses.map((address) => [address, recall(address)]);
}

export const recall = (address) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + address)));
export const forget = (address) => attempt(() => localStorage.removeItem(PREFIX + address));

export function keep(address, draft) {
  return attempt(() => (localStorage.setItem(PREFIX + address, JSON.stringify(draft)), true));
}

// From the editor that has saved to the page that it leads to.
export const leaveNotice = (text) => attempt(() => sessionStorage.setItem("notice", text));

export function takeNotice() {
  const text = attempt(() => sessionStorage.getItem("notice")) ?? "";
  attempt(() => sessionStorage.removeItem("notice"));
  return text;
}

// A browser may refuse its storage, or have no room in it.
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
