// Runs a form's dice pads: adds each tapped face to the throw, and says which die is next.

const facesIn = (input) => input.value.split(/[\s,]+/).filter(Boolean);

/** Adds the tapped face to the dice field, or erases the last one. A lone die is replaced,
 *  and a tap after the last of several is refused. */
export function tapFace(button) {
  const pad = button.closest(".dice");
  const input = pad.querySelector("input");
  const [faces, count, { face }] = [facesIn(input), Number(input.dataset.count), button.dataset];
  const isOneTooMany = Boolean(face) && count > 1 && faces.length >= count;
  if (!face) faces.pop();
  else if (count === 1) faces.splice(0, faces.length, face);
  else if (!isOneTooMany) faces.push(face);
  input.value = faces.join(",");
  pad.classList.toggle("overfull", isOneTooMany);
  showNextDice();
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
