// Looks up each subject's state at a place, and draws a pool's values over time. See balances.py.
// A "track" is one subject's history, and a "look" is its name, pools and statuses at one moment.

const { tracks, looks: shelvedLooks } = dataIn("balances-data");
/** Those who have a card: the characters, and the pools of the table. */
const characters = tracks.filter((track) => ["character", "table-pool"].includes(track.kind));

function lookIn(slot) {
  if (!shelvedLooks[slot]) return null;
  const [name, gauges, conditions, bands] = shelvedLooks[slot];
  return { name, gauges, conditions, bands };
}

const slotAt = (track, place) => track.looks[lastAtMost(track.places, place)];
const lookAt = (track, place) => lookIn(slotAt(track, place));

/** Returns the ranges of places over which `read(look)` keeps one value, each with that value. */
function stretches(track, read) {
  const found = [];
  track.places.forEach((place, index) => {
    const look = lookIn(track.looks[index]);
    const value = look ? read(look) : undefined;
    const last = found.at(-1);
    if (last && last.value === value) return;
    if (last) last.end = place;
    found.push({ place, end: entries.length, value });
  });
  return found.filter(({ value }) => value !== undefined);
}

/** Returns the ranges over which a pool keeps each of its values. The result is cached. */
const courseOf = (track, pool) =>
  (track[`course of ${pool.key}`] ??= stretches(track, (look) => look.gauges[pool.gauge]?.[0]));
const peakOf = (course) => course.reduce((peak, { value }) => Math.max(peak, value), 1);
const troughOf = (course) => course.reduce((trough, { value }) => Math.min(trough, value), 0);

function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** Draws a pool's values as an SVG step chart, one unit wide for each entry, that fills its box. */
function drawCourse(course, peak, trough, dotted) {
  const drawing = shape("svg", {
    class: "course",
    viewBox: `0 0 ${entries.length} ${peak - trough}`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
  });
  const paths = { area: "", line: "", dots: "" };
  course.forEach(({ place, end, value }, index) => {
    const y = peak - value;
    const joined = course[index - 1]?.end === place;
    const step = `${joined ? "V" : `M${place} `}${y}H${end}`;
    paths.line += step;
    paths.area += joined ? step : `M${place} ${peak}V${y}H${end}`;
    if (course[index + 1]?.place !== end) paths.area += `V${peak}Z`;
    if (dotted) paths.dots += `M${place} ${y}h0`;
  });
  for (const [name, d] of Object.entries(paths)) drawing.append(shape("path", { class: name, d }));
  return drawing;
}
