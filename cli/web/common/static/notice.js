// Shows the answer to the last action in a notice. A refusal stays until it is dismissed.

import { byId, recall, remember } from "./shared.js";

const SHOWN_FOR = 6000;
let timer;

/** Shows this HTML in the notice, or hides the notice if it is empty. */
export function notify(html, isRefusal = false) {
  clearTimeout(timer);
  byId("said").innerHTML = html;
  byId("dismiss").hidden = !html;
  byId("notice").className = !html ? "" : isRefusal ? "shown refused" : "shown";
  const hasAdvice = byId("said").children.length > 1;
  if (html && !isRefusal) timer = setTimeout(notify, SHOWN_FOR * (hasAdvice ? 3 : 1), "");
}

/** Reloads a page that has no live content, and then shows the answer. */
export function reloadAndNotify(html) {
  remember("sessionStorage", "said", html);
  location.reload();
}

byId("dismiss").addEventListener("click", () => notify(""));
notify(recall("sessionStorage", "said") ?? "");
remember("sessionStorage", "said", null);
