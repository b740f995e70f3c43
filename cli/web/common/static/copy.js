// Copies the text that stands beside a Copy button. `navigator.clipboard` is missing on plain HTTP.

import { notify } from "./notice.js";
import { element } from "./shared.js";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copied]");
  if (!button) return;
  const box = button.parentElement.querySelector("textarea");
  box.hidden = false;
  box.select();
  box.setSelectionRange(0, box.value.length); // `select` is not enough on an iPhone
  const isCopied = document.execCommand("copy");
  box.hidden = isCopied; // otherwise it stays selected, to be copied by hand
  if (isCopied) button.focus();
  notify(element("p", "", isCopied ? button.dataset.copied : button.dataset.uncopied).outerHTML, !isCopied);
});
