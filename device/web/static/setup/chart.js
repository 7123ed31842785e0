// The campaign's map in the editor: areas are buttons that can be dragged, over a drawing of the roads.

import { find } from "./draft.js";
import { editor, part, word } from "./fields.js";

const DRAG_PX = 8; // a finger that moves less has tapped
const ROOM_REM = 3.1; // for each area, across: a large map scrolls
const KEY_STEP = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const inBounds = (value) => Math.round(Math.min(100, Math.max(0, value)));

// The spot that is furthest from every area.
export function freeSpot(areas) {
  const steps = [50, 10, 90, 30, 70, 20, 80, 40, 60];
  const spots = steps.flatMap((x) => steps.map((y) => ({ x, y })));
  const room = (spot) => Math.min(...areas.map((area) => Math.hypot(area.x - spot.x, area.y - spot.y)));
  return spots.reduce((best, spot) => (room(spot) > room(best) ? spot : best));
}

// `does` has add(spot), open(area), move(area, spot) and road(one, other). Gives what draws a draft.
export function chart(does) {
  const ground = part("#sketch");
  const [roads, places] = ground.firstElementChild.children;
  const tools = [...editor.querySelectorAll("[data-do=tool]")];
  let [tool] = tools;
  let draft, drag;
  let from = null; // the id of the area at which a road begins

  const areaAt = (target) => find(draft.areas, target.closest("[data-area]")?.dataset.area);

  function spotOf({ clientX, clientY }) {
    const { left, top, width, height } = roads.getBoundingClientRect();
    return { x: inBounds((100 * (clientX - left)) / width), y: inBounds((100 * (clientY - top)) / height) };
  }

  function draw(shown = draft) {
    draft = shown;
    const start = find(draft.areas, from);
    for (const each of tools) each.ariaPressed = each === tool;
    part("#map-hint").textContent = start ? word("road_from", start) : tool.dataset.hint;
    ground.firstElementChild.style.minWidth = `${ROOM_REM * Math.sqrt(draft.areas.length)}rem`;
    while (places.children.length > draft.areas.length) places.lastChild.remove();
    draft.areas.forEach((area, n) => mark(places.children[n] ?? newMark(), area));
    drawRoads(draft.areas);
  }

  // The buttons are kept from one drawing to the next, and with them the focus and a drag.
  function newMark() {
    const button = Object.assign(document.createElement("button"), { type: "button" });
    button.append(document.createElement("span"));
    return places.appendChild(button);
  }

  function mark(button, area) {
    const side = draft.sides.findIndex(({ id }) => id === (area.held_by || area.base));
    const open = area.id === part("#area .entry")?.dataset.id;
    button.className = [side >= 0 && `side-${side % 4}`, area.base && "base"].filter(Boolean).join(" ");
    button.dataset.area = area.id;
    button.ariaPressed = tool.value === "roads" ? area.id === from : open;
    button.firstChild.textContent = area.name;
    place(button, area);
  }

  const place = (button, { x, y }) => Object.assign(button.style, { left: `${x}%`, top: `${y}%` });

  function drawRoads(areas) {
    const ends = areas.flatMap((area) => area.next_to.map((id) => [area, find(areas, id)]));
    const path = document.createElementNS(roads.namespaceURI, "path");
    path.setAttribute("d", ends.map(([a, b]) => `M${a.x} ${a.y}L${b.x} ${b.y}`).join(""));
    roads.replaceChildren(path);
  }

  for (const each of tools) {
    each.addEventListener("click", () => {
      [tool, from] = [each, null];
      draw();
    });
  }

  ground.addEventListener("pointerdown", (event) => {
    const button = event.target.closest("[data-area]");
    drag = button && { button, area: areaAt(button), began: event, spot: null };
    button?.setPointerCapture(event.pointerId);
  });

  ground.addEventListener("pointermove", (event) => {
    if (!drag?.button.hasPointerCapture(event.pointerId)) return;
    const { button, area, began } = drag;
    if (!drag.spot && Math.hypot(event.clientX - began.clientX, event.clientY - began.clientY) < DRAG_PX) return;
    drag.spot = spotOf(event);
    place(button, drag.spot);
    drawRoads(draft.areas.map((each) => (each === area ? { ...area, ...drag.spot } : each)));
  });

  ground.addEventListener("pointerup", () => drag?.spot && does.move(drag.area, drag.spot));
  ground.addEventListener("pointercancel", () => draw());

  ground.addEventListener("click", (event) => {
    if (drag?.spot && event.detail) return; // the end of a drag
    const [area, start] = [areaAt(event.target), find(draft.areas, from)];
    if (tool.value === "areas") area ? does.open(area) : does.add(spotOf(event));
    else {
      from = start ? null : area?.id;
      if (start && area && area !== start) does.road(start, area);
    }
    draw();
  });

  ground.addEventListener("keydown", (event) => {
    const [area, step] = [areaAt(event.target), ARROWS[event.key]];
    if (!area || !step) return;
    event.preventDefault();
    does.move(area, { x: inBounds(area.x + KEY_STEP * step[0]), y: inBounds(area.y + KEY_STEP * step[1]) });
  });

  return draw;
}
