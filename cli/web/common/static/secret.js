// The switch under which whatever the GM records is secret.

import { byId, recall, remember } from "./shared.js";

const KEY = `secret ${document.body.dataset.base}`;
const switches = [...document.querySelectorAll(".switch")];
let isOn = false;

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
  remember("sessionStorage", KEY, on);
  document.dispatchEvent(new Event("secrecy"));
}

for (const each of switches) each.addEventListener("click", () => turn(!isOn));
if (switches.length) turn(Boolean(recall("sessionStorage", KEY)));
