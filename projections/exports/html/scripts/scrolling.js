// Scrolls the story within the part of the window that the bars leave clear.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const MARGIN = 10;
/** How much of an explanation must show, in pixels, however tall its entry. */
const GLIMPSE = 110;
/** Whether the reader, and not this script, was the last to scroll. */
let reading = true;
let secondTry;
/** The scroll position, saved on each scroll: a typed address moves the window before any event. */
let spot = { y: 0 };

/** Returns the top and bottom of the area that no bar covers. On a phone the cards are such a bar. */
function clearing() {
  const strip = getComputedStyle(byId("balances")).position === "fixed";
  const floor = byId(strip ? "balances" : "timeline").getBoundingClientRect().top;
  return { top: byId("toolbar").offsetHeight + MARGIN, bottom: floor - MARGIN };
}

/** Scrolls the window by what the function `distance` returns. */
function travel(distance, smooth) {
  reading = false;
  cancelAnimationFrame(secondTry);
  const move = () => {
    scrollBy({ top: distance(), behavior: smooth && !calm.matches ? "smooth" : "instant" });
    noteSpot();
  };
  move();
  // Leaves that were not laid out yet had only a guessed height.
  if (!smooth) secondTry = requestAnimationFrame(move);
}

const toUnderToolbar = () => document.querySelector("main").getBoundingClientRect().top - byId("toolbar").offsetHeight;

/** Returns the scroll distance that puts a row at the top, with the start of its explanation visible. */
function toTop(row) {
  const { top, bottom } = clearing();
  const explanation = row.querySelector(".explanation")?.getBoundingClientRect();
  const glimpse = explanation ? Math.min(explanation.top + GLIMPSE, explanation.bottom) - bottom : -Infinity;
  return Math.max(row.getBoundingClientRect().top - top, glimpse);
}

/** Returns the scroll distance that centres a row. */
function toMiddle(row) {
  const [box, { top, bottom }] = [row.getBoundingClientRect(), clearing()];
  return Math.min((box.top + box.bottom - top - bottom) / 2, toTop(row));
}

/** Returns the shortest scroll distance that shows a row. */
const toSight = (row) => Math.min(Math.max(0, row.getBoundingClientRect().bottom - clearing().bottom), toTop(row));

/** Returns the last entry that starts above a height in the window. */
function entryAbove(height) {
  const above = (row) => !row.hidden && row.getBoundingClientRect().top <= height;
  return [...(leaves.findLast(above)?.querySelectorAll(".entry") ?? [])].findLast(above);
}

/** Saves the scroll position relative to an entry, since the heights of a long story are estimates. */
function noteSpot() {
  const inSight = (entry) => !entry.hidden && Math.abs(entry.getBoundingClientRect().top) < innerHeight;
  const entry = !byId("story").hidden && (inSight(entries[current]) ? entries[current] : entryAbove(innerHeight));
  spot = entry ? { id: entry.id, top: entry.getBoundingClientRect().top, y: scrollY } : { y: scrollY };
}
