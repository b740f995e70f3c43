// Shows the cards beside the story: everyone's pools and statuses just after the current entry.

const MOST_PIPS = 14;
const cards = new Map();

/** Builds the row of one pool on a card, with its change since the entry before. */
function layPool(track, pool, look, earlier) {
  const [value, most] = look.gauges[pool.gauge];
  const change = value - (earlier?.gauges[pool.gauge]?.[0] ?? value);
  const scale = most || peakOf(courseOf(track, pool));
  const meter = element("span", "meter");
  meter.classList.toggle("pips", scale <= MOST_PIPS);
  meter.classList.toggle("boundless", most === null);
  meter.style.setProperty("--value", String(Math.max(0, Math.min(value, scale))));
  meter.style.setProperty("--scale", scale);
  const balance = element("span", "balance", element("b", "", value), most === null ? "" : `/${most}`);
  const moved = element("span", "change", change ? `${change > 0 ? "+" : "−"}${Math.abs(change)}` : "");
  const row = element("p", "pool", element("span", "label", track.kind === "character" ? pool.label : ""), meter, moved, balance);
  row.dataset.pool = pool.key;
  return row;
}

function makeCard(track) {
  const parts = { former: element("p", "former"), body: element("div", "pools") };
  parts.former.dataset.says = byId("cast").dataset.former;
  const head = element("p", "head", element("b", "name", track.name));
  head.title = track.name; // a long one is cut short
  if (track.npc) head.append(element("small", "", byId("cast").dataset.npc));
  if (track.pools.length) {
    const course = courseOf(track, track.pools[0]);
    parts.cursor = element("i", "cursor");
    head.append(element("span", "spark", drawCourse(course, peakOf(course), troughOf(course)), parts.cursor));
  }
  parts.card = element("div", "", head, parts.former, parts.body);
  cards.set(track, parts);
  return parts;
}

/** Returns a character's card, updated for this place, or null if they are not in play there. */
function cardAt(track, place) {
  const slot = slotAt(track, place);
  const look = lookIn(slot);
  if (!look) return null;
  const parts = cards.get(track) ?? makeCard(track);
  const earlierSlot = place ? slotAt(track, place - 1) : slot;
  if (parts.slot !== slot || parts.earlierSlot !== earlierSlot) {
    Object.assign(parts, { slot, earlierSlot });
    const moved = slot === earlierSlot ? "" : "moved";
    parts.card.className = ["card", `hue-${track.hue}`, moved, ...look.bands].join(" ");
    if (look.name === track.name) parts.former.replaceChildren();
    else fill(parts.former, look.name);
    parts.body.replaceChildren(
      ...track.pools.filter((pool) => look.gauges[pool.gauge]).map((pool) => layPool(track, pool, look, lookIn(earlierSlot))),
      element("p", "conditions", ...look.conditions.map((text) => element("span", "", text))),
    );
  }
  if (parts.cursor) parts.cursor.style.left = percent(place);
  return parts.card;
}

/** Scrolls the cast panel until a card is visible. `scrollIntoView` would move the story too. */
function bringIntoPanel(card) {
  const panel = byId("cast");
  const [box, frame] = [card, panel].map((each) => each.getBoundingClientRect());
  const overflow = (start, end) => Math.min(box[start] - frame[start], Math.max(0, box[end] - frame[end]));
  panel.scrollBy(overflow("left", "right"), overflow("top", "bottom"));
}

/** Shows the cards of those who are in play at this place. */
function showCast(place) {
  const panel = byId("cast");
  const present = characters.map((track) => cardAt(track, place)).filter(Boolean);
  const same = present.length === panel.children.length && present.every((card, at) => card === panel.children[at]);
  if (!same) panel.replaceChildren(...present);
  const setting = tracks.filter((track) => !characters.includes(track)).map((track) => lookAt(track, place));
  byId("setting").replaceChildren(...setting.filter(Boolean).map(({ name }) => element("span", "", name)));
  byId("moment").textContent = `#${numbers[place]}`;
  const moved = panel.querySelector(".moved");
  if (moved) bringIntoPanel(moved);
}
