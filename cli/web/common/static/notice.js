// The answer to the last thing done. A refusal stays until it is dismissed.

import { byId, recall, remember } from "./shared.js";

const SHOWN_FOR = 6000;
let timer;

export function notify(html, isRefusal = false) {
  clearTimeout(timer);
  byId("said").innerHTML = html;
  byId("dismiss").hidden = !html;
  byId("notice").className = !html ? "" : isRefusal ? "shown refused" : "shown";
  const hasAdvice = byId("said").children.length > 1;
  if (html && !isRefusal) timer = setTimeout(notify, SHOWN_FOR * (hasAdvice ? 3 : 1), "");
}

/** A page that is not live is drawn again, and then gives the answer. */
export function reloadAndNotify(html) {
  remember("sessionStorage", "said", html);
  location.reload();
}

byId("dismiss").addEventListener("click", () => notify(""));
notify(recall("sessionStorage", "said") ?? "");
remember("sessionStorage", "said", null);
