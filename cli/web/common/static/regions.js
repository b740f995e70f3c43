// Brings a page's regions up to date. A part that has not changed is left alone. See streams.py.

import { byId, element } from "./shared.js";

const FOCUSABLE = "a, button, input, summary";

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

/** The keyboard keeps its place. */
function refill(part, html) {
  const focused = [...part.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement);
  const typed = document.activeElement?.matches("input:not([type])") && document.activeElement.value;
  part.innerHTML = html;
  if (focused < 0) return;
  const controls = [...part.querySelectorAll(FOCUSABLE)];
  const again = typed === false ? controls[focused] ?? controls[0] : part.querySelector("input:not([type])");
  again?.focus({ preventScroll: true });
  if (again && typed !== false) {
    again.value = "";
    again.value = typed; // which leaves the caret at the end
  }
}
