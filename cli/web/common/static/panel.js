// Runs the dialog in which a command's form is filled in.
// It is a step of the browser's history, so Back closes it and a reload keeps it.
// What is typed goes to sessionStorage, as Safari limits how often the history may be changed.

import { byId, recall, remember } from "./shared.js";
import { keep, keptValues, mayDiscard, sayIfKept } from "./drafts.js";
import { halfTapped, tapFace } from "./dice.js";
import { followMove } from "./moves.js";
import "./ranks.js";
import { notify } from "./notice.js";
import { patch } from "./regions.js";
import { fieldsOf, newKey, post, send } from "./requests.js";
import { withSecrecy } from "./secret.js";

const [panel, form] = [byId("panel"), byId("panel-form")];
/** The form's submission key, and the last entry when it was previewed. */
let key, seen;
/** The `data-form` of the button that opened it, and the promise of its latest preview. */
let opener, previewed;
/** The values that it opened with, and what it held when Back closed it. */
let begun, left;
/** What it held when it was first drawn. */
let drawn;
/** Counts the requests for a form, so that a late answer can be ignored. */
let asked = 0;
/** What the GM's inbox held when the form was last asked for. */
let inboxAsked;

const inboxKeys = () => [...(byId("inbox")?.children ?? [])].map((part) => part.getAttribute("data-key")).join();

/** Returns the form's values, less the stored ones that were not edited: those may have changed elsewhere. */
function values() {
  const all = fieldsOf(form);
  for (const box of form.querySelectorAll("input[data-stored], select[data-stored]")) if (box.value === box.dataset.stored) all.delete(box.name);
  return all;
}

const isRadio = (target) => target.type === "radio";
function saveDraft() {
  remember("sessionStorage", "draft", { form: String(values()), key });
  keep(begun, key, String(values()), String(values()) !== drawn);
}
/** Returns whether the open form is the one that was sent under this key. */
export const isShowing = (sentKey) => Boolean(panel?.open) && key === sentKey;

/** Opens the form with the values in `start`. `said` is a refusal that they have just met. */
export async function openPanel(start, said = "", itsKey = newKey()) {
  const turn = ++asked;
  inboxAsked = inboxKeys();
  const resumed = keptValues(start) ?? (left?.begun === start ? left.values : start);
  const answer = await post("form", withSecrecy(resumed)).catch(() => null);
  if (turn !== asked) return;
  [begun, left] = [start, undefined];
  if (!answer?.ok) return notify(said || answer?.said || byId("offline").innerHTML, true);
  if (answer.replacement) return openPanel(answer.replacement, said);
  if (!panel.open) opener = document.activeElement?.getAttribute("data-form");
  for (const name of Object.keys(answer.regions)) byId(name).replaceChildren();
  [key, byId("panel-extra").open, byId("panel-send").disabled] = [itsKey, false, false];
  show(answer);
  drawn = String(values());
  byId("panel-said").innerHTML = said;
  history[history.state?.form ? "replaceState" : "pushState"]({ form: String(values()), key }, "");
  saveDraft();
  if (!panel.open) panel.showModal();
  notify("");
  const first = form.querySelector("#panel-fields :is(input, textarea, button)") ?? byId("panel-send");
  first.focus({ preventScroll: true });
  form.querySelector(".tabs [aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "center" });
  followInbox();
}

/** Asks for the form again when a proposal comes or goes, since the form may have to show it. */
function followInbox() {
  if (panel.open && !byId("panel-send").disabled && inboxKeys() !== inboxAsked) refresh();
}

/** Closes the form. Resolves once the browser's history has left it. */
export function closePanel() {
  asked++;
  if (!panel.open) return Promise.resolve();
  panel.close();
  document.querySelector(`main [data-form="${opener}"]`)?.focus({ preventScroll: true });
  if (!history.state?.form) return Promise.resolve();
  history.back();
  return new Promise((done) => addEventListener("popstate", () => setTimeout(done), { once: true }));
}

/** Shows a refusal in the open form, and lets it be sent again. */
export function showRefusal(said) {
  byId("panel-send").disabled = false;
  refresh().then(() => (byId("panel-said").innerHTML = said));
}

/** Asks the server for the form's fields and preview, given its current values. */
export function refresh() {
  if (!panel?.open) return Promise.resolve();
  const turn = ++asked;
  byId("panel-said").replaceChildren();
  saveDraft();
  inboxAsked = inboxKeys();
  previewed = post("form", withSecrecy(values())).then(
    async (answer) => {
      if (turn !== asked) return;
      if (!answer.ok) byId("panel-said").innerHTML = answer.said;
      // Not once Record is tapped: it would record values that the GM has not seen.
      else if (answer.replacement && !byId("panel-send").disabled) await openPanel(answer.replacement);
      else show(answer);
    },
    () => {}, // the page already says that the server is gone
  );
  return previewed;
}

function show(answer) {
  patch(answer.regions);
  seen = answer.seen;
  byId("panel-extra").hidden = !byId("panel-more").children.length;
  form.dataset.shown = String(values());
}

/** Keeps one value in a field: a chip replaces what was typed, and a second tap deselects it unless one is required. */
function choose(input) {
  const others = [...form.querySelectorAll("input")].filter((other) => other.name === input.name && other !== input);
  if (input.type === "radio") {
    const wasChosen = input.dataset.chosen === undefined ? input.defaultChecked : input.dataset.chosen;
    input.checked = !wasChosen || Boolean(input.closest("[data-required]"));
    for (const other of others) if (other.type !== "radio") other.value = "";
  } else for (const other of others) if (other.type === "radio") other.checked = false;
  for (const each of [input, ...others]) each.dataset.chosen = each.checked ? "yes" : "";
  followMove(input);
}

/** Opens the form of the definition whose name was tapped. Each has its own boxes, and its own draft. */
function reopenFor(event) {
  event.preventDefault();
  const { name, value } = event.target;
  openPanel(String(new URLSearchParams({ command: values().get("command"), [name]: value })));
}

async function submit(event) {
  event.preventDefault();
  if (halfTapped(form)) {
    byId("panel-said").textContent = halfTapped(form);
    return;
  }
  byId("panel-send").disabled = true;
  await previewed;
  // Consequences are only accepted as they were shown.
  const wasShown = seen !== undefined && form.dataset.shown === String(values());
  send("do", `${values()}${wasShown ? `&seen=${seen}` : ""}`, key);
}

/** Opens or closes the form to match the browser's history. */
function restore() {
  if (history.state?.form) {
    const draft = recall("sessionStorage", "draft");
    const latest = draft?.key === history.state.key ? draft : history.state;
    openPanel(latest.form, "", latest.key);
  } else if (panel.open) {
    left = { begun, values: String(values()) }; // Back is often a slip: the same button finds it again
    closePanel();
  }
}

if (panel) {
  form.addEventListener("submit", submit);
  form.addEventListener("input", ({ target }) => {
    if (isRadio(target)) return;
    choose(target);
    refresh();
  });
  form.addEventListener("click", (event) => {
    const { target } = event;
    if (isRadio(target) && target.closest("[data-reopens]")) return reopenFor(event);
    if (target.closest("[data-face]")) tapFace(target.closest("[data-face]"), form.dataset.shown === String(values()));
    else if (isRadio(target)) choose(target);
    else return;
    refresh();
  });
  panel.addEventListener("cancel", (event) => (event.preventDefault(), closePanel(), sayIfKept(key)));
  byId("panel-close").addEventListener("click", () => mayDiscard(key) && closePanel());
  document.addEventListener("patched", followInbox);
  document.addEventListener("secrecy", refresh);
  document.addEventListener("unsent", ({ detail }) => panel.open && (byId("panel-said").textContent = detail || ""));
  addEventListener("popstate", restore);
  restore();
}
