// Runs a form's dice pads: adds each tapped face to the throw, and says which die is next.

const facesIn = (input) => input.value.split(/[\s,]+/).filter(Boolean);

/** Adds the tapped face to the dice field, or erases the last one. A lone die is replaced,
 *  and a tap after the last of several is refused.
 *  Where a face may call for more dice, their count holds only if the form `isPreviewed`. */
export function tapFace(button, isPreviewed) {
  const pad = button.closest(".dice");
  const input = pad.querySelector("input");
  const face = button.closest(".digits") ? percentileFace(button, pad) : button.dataset.face;
  if (face === undefined) return;
  const isCounted = isPreviewed || !("openEnded" in pad.dataset);
  const [faces, count] = [facesIn(input), isCounted ? Number(input.dataset.count) : Infinity];
  const isOneTooMany = Boolean(face) && count > 1 && faces.length >= count;
  if (!face) {
    if (!releaseDigits(pad).length) faces.pop();
  } else if (count === 1) faces.splice(0, faces.length, face);
  else if (!isOneTooMany) faces.push(face);
  input.value = faces.join(",");
  pad.classList.toggle("overfull", isOneTooMany);
  showNextDice();
}

/** Holds down the tens or the units of a d100. Returns its face once both are down. */
function percentileFace(button, pad) {
  for (const each of button.parentElement.children) each.setAttribute("aria-pressed", String(each === button));
  if (heldDigits(pad).length < 2) return undefined;
  return String(Number(releaseDigits(pad).join("")) || 100);
}

const heldDigits = (pad) => [...pad.querySelectorAll(".digits [aria-pressed=true]")];

/** Returns the reason why a form cannot be sent while half of a d100 is tapped, or nothing. */
export const halfTapped = (form) => heldDigits(form)[0]?.parentElement.dataset.half;

/** Releases the digits that are held down, and returns them. */
function releaseDigits(pad) {
  const held = heldDigits(pad);
  for (const each of held) each.setAttribute("aria-pressed", "false");
  return held.map((each) => each.dataset.face);
}

function showNextDice() {
  for (const pad of document.querySelectorAll("#panel .dice")) {
    const lines = [...pad.querySelectorAll(".next-die > span")];
    const next = Math.min(facesIn(pad.querySelector("input")).length, lines.length - 1);
    lines.forEach((line, place) => line.toggleAttribute("hidden", place !== next));
  }
}

document.addEventListener("patched", showNextDice);
document.addEventListener("input", showNextDice);
