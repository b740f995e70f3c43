// Runs the command line at the foot of the Play screen, with completion.

import { byId, recall, remember } from "./shared.js";
import { ask, send } from "./requests.js";

const [line, offers] = [byId("line"), byId("offers")];
const KEY = `line ${document.body.dataset.base}`;

function set(text) {
  line.value = text;
  complete();
}

/** Saves what is typed, and shows the server's completions for it. */
async function complete() {
  const typed = line.value;
  remember("sessionStorage", KEY, typed);
  const answer = typed && (await ask(`complete?${new URLSearchParams({ line: typed })}`).catch(() => null));
  if (line.value === typed) offers.innerHTML = answer?.ok ? answer.said : "";
}

if (line) {
  line.value = recall("sessionStorage", KEY) ?? "";
  line.addEventListener("input", complete);
  line.addEventListener("keydown", (event) => {
    const first = offers.querySelector("button")?.dataset.line;
    if (event.key === "Escape") offers.replaceChildren();
    // Only within a word, so that Tab can still leave the line.
    if (event.key !== "Tab" || event.shiftKey || !first || first === line.value || /\s$/.test(line.value)) return;
    event.preventDefault();
    set(first);
  });
  offers.addEventListener("click", ({ target }) => {
    if (!target.dataset.line) return;
    set(target.dataset.line);
    line.focus();
  });
  byId("typing").addEventListener("submit", (event) => {
    event.preventDefault();
    if (!line.value.trim()) return;
    send("do", new URLSearchParams({ line: line.value, seen: document.querySelector("[data-seen]").dataset.seen }));
    set("");
  });
  document.addEventListener("answered", ({ detail: { ok, next, values } }) => {
    const sent = new URLSearchParams(values);
    if (!ok && !next && sent.has("line") && !line.value) line.value = sent.get("line");
    // The line was put back while the GM was asked who may read it.
    if (ok && sent.has("readers") && line.value === sent.get("line")) set("");
    // Or it was refused, and a button has sent it again with one more option.
    if (ok && sent.get("line")?.startsWith(`${line.value} --`)) set("");
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea") || byId("panel").open) return;
    event.preventDefault();
    line.focus();
  });
}
