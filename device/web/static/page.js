// Sends what buttons and forms carry, and follows the box. Every word comes from the server.

import "./fit.js";
import { follow } from "./feed.js";
import { fill, shut } from "./folds.js";
import { morph, parse } from "./morph.js";
import { newKey, send } from "./send.js";
import { STEADY_MS, ask, asking, rest, steadily } from "./steady.js";
import { copy, keepDrafts } from "./text.js";

const CATCH_UP_MS = 1500;
const SETTLE_MS = 2000; // two players who reach for the same step are no further apart
const TOAST_MS = 7000;

const body = document.body;
const toast = document.getElementById("toast");
const again = document.getElementById("again");
const sheet = () => document.getElementById("sheet");
const busy = () => body.hasAttribute("aria-busy");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const movedOn = () => sheet().dataset.movedOn ?? toast.dataset.movedOn;
let overtaken = new Set(); // the buttons that another player's action has just changed the meaning of
let settledAt = 0;
let toastTimer;
let gestures = Promise.resolve();
let done = {}; // the last button's command, and the version that came of it

// Every address on a page is relative to its link, so no page has to hold the link's secret.
if (/^\/(s|sim)\/[^/]+$/.test(location.pathname)) {
  history.replaceState(null, "", `${location.pathname}/${location.search}`);
}

const reconnect = body.dataset.feed ? follow(body.dataset.feed, show) : () => {};

// A page may name its game or scenario in the query, which another language must keep.
body.addEventListener("click", (event) => {
  const link = event.target.closest("footer a[lang]");
  if (!link) return;
  const query = new URLSearchParams(location.search);
  query.set("lang", link.lang);
  link.search = query;
});

// A step that is under way at the box ends when its page is left.
addEventListener("pagehide", () => {
  const { post, values } = document.querySelector("[data-on-leaving]")?.dataset ?? {};
  if (post) fetch(post, { method: "POST", body: values, keepalive: true });
});

body.addEventListener("click", (event) => {
  const control = event.target.closest("button, summary");
  if (event.target === toast) say("");
  if (!control) return;
  const { command, post, opens, closes, copies } = control.dataset;
  if (busy() || control.hasAttribute("aria-disabled")) {
    event.preventDefault();
    if (performance.now() < settledAt && overtaken.has(control)) say(movedOn());
  } else if (control.matches("summary")) {
    event.preventDefault();
    toggle(control);
  } else if (opens) {
    ask(document.getElementById(opens), control);
    fill();
  } else if (closes !== undefined) steadily(() => shut(asking()));
  else if (copies) copy(control);
  else if (isRepeat(control)) askAgain(control);
  else if (command || post) act(control, {});
});

body.addEventListener("submit", (event) => {
  event.preventDefault();
  act(event.target, valuesOf(event.target));
});

body.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (key) event.preventDefault();
  key?.click();
});

function show(html) {
  const dialog = asking();
  const { moment, version } = sheet().dataset;
  const typedIn = [...sheet().querySelectorAll("form")].filter(isTypedIn);
  steadily(() => {
    morph(sheet(), parse(html));
    // A question belongs to the turn in which it was asked.
    if (dialog && (moment !== sheet().dataset.moment || !dialog.matches(":modal"))) {
      shut(dialog);
      if (!busy()) say(movedOn());
    }
  });
  if (!busy() && version !== sheet().dataset.version) {
    holdBack(moment !== sheet().dataset.moment);
    const gone = typedIn.find((form) => !form.isConnected);
    if (gone) say(gone.dataset.gone ?? toast.dataset.formGone);
  }
  document.documentElement.lang = sheet().lang;
  body.dispatchEvent(new Event("shown"));
  fill();
}

// Someone else has acted. A tap on its way was meant for the card, or the turn, that has just gone.
function holdBack(turnHasChanged) {
  const selector = turnHasChanged ? "[data-command], [data-opens]" : "[data-repeats]";
  overtaken = new Set(sheet().querySelectorAll(`button:is(${selector})`));
  settledAt = performance.now() + SETTLE_MS;
  for (const button of overtaken) rest(button, SETTLE_MS);
}

function isTypedIn(form) {
  return [...form.querySelectorAll("input, textarea")].some((field) =>
    field.type === "checkbox" ? field.checked !== field.defaultChecked : field.value !== field.defaultValue,
  );
}

function say(message, lasting) {
  toast.textContent = message;
  toast.togglePopover?.(false); // and so above a dialog that has opened since
  toast.togglePopover?.(Boolean(message));
  clearTimeout(toastTimer);
  if (message && !lasting) toastTimer = setTimeout(() => say(""), TOAST_MS);
}

function toggle(summary) {
  const fold = summary.parentElement;
  done = {};
  steadily(() => (fold.open ? shut(fold) : (fold.open = true)), summary);
  rest(summary);
  fill();
}

// The same button twice running, with nothing else done, may be one tap too many.
function isRepeat(button) {
  const { command, repeats } = button.dataset;
  if (!command || repeats !== undefined || button.closest("dialog")) return false;
  return command === done.command && sheet().dataset.version === done.version;
}

function askAgain(button) {
  const twin = again.querySelector(".primary");
  twin.textContent = button.textContent;
  Object.assign(twin.dataset, done);
  ask(again, button);
}

async function act(source, values) {
  const { command, post } = source.dataset;
  values = { ...JSON.parse(command ?? source.dataset.values ?? "{}"), ...values };
  const unanswered = () => say(toast.dataset.unanswered, true);
  if (post === "gesture") {
    // The simulator's presses all count, and in order.
    gestures = gestures.then(() => send(post, values, unanswered)).then(heed);
    return;
  }
  if (busy()) return;
  body.setAttribute("aria-busy", "true");
  say("");
  const steady = pause(STEADY_MS);
  const [dialog, fold] = [source.closest("dialog"), source.closest("details")];
  const version = source.closest("[data-version]")?.dataset.version;
  const envelope = { command: values, version, key: newKey(), brief: true };
  const answer = await send(post ?? "api/command", command ? envelope : values, unanswered);
  const isForm = source.matches("form");
  done = answer.ok && !isForm ? { command, version: answer.version } : {};
  steadily(() => {
    if (dialog && (answer.ok || !isForm)) shut(dialog);
    if (command && answer.ok && isForm) source.reset();
    if (command && answer.ok && fold) shut(fold);
  });
  heed(answer);
  if (answer.version && answer.version !== version) await caughtUp(version);
  await steady;
  body.removeAttribute("aria-busy");
}

function heed(answer) {
  say(answer.message ?? "");
  if (answer.go) location.assign(answer.go);
}

function caughtUp(outdated) {
  return new Promise((resolve) => {
    const check = () => sheet().dataset.version !== outdated && finish();
    const timer = setTimeout(() => {
      reconnect(); // the answer came but no push: the stream has died in silence
      finish();
    }, CATCH_UP_MS);
    function finish() {
      clearTimeout(timer);
      body.removeEventListener("shown", check);
      resolve();
    }
    body.addEventListener("shown", check);
    check();
  });
}

function valuesOf(form) {
  return Object.fromEntries([...form.querySelectorAll("[name]")].map((field) => [field.name, valueOf(field)]));
}

function valueOf(field) {
  if (field.type === "fieldset") return [...field.querySelectorAll(":checked")].map((box) => box.value);
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.value === "" ? null : field.valueAsNumber;
  return field.value;
}

body.removeAttribute("aria-busy");

// Last, since a browser may forbid its storage. If this link dies, wake.js offers the tab's newest.
if (location.pathname.startsWith("/s/") && !document.getElementById("onward")) {
  sessionStorage.setItem("link", location.pathname.split("/", 3).join("/"));
}
keepDrafts();
