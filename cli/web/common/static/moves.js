// Clears what was chosen for one move when a roll's form goes to another, where it would mean something else.

const TARGETS = ["vs", "under"];
const TERMS = ["terms", "mod"];

/** Call it when an input has been chosen. Moves of one kind share a skill and a modifier, but never a target. */
export function followMove(input) {
  const row = input.closest("[data-kinds]");
  const move = input.type === "radio" ? input.value : "";
  if (!row || move === row.dataset.move) return;
  const kind = JSON.parse(row.dataset.kinds)[move];
  const stale = kind !== row.dataset.kind ? [...TARGETS, ...TERMS] : row.dataset.move ? TARGETS : [];
  Object.assign(row.dataset, { move, kind });
  const prefix = input.name.replace(/what$/, ""); // a verdict's page holds several forms
  for (const each of input.form.querySelectorAll("input")) {
    if (!stale.some((field) => each.name === prefix + field)) continue;
    if (each.type === "text") each.value = "";
    else [each.checked, each.dataset.chosen] = [false, ""];
  }
}
