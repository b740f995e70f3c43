// Sends requests to the server. A write is queued, survives a reload, and is retried under the same
// key until it is answered. Whatever may write goes through `send` or `sendFile`, which add the
// current state of the Secret switch.

import { withSecrecy } from "./secret.js";
import { byId, recall, remember } from "./shared.js";

const base = document.body.dataset.base;
const QUEUE = `unsent ${base}`;
const queue = recall("sessionStorage", QUEUE) ?? [];
const PATIENCE = 40_000; // a busy campaign is waited for 30 s

/** Returns a random submission key. `randomUUID` is missing on plain HTTP. */
export const newKey = () => [...crypto.getRandomValues(new Uint32Array(3))].join("-");

/**
 * Makes a request, and resolves to the server's answer.
 * @param {string} route
 * @param {RequestInit} [options]
 * @returns {Promise<Answer>}
 */
export async function ask(route, options) {
  const answer = await fetch(base + route, options);
  return { ok: answer.ok, ...(await answer.json()) };
}

/** Returns a form's fields. No form has a named file field, so each value is text. */
export const fieldsOf = (form) => new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));

/** Posts values once, with no retry, and resolves to the answer. */
export const post = (route, values) =>
  ask(route, { method: "POST", body: new URLSearchParams(values), signal: AbortSignal.timeout?.(PATIENCE) });

/** Queues a write. Its answer comes as an `answered` event, even after a reload. */
export function send(route, values, key = newKey()) {
  if (queue.some((waiting) => waiting.key === key)) return;
  queue.push({ route, values: String(withSecrecy(values)), key });
  remember("sessionStorage", QUEUE, queue);
  if (queue.length === 1) drain();
}

/** Sends `body` as a file. Resolves to the answer, or to null if the server cannot be reached. */
export const sendFile = (route, values, body) =>
  ask(`${route}${route.includes("?") ? "&" : "?"}${withSecrecy(values)}`, { method: "PUT", body }).catch(() => null);

/** Sends the queued writes in order, retrying each until it is answered. */
async function drain() {
  while (queue.length) {
    const [sent] = queue;
    const slow = setTimeout(() => showUnsent(true), 1500);
    const answer = await post(sent.route, `${sent.values}&submission=${sent.key}`).catch(() => null);
    clearTimeout(slow);
    showUnsent(!answer);
    if (!answer) {
      await new Promise((resume) => setTimeout(resume, 1000));
      continue;
    }
    queue.shift();
    remember("sessionStorage", QUEUE, queue);
    // Not at once: a listener that sends something must find this loop over, or still waiting.
    setTimeout(() => document.dispatchEvent(new CustomEvent("answered", { detail: { ...sent, ...answer } })));
  }
}

function showUnsent(isUnsent) {
  byId("unsent").hidden = !isUnsent;
  document.dispatchEvent(new CustomEvent("unsent", { detail: isUnsent && byId("unsent").textContent }));
}

drain();
