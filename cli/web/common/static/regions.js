// Updates the live regions of a page. A part that has not changed is left alone. See streams.py.

import { byId, element } from "./shared.js";

const FOCUSABLE = "a, button, input, summary";
const TEXT_BOX = "input:not([type])";
/** The button that is being pressed. Replacing it before its release would lose the tap. */
let pressed = null;
/** The new HTML of the part that holds it. */
const postponed = new Map();

/** Applies the updates that were postponed while a button was pressed. */
function release() {
  pressed = null;
  for (const [part, html] of postponed) refill(part, html);
}

document.addEventListener("pointerdown", ({ target }) => {
  release();
  pressed = target.closest("button");
});
for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(type, () => {
    const released = pressed;
    setTimeout(() => pressed === released && release()); // after the click
  });
}

/**
 * Updates the regions that the server sent.
 * @param {Regions} regions
 */
export function patch(regions) {
  for (const [name, parts] of Object.entries(regions)) {
    const region = byId(name);
    if (region) patchRegion(region, parts);
  }
  document.dispatchEvent(new Event("patched"));
}

function patchRegion(region, parts) {
  const had = new Map([...region.children].map((part) => [part.dataset.key, part]));
  const keys = new Set(parts.map(([key]) => key));
  for (const [key, part] of had) if (!keys.has(key)) part.remove();
  parts.forEach(([key, digest, html], place) => {
    const part = had.get(key) ?? element("div", "part");
    if (region.children[place] !== part) region.insertBefore(part, region.children[place] ?? null);
    if (part.dataset.digest !== digest) refill(part, html);
    Object.assign(part.dataset, { key, digest });
  });
}

/** Replaces a part's content. The keyboard keeps its place, and what was being typed is kept. */
function refill(part, html) {
  if (part.contains(pressed)) return postponed.set(part, html);
  postponed.delete(part);
  const active = /** @type {HTMLInputElement} */ (document.activeElement);
  const place = [...part.querySelectorAll(FOCUSABLE)].indexOf(active);
  part.innerHTML = html;
  if (place < 0) return;
  const controls = [...part.querySelectorAll(FOCUSABLE)];
  if (!active.matches(TEXT_BOX)) return (controls[place] ?? controls[0])?.focus({ preventScroll: true });
  const box = controls.find((each) => each.matches(TEXT_BOX) && each.name === active.name);
  if (!box) return;
  const text = active.value === active.dataset.stored ? box.value : active.value;
  box.focus({ preventScroll: true });
  box.value = "";
  box.value = text; // which leaves the caret at the end
}
