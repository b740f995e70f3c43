// Copies the text that stands beside a Copy button. `navigator.clipboard` is missing on plain HTTP.
// A button with a `data-source` first asks the server for the text.

import { notify } from "./notice.js";
import { ask } from "./requests.js";
import { byId, element } from "./shared.js";

function copy(button, box) {
  box.hidden = false;
  box.select();
  box.setSelectionRange(0, box.value.length); // `select` is not enough on an iPhone
  const isCopied = document.execCommand("copy");
  box.hidden = isCopied; // otherwise it stays selected, to be copied by hand
  if (isCopied) button.focus();
  notify(element("p", "", isCopied ? button.dataset.copied : button.dataset.uncopied).outerHTML, !isCopied);
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copied]");
  if (!button) return;
  const box = button.parentElement.querySelector("textarea");
  // A browser may refuse to copy after a wait. The text is then on show, and a second tap copies it.
  if (button.dataset.source && box.hidden) {
    const answer = await ask(button.dataset.source).catch(() => null);
    if (!answer?.ok) return notify(answer?.said ?? byId("offline").innerHTML, true);
    box.value = answer.text;
  }
  copy(button, box);
});
