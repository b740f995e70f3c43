// Runs the rows of a form that is made of boxes, such as a character's sheet.
// The server draws every row. A button only sets a hidden field, and the form is asked for again.

import { element } from "./shared.js";

const BOX = "input:not([type]), select";
/** The name of the row that was just asked for. */
let awaitedRow;

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-sets]");
  if (!button) return;
  const boxes = button.closest(".boxes") ?? button.closest("form").querySelector(".boxes");
  const name = boxes.dataset.prefix + button.dataset.sets;
  const field = boxes.appendChild(Object.assign(element("input", ""), { type: "hidden", name, value: "on" }));
  awaitedRow = button.dataset.adds;
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("patched", () => {
  const row = [...document.querySelectorAll("[data-row]")].find((each) => each.dataset.row === awaitedRow);
  if (!row) return;
  awaitedRow = undefined;
  row.querySelector(BOX).focus();
});

// Enter goes to the next box or button. It would otherwise record half a sheet.
document.addEventListener("keydown", (event) => {
  const form = event.key === "Enter" && event.target.matches("input, select") && event.target.closest("form");
  if (!form || !form.querySelector(".boxes")) return;
  event.preventDefault();
  const stops = [...form.querySelectorAll(`${BOX}, .add, #panel-send`)].filter((each) => each.offsetParent);
  stops.find((each) => event.target.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_FOLLOWING)?.focus();
});
