// Runs the register's ticks, and the form that settles a dispute. See cli/web/gm/mending.py.

import { followMove } from "./moves.js";
import { notify } from "./notice.js";
import { patch } from "./regions.js";
import { fieldsOf, newKey, post, send } from "./requests.js";
import { withSecrecy } from "./secret.js";
import { byId, recall, remember } from "./shared.js";

const TYPING_PAUSE = 250;
/** Where the form's values are kept, for a reload. */
const DRAFT = `mending ${location.pathname}${location.search}`;
const ticking = byId("ticking");
const form = /** @type {HTMLFormElement} */ (byId("mending"));
/** One key for the page, so that a second tap records nothing. */
const key = newKey();
/** Counts the requests for a preview, so that a late answer can be ignored. */
let asked = 0;
let timer;

/** Offers the answers once a movement is ticked. */
function showAnswers() {
  ticking.classList.toggle("ticked", Boolean(ticking.querySelector(":checked")));
}

/** Asks the server for the form's fields and preview, given these values. */
async function preview(values) {
  const turn = ++asked;
  form.setAttribute("aria-busy", "true");
  const answer = await post("mend/preview", withSecrecy(values)).catch(() => null);
  if (turn !== asked || !answer) return; // the page already says when the server is gone
  if (answer.ok) patch(answer.regions);
  else notify(answer.said, true);
  form.removeAttribute("aria-busy");
}

const refresh = () => preview(fieldsOf(form));

/** Draws the form again with the values that it had before a reload. */
async function restore(draft) {
  const values = new URLSearchParams(draft);
  const answers = form.querySelector("select");
  answers.value = values.get("wrong");
  if (!answers.value) return form.reset(); // that answer is no longer offered
  for (const box of form.querySelectorAll("input")) {
    if (box.name === "entries") box.checked = values.getAll("entries").includes(box.value);
  }
  for (const part of form.querySelectorAll(".part")) delete part.dataset.digest;
  await preview(values);
}

/** Keeps one value in a field that has both chips and a box to type in. */
function keepOnly(input) {
  for (const other of form.querySelectorAll("input")) {
    if (other.name !== input.name || other === input) continue;
    if (other.type === "radio") other.checked = false;
    else if (input.type === "radio") other.value = "";
  }
}

if (ticking) {
  ticking.addEventListener("change", showAnswers);
  addEventListener("pageshow", showAnswers); // Back restores the ticks
  ticking.addEventListener("click", ({ target }) => {
    if (!target.closest("a, input")) target.closest(".movement")?.querySelector("input").click();
  });
}

if (form) {
  form.addEventListener("input", ({ target }) => {
    keepOnly(target);
    followMove(target);
    remember("sessionStorage", DRAFT, String(fieldsOf(form)));
    clearTimeout(timer);
    const isTyped = /** @type {HTMLInputElement} */ (target).type === "text";
    timer = setTimeout(refresh, isTyped ? TYPING_PAUSE : 0);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send("mend", fieldsOf(form), key);
  });
  document.addEventListener("answered", ({ detail }) => {
    if (!detail.ok) refresh();
    else if (detail.route === "mend") remember("sessionStorage", DRAFT, null);
  });
  const draft = recall("sessionStorage", DRAFT);
  (draft ? restore(draft) : Promise.resolve()).then(() => {
    document.addEventListener("secrecy", refresh);
    document.addEventListener("caught-up", refresh);
    new MutationObserver(refresh).observe(byId("inbox"), { childList: true }); // a contest may come or go
    refresh();
  });
}
