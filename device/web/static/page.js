// Sends what buttons and forms carry, and follows the box. Every word comes from the server.

import { follow } from "./feed.js";
import { morph, parse } from "./morph.js";

const TRIES = 3;
const ANSWER_MS = 5000;
const CATCH_UP_MS = 1500;
const DOUBLE_TAP_MS = 300;
const TOAST_MS = 7000;

const body = document.body;
const toast = document.getElementById("toast");
const sheet = () => document.getElementById("sheet");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let toastTimer;
let gestures = Promise.resolve();

// Every address on a page is relative to its link, so no page has to hold the link's secret.
if (/^\/(s|sim)\/[^/]+$/.test(location.pathname)) {
  history.replaceState(null, "", `${location.pathname}/${location.search}`);
}

if (body.dataset.feed) follow(body.dataset.feed, show);

body.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-command], button[data-post]");
  if (button) act(button, {});
  if (event.target === toast) say("");
});

body.addEventListener("submit", async (event) => {
  event.preventDefault();
  act(event.target, await valuesOf(event.target));
});

body.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (key) event.preventDefault();
  key?.click();
});

function show(html) {
  morph(sheet(), parse(html));
  document.documentElement.lang = sheet().lang;
  body.dispatchEvent(new Event("shown"));
}

function say(message) {
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}

async function act(source, values) {
  const { command, post } = source.dataset;
  values = { ...JSON.parse(command ?? source.dataset.values ?? "{}"), ...values };
  if (post === "gesture") {
    // The simulator's presses all count, and in order.
    gestures = gestures.then(() => send(post, values)).then(heed);
    return;
  }
  if (body.ariaBusy) return;
  body.ariaBusy = "true";
  const steady = pause(DOUBLE_TAP_MS); // or a second tap would hit the button that comes next
  say("");
  const answer = await (command ? give(values) : send(post, values));
  if (command && answer.ok) {
    if (source.matches("form")) source.reset();
    source.closest("details")?.removeAttribute("open");
  }
  heed(answer);
  if (answer.state) await caughtUp(answer.state.version);
  await steady;
  body.ariaBusy = null;
}

// The key makes it safe to send a command again when the answer is lost.
async function give(command) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const envelope = { command, key, version: sheet().dataset.version };
  for (let tries = 1; ; tries++) {
    const answer = await send("api/command", envelope, ANSWER_MS);
    if (!answer.lost || tries === TRIES) return answer;
    await pause(500 * tries);
  }
}

async function send(address, values, patience) {
  const stop = new AbortController();
  if (patience) setTimeout(() => stop.abort(), patience);
  const request = { method: "POST", body: JSON.stringify(values), signal: stop.signal };
  try {
    return await (await fetch(address, request)).json();
  } catch {
    return { lost: true, message: toast.dataset.unsent };
  }
}

function heed(answer) {
  if (answer.message) say(answer.message);
  if (answer.go) location.assign(answer.go);
  if (answer.html) {
    sheet().replaceWith(parse(answer.html));
    scrollTo(0, 0);
  }
}

function caughtUp(version) {
  return new Promise((resolve) => {
    const check = () => sheet().dataset.version === version && done();
    const timer = setTimeout(done, CATCH_UP_MS);
    function done() {
      clearTimeout(timer);
      body.removeEventListener("shown", check);
      resolve();
    }
    body.addEventListener("shown", check);
    check();
  });
}

// A field named "units.3.name" lands in { units: { 3: { name } } }.
async function valuesOf(form) {
  const values = {};
  for (const field of form.querySelectorAll("[name]")) {
    const path = field.name.split(".");
    const last = path.pop();
    path.reduce((within, key) => (within[key] ??= {}), values)[last] = await valueOf(field);
  }
  return values;
}

function valueOf(field) {
  if (field.type === "file") return Promise.all([...field.files].map(encode));
  if (field.type === "checkbox") return field.checked;
  if (field.type === "number") return field.value === "" ? null : field.valueAsNumber;
  return field.value;
}

function encode(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve({ name: file.name, content: reader.result?.split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  });
}
