// Draws a chart for each pool, with a lane for each character. A lane is drawn when it comes into view.

const MOST_DOTS = 150;
const DOT_RADIUS = 4;
const MOST_AXIS_LABELS = 12;
const BANDS = [...document.querySelectorAll("[data-band]")];
const lanes = new Map();
/** The range of entries that each shaded band covers, by its element. */
const spells = new Map();

const bandsOf = (track, band) => stretches(track, (look) => look.bands.includes(band) || undefined);

function placed(made, place, end) {
  made.style.left = percent(place);
  if (end) made.style.width = percent(end - place);
  return made;
}

/** Returns the points that can be chosen in a lane: each change of its pool, and each band's start. */
function pointsOf({ track, pool, course }) {
  const starts = BANDS.flatMap(({ dataset }) => bandsOf(track, dataset.band));
  const places = [...new Set([...course, ...starts].map(({ place }) => place))].sort((a, b) => a - b);
  return places.map((place) => ({ place, value: lookAt(track, place).gauges[pool.gauge]?.[0] ?? 0 }));
}

/** Returns the point that the pointer is aiming at. A band's mark selects the band's start. Its
 *  shading selects a point outside it only on that point's dot, or at the edge of a wide band. */
function aimedPoint({ points, plot, peak, trough }, { target, clientX, clientY }) {
  const box = plot.getBoundingClientRect();
  const across = ({ place }) => Math.abs(box.left + (box.width * place) / entries.length - clientX);
  const down = ({ value }) => Math.abs(box.bottom - (box.height * (value - trough)) / (peak - trough) - clientY);
  const nearest = (among) => among.reduce((best, point) => (across(point) < across(best) ? point : best));
  const [spell, point] = [spells.get(target.closest(".band")), nearest(points)];
  if (!spell) return point;
  if (target.matches(".mark")) return points.find(({ place }) => place === spell.place);
  const wide = target.offsetWidth > 4 * DOT_RADIUS;
  if (across(point) <= DOT_RADIUS && (wide || down(point) <= DOT_RADIUS)) return point;
  return nearest(points.filter(({ place }) => place >= spell.place && place < spell.end));
}

/** Moves a lane's ring and tooltip to a point. */
function pointAt(lane, point) {
  const story = entries[point.place].querySelector(".told").textContent;
  lane.tip.replaceChildren(element("b", "", `#${numbers[point.place]} · ${lane.pool.label} ${point.value}`), story);
  lane.tip.style.setProperty("--x", percent(point.place));
  placed(lane.ring, point.place).style.bottom = `${(100 * (point.value - lane.trough)) / (lane.peak - lane.trough)}%`;
  lane.point = point;
}

function drawLane(lane, visit) {
  const { track, course, plot } = lane;
  for (const { dataset } of BANDS) {
    for (const spell of bandsOf(track, dataset.band)) {
      const band = element("i", `band ${dataset.band}`, element("i", "mark"));
      spells.set(band, spell);
      plot.append(placed(band, spell.place, spell.end));
    }
  }
  const points = (lane.points = pointsOf(lane));
  const drawing = drawCourse(course, lane.peak, lane.trough, course.length <= MOST_DOTS);
  const zero = lane.trough ? `M0 ${lane.peak}H${entries.length}` : "";
  const d = sessions.map(({ place }) => `M${place} 0V${lane.peak - lane.trough}`).join("") + zero;
  drawing.prepend(shape("path", { class: "grid", d }));
  Object.assign(lane, { tip: element("span", "tip"), ring: element("i", "ring") });
  plot.append(drawing, lane.cursor, lane.ring, lane.tip);
  pointAt(lane, points[0]);
  plot.addEventListener("pointermove", (event) => pointAt(lane, aimedPoint(lane, event)));
  plot.addEventListener("click", (event) => visit((event.detail ? aimedPoint(lane, event) : lane.point).place));
  plot.addEventListener("keydown", (event) => {
    const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    pointAt(lane, points[points.indexOf(lane.point) + way] ?? lane.point);
  });
}

function layLane(lane) {
  const { track, pool, peak, trough } = lane;
  Object.assign(lane, { plot: element("button", "plot"), cursor: element("i", "cursor"), now: element("span", "now") });
  Object.assign(lane.plot.dataset, { peak, trough });
  lane.plot.setAttribute("aria-label", `${track.name}, ${pool.label}`);
  const label = element("p", "", element("b", "name", track.name), lane.now);
  const row = element("div", `lane hue-${track.hue}`, label, lane.plot);
  row.dataset.who = track.id;
  lanes.set(row, lane);
  return row;
}

function layFigure(drawn) {
  const peak = Math.max(...drawn.map(({ course }) => peakOf(course)));
  const trough = Math.min(...drawn.map(({ course }) => troughOf(course)));
  const every = Math.ceil(sessions.length / MOST_AXIS_LABELS);
  const labels = sessions
    .filter((_, index) => index % every === 0)
    .map(({ row, place }) => placed(element("span", "", row.dataset.number), place));
  const axis = element("p", "axis", ...labels);
  if (labels.length) axis.dataset.label = byId("figures").dataset.axis;
  const rows = drawn.map((lane) => layLane({ ...lane, peak, trough }));
  const figure = element("figure", "", element("figcaption", "", drawn[0].pool.label), ...rows, axis);
  figure.dataset.pool = drawn[0].pool.key;
  return figure;
}

/** Builds the charts. `visit` is called with the place of a point that the reader chose. */
function layCharts(visit) {
  const figures = new Map();
  for (const track of characters) {
    for (const pool of track.pools) {
      const course = courseOf(track, pool);
      const key = `${pool.game} ${pool.key}`;
      const eventful = course.length > 1 || BANDS.some(({ dataset }) => bandsOf(track, dataset.band).length);
      if (!track.npc || eventful) figures.set(key, [...(figures.get(key) ?? []), { track, pool, course }]);
    }
  }
  byId("figures").append(...[...figures.values()].map(layFigure));
  for (const key of BANDS) {
    key.hidden = !characters.some((track) => track.pools.length && bandsOf(track, key.dataset.band).length);
  }
  const draw = (row) => lanes.get(row).tip || drawLane(lanes.get(row), visit);
  const watcher = new IntersectionObserver(
    (sightings) => sightings.filter((seen) => seen.isIntersecting).forEach((seen) => draw(seen.target)),
    { rootMargin: "100% 0px" },
  );
  for (const row of lanes.keys()) watcher.observe(row);
  addEventListener("beforeprint", () => [...lanes.keys()].forEach(draw));
}

/** Moves the charts' cursors to this place, and shows only the lanes of `who`, if given. */
function showCharts(place, who) {
  fill(byId("charted"), `#${numbers[place]}`);
  for (const [row, { track, pool, cursor, now }] of lanes) {
    row.hidden = Boolean(who) && row.dataset.who !== who;
    placed(cursor, place);
    now.textContent = lookAt(track, place)?.gauges[pool.gauge]?.[0] ?? "";
  }
  for (const figure of byId("figures").querySelectorAll("figure")) figure.hidden = !figure.querySelector(".lane:not([hidden])");
}
