// Runs the Secret switch, under which all that the GM records is secret. A campaign's tabs share it.

import { byId, recall, remember } from "./shared.js";

const KEY = `secret ${document.body.dataset.base}`;
const switches = [...document.querySelectorAll(".switch")];
let isOn = false;

/** Returns these values with `secret` set as the switch stands. */
export function withSecrecy(values) {
  const all = new URLSearchParams(values);
  all.delete("secret");
  if (isOn) all.set("secret", "on");
  return all;
}

function turn(on) {
  isOn = on;
  for (const each of switches) each.setAttribute("aria-pressed", on);
  document.body.classList.toggle("in-secret", on);
  byId("secrecy").hidden = !on;
  document.dispatchEvent(new Event("secrecy"));
}

function readStored() {
  const stored = recall("localStorage", KEY);
  if (stored !== null && stored !== isOn) turn(stored);
}

function toggle() {
  turn(!isOn);
  remember("localStorage", KEY, isOn);
}

for (const each of switches) each.addEventListener("click", toggle);
if (switches.length) {
  readStored();
  addEventListener("storage", readStored);
  addEventListener("pageshow", readStored); // a page that Back brings back has missed those events
}
