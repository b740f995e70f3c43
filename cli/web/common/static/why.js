// Opens an entry's explanation under it.

import { notify } from "./notice.js";
import { ask } from "./requests.js";

document.addEventListener("click", async ({ target }) => {
  const entry = target.matches(".open") && target.closest(".entry");
  if (!entry) return;
  const opens = target.getAttribute("aria-expanded") === "false";
  const answer = opens && (await ask(`why/${entry.dataset.entry}`).catch(() => null));
  entry.querySelector(".explanation")?.remove();
  target.setAttribute("aria-expanded", String(Boolean(answer?.ok)));
  if (answer?.ok) entry.insertAdjacentHTML("beforeend", answer.said);
  else if (answer) notify(answer.said, true);
});
