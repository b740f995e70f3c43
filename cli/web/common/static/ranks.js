// Keeps the order in which characters are tapped in an initiative's form, and sends them in it.

const rankOf = (box) => Number(box.dataset.rank ?? Number.MAX_SAFE_INTEGER);
const ticked = (field) => [...field.querySelectorAll("input:checked")].sort((one, other) => rankOf(one) - rankOf(other));

/** Numbers the ticked boxes from 1. Those that were just ticked come last. */
function renumber(field) {
  const boxes = ticked(field);
  for (const box of field.querySelectorAll("input")) {
    if (box.checked) box.dataset.rank = boxes.indexOf(box) + 1;
    else delete box.dataset.rank;
    box.parentElement.querySelector("i").textContent = box.dataset.rank ?? "";
  }
}

// In the capture phase, so that the ranks are right when the form asks for its preview.
document.addEventListener("input", ({ target }) => target.closest(".ranks") && renumber(target.closest(".ranks")), true);

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".ranks .everyone")) return;
  const boxes = [...target.closest(".ranks").querySelectorAll("input[data-everyone]")];
  for (const box of boxes) box.checked = true;
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("formdata", (event) => {
  const field = event.target.querySelector(".ranks");
  const boxes = field ? ticked(field) : [];
  if (boxes.length) event.formData.delete(boxes[0].name);
  for (const box of boxes) event.formData.append(box.name, box.value);
}, true);
