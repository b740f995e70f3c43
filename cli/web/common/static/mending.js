// Runs the register's ticks, and the form that settles a dispute. See cli/web/gm/mending.py.

import { notify } from "./notice.js";
import { patch } from "./regions.js";
import { fieldsOf, newKey, post, send } from "./requests.js";
import { withSecrecy } from "./secret.js";
import { byId } from "./shared.js";

const TYPING_PAUSE = 250;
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

/** Asks the server for the form's fields and preview, given its current values. */
async function refresh() {
  const turn = ++asked;
  form.setAttribute("aria-busy", "true");
  const answer = await post("mend/preview", withSecrecy(fieldsOf(form))).catch(() => null);
  if (turn !== asked || !answer) return; // the page already says when the server is gone
  if (answer.ok) patch(answer.regions);
  else notify(answer.said, true);
  form.removeAttribute("aria-busy");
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
    clearTimeout(timer);
    const isTyped = /** @type {HTMLInputElement} */ (target).type === "text";
    timer = setTimeout(refresh, isTyped ? TYPING_PAUSE : 0);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send("mend", fieldsOf(form), key);
  });
  document.addEventListener("answered", ({ detail }) => detail.ok || refresh());
  document.addEventListener("secrecy", refresh);
  document.addEventListener("caught-up", refresh);
  refresh();
}
