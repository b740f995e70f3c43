// Tracks the current entry, which moves with the scrubber, the step and play buttons, and scrolling.

const MOST_TICKS = 120;
const SPEEDS = [1, 2, 4];
const READING_BAND = [0.3, 0.55]; // of the window's height
const scrubber = byId("scrubber");
/** The cast is usually in by the time that the first session starts. */
const openingPlace = sessions[0]?.place < 20 ? sessions[0].place : 0;
let current = 0;
/** The place that the reader last went to. A search moves `current`, and leaves this. */
let chosen = 0;
let speed = SPEEDS[0];
let playing = null;

/** Makes an entry the current one, and updates the scrubber, the cards and the charts. */
function select(place) {
  entries[current].removeAttribute("aria-current");
  current = chosen = place;
  byId("absent").hidden = true;
  entries[place].setAttribute("aria-current", "step");
  const { session, scene } = headingsOver(place);
  const titles = [session?.row.firstElementChild, scene?.row].filter(Boolean);
  const whereabouts = titles.map((title) => ` · ${title.textContent}`).join("");
  byId("whereabouts").replaceChildren(element("b", "", `#${numbers[place]}`), whereabouts);
  scrubber.value = place;
  scrubber.style.setProperty("--done", String(place / Math.max(1, entries.length - 1)));
  scrubber.setAttribute("aria-valuetext", byId("whereabouts").textContent);
  showCast(place);
  if (!byId("charts").hidden) showCharts(place, byId("who").value);
}

function centre(entry, smooth) {
  travel(() => (entry.querySelector(".explanation") ? toTop : toMiddle)(entry), smooth);
}

/** Selects an entry and scrolls to it. */
function go(place, smooth = false) {
  select(place);
  if (!byId("story").hidden) centre(entries[place], smooth);
}

/** Goes to the next match, or to the one before. Returns false if there is none. */
function step(way) {
  const place = matches[way > 0 ? lastAtMost(matches, current) + 1 : lastAtMost(matches, current - 1)];
  if (place !== undefined) go(place, Math.abs(place - current) < 10);
  return place !== undefined;
}

function pause() {
  clearTimeout(playing);
  playing = null;
  byId("play").setAttribute("aria-pressed", "false");
}

function playOn() {
  const letters = sentencesOf(entries[current]).reduce((sum, part) => sum + part.textContent.length, 0);
  const wait = Math.min(900 + 22 * letters, 6000) / speed;
  playing = setTimeout(() => (step(1) ? playOn() : pause()), wait);
}

function playOrPause() {
  if (playing || !matches.length) return pause();
  if (!step(1)) go(matches[0]);
  byId("play").setAttribute("aria-pressed", "true");
  playOn();
}

function changeSpeed() {
  speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  byId("speed").textContent = `${speed}×`;
}

/** Selects the entry that the reader has scrolled to, so that the balances follow. */
function followReader() {
  if (!reading || byId("story").hidden) return;
  const [top, bottom] = READING_BAND.map((share) => share * innerHeight);
  const box = entries[current].getBoundingClientRect();
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  if (!atEnd && box.bottom >= top && box.top <= bottom) return;
  const entry = atEnd ? entries[matches.at(-1)] : entryAbove(box.top > bottom ? bottom : top);
  const place = entry && placeOf(entry);
  if (place !== undefined && place !== current) select(place);
  else if (!scrollY && matches.includes(openingPlace)) select(openingPlace);
}

function layTimeline() {
  scrubber.max = String(entries.length - 1);
  const marked = (mood) => [...byId("story").querySelectorAll(`.entry.${mood}:not(.voided)`)].map(placeOf);
  const kinds = { start: sessions.map(({ place }) => place), grave: marked("grave"), disputed: marked("disputed") };
  for (const [kind, places] of Object.entries(kinds)) {
    for (const place of places.length > MOST_TICKS ? [] : places) {
      const tick = element("i", kind);
      tick.style.left = `${(100 * place) / Math.max(1, entries.length - 1)}%`;
      byId("ticks").append(tick);
    }
  }
}
