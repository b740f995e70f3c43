// Asks whether the record still holds the last receipt that this phone saw. See receipts.py.

import { byId } from "./shared.js";
import { post } from "./requests.js";

const shown = () => document.querySelector("[data-receipt]")?.dataset.receipt;
let lastCheck = Promise.resolve();

/** Runs one check at a time, so that a late answer never puts an older receipt back. */
function check(values = {}) {
  lastCheck = lastCheck.then(async () => {
    const answer = await post("receipt", values).catch(() => null);
    if (answer?.holds === undefined) return; // no answer, or the record is not yet found sound
    byId("broken").hidden = answer.holds;
    byId("broken").innerHTML = answer.said;
  });
}

if (shown() !== undefined) {
  let checked;
  document.addEventListener("caught-up", () => check());
  document.addEventListener("patched", () => checked !== shown() && ((checked = shown()), check()));
  byId("broken").addEventListener("click", ({ target }) => target.id === "forget" && check({ forget: "on" }));
}
