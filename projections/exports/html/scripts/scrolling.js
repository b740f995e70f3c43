// Scrolls the story within the part of the window that the bars leave clear.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const MARGIN = 10;
/** How much of an explanation must show, in pixels, however tall its entry. */
const GLIMPSE = 110;
/** Whether the reader, and not this script, was the last to scroll. */
let reading = true;
let secondTry;
/** Where the window is, noted as it moves: a typed address moves it before the page hears. */
let spot = { y: 0 };

/** The cards cover the story only where they are a strip, whose height varies. */
function clearing() {
  const strip = getComputedStyle(byId("balances")).position === "fixed";
  const floor = byId(strip ? "balances" : "timeline").getBoundingClientRect().top;
  return { top: byId("toolbar").offsetHeight + MARGIN, bottom: floor - MARGIN };
}

/** `distance` says how far there is left to scroll. */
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

function toTop(row) {
  const { top, bottom } = clearing();
  const explanation = row.querySelector(".explanation")?.getBoundingClientRect();
  const glimpse = explanation ? Math.min(explanation.top + GLIMPSE, explanation.bottom) - bottom : -Infinity;
  return Math.max(row.getBoundingClientRect().top - top, glimpse);
}

function toMiddle(row) {
  const [box, { top, bottom }] = [row.getBoundingClientRect(), clearing()];
  return Math.min((box.top + box.bottom - top - bottom) / 2, toTop(row));
}

/** No further than it takes. */
const toSight = (row) => Math.min(Math.max(0, row.getBoundingClientRect().bottom - clearing().bottom), toTop(row));

/** The last entry that starts above a height in the window. */
function entryAbove(height) {
  const above = (row) => !row.hidden && row.getBoundingClientRect().top <= height;
  return [...(leaves.findLast(above)?.querySelectorAll(".entry") ?? [])].findLast(above);
}

/** Pixels from the top mean little in a long story, whose heights are guessed. An entry holds. */
function noteSpot() {
  const inSight = (entry) => !entry.hidden && Math.abs(entry.getBoundingClientRect().top) < innerHeight;
  const entry = !byId("story").hidden && (inSight(entries[current]) ? entries[current] : entryAbove(innerHeight));
  spot = entry ? { id: entry.id, top: entry.getBoundingClientRect().top, y: scrollY } : { y: scrollY };
}
