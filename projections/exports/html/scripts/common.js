// Indexes the entries, sessions and scenes of the page. A "place" is an entry's index, from 0.
// Entry numbers may have gaps and come in any order, so they are never used as positions.

/** Returns the index of the last of the sorted values that is at most `limit`, or -1. */
function lastAtMost(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The blocks of rows into which the story is split, so that a browser lays out only those in view. */
const leaves = [...byId("story").querySelectorAll(".leaf")];
const entries = [];
const sessions = [];
const scenes = [];
for (const leaf of leaves) {
  for (let row = leaf.firstElementChild; row; row = row.nextElementSibling) {
    if (row.tagName === "ARTICLE") entries.push(row);
    else if (row.tagName === "HEADER") sessions.push({ row, place: entries.length });
    else if (row.tagName === "H3") scenes.push({ row, place: entries.length });
  }
}
const numbers = entries.map((entry) => Number(entry.id));
const placeById = new Map(entries.map((entry, place) => [entry.id, place]));
const placeOf = (entry) => placeById.get(entry.id);
const headingPlaces = new Set([...sessions, ...scenes].map(({ place }) => place));
const percent = (place) => `${(100 * place) / entries.length}%`;

/** Returns the session that an entry is in, and its scene if one began in that session. */
function headingsOver(place) {
  const [session, scene] = [sessions, scenes].map((headings) =>
    headings.findLast((heading) => heading.place <= place),
  );
  return { session, scene: scene && scene.place >= (session?.place ?? 0) ? scene : undefined };
}
