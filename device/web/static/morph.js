// Changes a page in place, so that a push keeps the focus, what is open and what is half typed.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

export function morph(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  let place = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    let match = place;
    while (match && !alike(match, child)) match = match.nextSibling;
    if (!match) {
      old.insertBefore(child, place);
      continue;
    }
    while (place !== match) place = drop(place);
    morph(match, child);
    place = match.nextSibling;
  }
  while (place) place = drop(place);
}

// A button never turns into another under a finger or the focus: it is replaced.
function alike(a, b) {
  const identity = (node) => node.id || node.dataset?.command || node.dataset?.key;
  return a.nodeName === b.nodeName && identity(a) === identity(b);
}

function drop(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
