// Drives a replay from the GM's pages, and makes each slide fit its screen. See replay.py.

import { notify } from "./notice.js";
import { post } from "./requests.js";
import { byId } from "./shared.js";

const KEYS = { ArrowLeft: "back", PageUp: "back", ArrowRight: "next", PageDown: "next" };
const SMALLEST = 0.3;
const slide = byId("replay");
const hasControls = Boolean(document.querySelector("[data-drives]"));
/** The latest request. Each waits for the one before, so that quick taps arrive in order. */
let driving = Promise.resolve();

/** Sends one order. It is not retried as a write is: a late step would surprise the table. */
function drive(values) {
  driving = driving.then(async () => {
    const answer = await post("retell", values).catch(() => null);
    if (!answer?.ok) notify(answer?.said ?? byId("offline").innerHTML, true);
    else if (answer.go) location.assign(answer.go);
    else if (values === "to=live" && hasControls) location.assign("play");
  });
}

/** Shrinks the type of each of the slide's boxes until nothing overflows it. The cards go first,
 *  as the sentence has the room that they leave. */
function fit() {
  for (const box of [...slide.querySelectorAll("[data-fit]")].reverse()) {
    for (let scale = 1; scale >= SMALLEST; scale -= 0.05) {
      box.style.setProperty("--fit", String(scale));
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-replay]");
  if (button) drive(button.dataset.replay);
});

if (hasControls) {
  document.addEventListener("keydown", (event) => {
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    if (!isPlain || !slide.children.length || byId("panel")?.open) return;
    const isSpace = event.key === " " && !event.target.closest("a, button");
    const values = isSpace ? byId("pace")?.querySelector("button").dataset.replay : KEYS[event.key] && `to=${KEYS[event.key]}`;
    if (!values) return;
    event.preventDefault();
    drive(values);
  });
}

if (slide) {
  fit();
  addEventListener("resize", fit);
  byId("watching")?.addEventListener("toggle", fit);
  document.addEventListener("patched", () => {
    // A player who left one replay for their own page still follows the next.
    if (!slide.children.length && byId("watching")) byId("watching").open = true;
    fit();
  });
}
