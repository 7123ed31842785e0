// Sends what buttons and forms carry, and follows the box. Every word comes from the server.

import { follow } from "./feed.js";
import { fill, shut } from "./folds.js";
import { morph, parse } from "./morph.js";
import { newKey, send } from "./send.js";
import { STEADY_MS, ask, asking, rest, steadily } from "./steady.js";
import { copy, keepDrafts } from "./text.js";

const CATCH_UP_MS = 1500;
const TOAST_MS = 7000;

const body = document.body;
const toast = document.getElementById("toast");
const again = document.getElementById("again");
const sheet = () => document.getElementById("sheet");
const busy = () => body.hasAttribute("aria-busy");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let toastTimer;
let gestures = Promise.resolve();
let done = {}; // the last button's command, and the version that came of it

// Every address on a page is relative to its link, so no page has to hold the link's secret.
if (/^\/(s|sim)\/[^/]+$/.test(location.pathname)) {
  history.replaceState(null, "", `${location.pathname}/${location.search}`);
}

if (body.dataset.feed) follow(body.dataset.feed, show);

body.addEventListener("click", (event) => {
  const control = event.target.closest("button, summary");
  if (event.target === toast) say("");
  if (!control) return;
  const { command, post, opens, closes, copies } = control.dataset;
  if (busy() || control.hasAttribute("aria-disabled")) event.preventDefault();
  else if (control.matches("summary")) {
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
  const [dialog, moment] = [asking(), sheet().dataset.moment];
  steadily(() => {
    morph(sheet(), parse(html));
    // A question belongs to the turn in which it was asked.
    if (dialog && (moment !== sheet().dataset.moment || !dialog.matches(":modal"))) {
      shut(dialog);
      if (!busy()) say(toast.dataset.movedOn);
    }
  });
  document.documentElement.lang = sheet().lang;
  body.dispatchEvent(new Event("shown"));
  fill();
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
    const timer = setTimeout(finish, CATCH_UP_MS);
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

keepDrafts(); // last, since a browser may forbid its storage
