// Handles the buttons that open a form or send a request, and shows the server's answers.

import { notify, reloadAndNotify } from "./notice.js";
import { closePanel, isShowing, openPanel, refresh, showRefusal } from "./panel.js";
import { fieldsOf, newKey, send } from "./requests.js";
import { byId, element } from "./shared.js";

const DOUBLE_TAP = 350;
const SLOW_DOUBLE_TAP = 900;
const STEP_KEY = "step-";
const page = document.body.classList;
let last = { action: "", at: -Infinity };

/** Returns whether this tap repeats the last one. If not, blocks taps for a moment, since a second
 *  one would land on whatever has taken the button's place. */
function isDoubleTap(action) {
  if (action === last.action && performance.now() - last.at < DOUBLE_TAP) return true;
  last = { action, at: performance.now() };
  page.add("settling");
  setTimeout(() => page.remove("settling"), DOUBLE_TAP);
  return false;
}

/** Covers the tapped spot against a slow double tap, while the rest of the page stays usable.
 *  Only a cover that is `within` the form can lie over it. */
function shield({ clientX, clientY, detail }, within = document.body) {
  if (!detail) return; // the keyboard
  const cover = within.appendChild(element("div", "shield"));
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  setTimeout(() => cover.remove(), SLOW_DOUBLE_TAP);
}

/** Shows why a − or a + was refused, with a button to its form. Opening the form would swallow the next taps. */
function notifyRefusedStep(said, values) {
  const button = element("button", "button step-form", byId("notice").dataset.openForm);
  button.dataset.form = values;
  notify(said + element("p", "buttons", button).outerHTML, true);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const { form, do: values, first, post, values: posted, seen, key } = button?.dataset ?? {};
  // A pool's − and + are meant to be tapped in a row, so each tap counts.
  if (button?.matches(".step-button")) return send("do", values, STEP_KEY + newKey());
  if (button?.matches("#panel-send, [data-post], [data-do]")) shield(event);
  if (form && !byId("panel").open) shield(event, byId("panel"));
  if (form) openPanel(form);
  else if ((values || first) && !isDoubleTap(values || first)) {
    const all = new URLSearchParams(values || first);
    if (seen) all.set("seen", seen);
    if (first) all.set("on-the-way", "on");
    send("do", all, key);
  } else if (post && !isDoubleTap(post + posted)) send(post, posted);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.id === "panel-form") isDoubleTap(newKey());
  if (!form.dataset.post) return;
  event.preventDefault();
  send(form.dataset.post, fieldsOf(form), (form.dataset.key ??= newKey()));
});

document.addEventListener("answered", async ({ detail: { ok, said, go, next, key, route, values } }) => {
  const sent = new URLSearchParams(values);
  const isForm = route === "do" && sent.has("command") && sent.get("command") !== "table.undo";
  if (sent.has("on-the-way")) return ok ? refresh() : showRefusal(said);
  if (!ok) {
    if (isShowing(key)) showRefusal(said);
    else if (key.startsWith(STEP_KEY)) notifyRefusedStep(said, values);
    else if (isForm) openPanel(values, said, key);
    else if (next) openPanel(next, said);
    else notify(said, true);
    return;
  }
  if (go) return location.assign(go);
  if (next && page.contains("play-page")) return openPanel(next);
  if (isShowing(key)) await closePanel();
  if (document.querySelector(".gm:not(.live-page), .one-entry")) reloadAndNotify(said);
  else notify(said);
});
