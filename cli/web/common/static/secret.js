// Runs the Secret switch, which says who reads what the GM records: everyone, nobody, or the players
// of the PCs that are ticked. A campaign's tabs share it.

import { byId, recall, remember } from "./shared.js";

const KEY = `secret ${document.body.dataset.base}`;
const switches = [...document.querySelectorAll(".switch")];
/** False while the switch is off. Otherwise, the ids of the PCs that are ticked. */
let readers = /** @type {false | string[]} */ (false);

/** Returns these values with `secret` and `confide` set as the switch stands. */
export function withSecrecy(values) {
  const all = new URLSearchParams(values);
  all.delete("secret");
  all.delete("confide");
  if (readers) all.set("secret", "on");
  for (const key of readers || []) all.append("confide", key);
  return all;
}

function draw() {
  for (const each of switches) each.setAttribute("aria-pressed", String(Boolean(readers)));
  for (const each of document.querySelectorAll("[data-reader]")) {
    each.setAttribute("aria-pressed", String((readers || []).includes(each.getAttribute("data-reader"))));
  }
  document.body.classList.toggle("in-secret", Boolean(readers));
  document.body.classList.toggle("whispering", Boolean(document.querySelector('[data-reader][aria-pressed="true"]')));
  byId("secrecy").hidden = !readers;
}

function turn(to) {
  readers = to;
  draw();
  document.dispatchEvent(new Event("secrecy"));
}

function readStored() {
  const stored = recall("localStorage", KEY);
  if (stored !== null && JSON.stringify(stored) !== JSON.stringify(readers)) turn(stored === true ? [] : stored);
}

function choose(to) {
  turn(to);
  remember("localStorage", KEY, to);
}

if (switches.length) {
  for (const each of switches) each.addEventListener("click", () => choose(!readers && []));
  document.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-reader]")?.getAttribute("data-reader");
    if (key && readers) choose(readers.includes(key) ? readers.filter((other) => other !== key) : [...readers, key]);
  });
  document.addEventListener("answered", ({ detail }) => detail.ends_secrecy && choose(false));
  document.addEventListener("patched", draw);
  readStored();
  addEventListener("storage", readStored);
  addEventListener("pageshow", readStored); // a page that Back brings back has missed those events
}
