// A phone keeps the last receipt that it saw, and says so if the record no longer holds it.

import { byId, recall, remember } from "./shared.js";
import { ask } from "./requests.js";

const shown = () => document.querySelector("[data-receipt]")?.dataset.receipt;
const keyOf = (receipt) => `receipt ${receipt.split("-")[0]}`;
const entryOf = (receipt) => Number(receipt?.split("-")[1] ?? 0);

/** The one that is kept only gives way to a later one once the record is known to hold it. */
async function check() {
  const now = shown();
  if (!now) return; // the record has not been found sound yet
  const kept = recall("localStorage", keyOf(now));
  if (kept === now) return;
  const answer = kept ? await ask(`receipt?kept=${kept}`).catch(() => null) : { holds: true };
  if (answer?.holds === undefined) return;
  byId("broken").hidden = answer.holds;
  byId("broken").innerHTML = answer.said ?? "";
  const latest = entryOf(recall("localStorage", keyOf(now)));
  if (answer.holds && entryOf(now) > latest) remember("localStorage", keyOf(now), now);
}

if (shown() !== undefined) {
  let checked;
  document.addEventListener("caught-up", check);
  document.addEventListener("patched", () => checked !== shown() && ((checked = shown()), check()));
  byId("broken").addEventListener("click", ({ target }) => {
    if (target.id !== "forget") return;
    if (shown()) remember("localStorage", keyOf(shown()), shown());
    byId("broken").hidden = true;
  });
}
