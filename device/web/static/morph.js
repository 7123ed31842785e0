// Changes a page in place, so that a push keeps the focus, what is open and what is half typed.

const PHONES_OWN = ["open", "style", "tabindex", "aria-disabled"];

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

export function morph(old, fresh) {
  const focused = [];
  for (let node = document.activeElement; old.contains(node); node = node.parentNode) focused.push(node);
  update(old, fresh, new Map([...old.querySelectorAll("[id]")].map((node) => [node.id, node])));
  // If its control has gone, the focus waits nearby, where Enter does nothing.
  const heir = focused.find((node) => node.isConnected);
  if (heir && heir !== document.activeElement) {
    if (heir.tabIndex < 0) heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }
}

// What has an id is kept wherever it moves to. The rest is matched among its siblings.
function update(old, fresh, known) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!PHONES_OWN.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const spare = [...old.childNodes].filter((node) => !node.id);
  const children = [...fresh.childNodes].map((child) => {
    const match = child.id ? known.get(child.id) : take(spare, child);
    if (match?.nodeName !== child.nodeName) return update(child.cloneNode(), child, known);
    return match.dataset?.later && child.dataset.later ? match : update(match, child, known);
  });
  const kept = new Set(children);
  for (const node of [...old.childNodes]) if (!kept.has(node)) node.remove();
  let place = old.firstChild;
  for (const child of children) {
    if (child === place) place = place.nextSibling;
    else old.insertBefore(child, place);
  }
  return old;
}

// A button never turns into another under a finger or the focus: it is replaced.
function take(spare, wanted) {
  const kind = ({ nodeName, dataset = {}, name, classList }) =>
    [nodeName, dataset.command, dataset.post, dataset.opens, dataset.key, dataset.later, name, classList?.[0]].join();
  const sought = kind(wanted);
  const place = spare.findIndex((node) => kind(node) === sought);
  return place < 0 ? null : spare.splice(place, 1)[0];
}
