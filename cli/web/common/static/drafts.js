// Keeps a half-filled form of boxes, such as a character's sheet, until it is recorded or given up.
// The button that opened it finds it again, even after other forms or pages.

import { notify } from "./notice.js";
import { recall, remember } from "./shared.js";

const STORE = `boxes ${document.body.dataset.base}`;

/** @returns {{start: string, key: string, values: string}[]} `start` is what the form's button asked for. */
const drafts = () => recall("sessionStorage", STORE) ?? [];
const boxes = () => document.querySelector("#panel .boxes");
const isKept = (key) => drafts().some((draft) => draft.key === key);
const forget = (key) => remember("sessionStorage", STORE, drafts().filter((draft) => draft.key !== key));

/** Returns the values that were left in the form that `start` opens, if any. */
export const keptValues = (start) => drafts().find((draft) => draft.start === start)?.values;

/** Keeps the open form's values, once it has been edited. `key` is its submission key. */
export function keep(start, key, values, isEdited) {
  const former = drafts().find((draft) => draft.key === key || draft.start === start);
  if (!boxes() || !(former || isEdited)) return;
  forget(former?.key);
  remember("sessionStorage", STORE, [...drafts(), { start: former?.start ?? start, key, values }]);
}

/** Says that the form that has just been left is kept, if it is. */
export function sayIfKept(key) {
  if (isKept(key)) notify(`<p>${boxes().dataset.kept}</p>`);
}

/** Asks before a kept form is given up. Returns whether it may close. */
export function mayDiscard(key) {
  if (isKept(key) && !confirm(boxes().dataset.discard)) return false;
  forget(key);
  return true;
}

document.addEventListener("answered", ({ detail }) => detail.ok && forget(detail.key));
