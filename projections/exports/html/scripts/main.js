// Ties the controls, the keys and the links to all of the above.

const on = (id, type, listener) => byId(id).addEventListener(type, listener);
let chartsLaid = false;

function show(view) {
  for (const each of ["story", "charts"]) {
    byId(each).hidden = each !== view;
    byId(`show-${each}`).setAttribute("aria-pressed", each === view);
  }
  if (view === "charts" && !chartsLaid) layCharts((place) => follow(`#${numbers[place]}`));
  chartsLaid ||= view === "charts";
}

function narrow() {
  search(byId("query").value, byId("who").value);
  if (byId("story").hidden) return select(current);
  if (matches.length === entries.length) return go(current);
  if (matches.length) select(matches[0]);
  scrollToRow(document.querySelector("main"), "start");
}

function widen() {
  byId("query").value = byId("who").value = "";
  search("", "");
}

/** `#57` opens that entry, and a session's link goes to its heading. */
function arrive() {
  const row = byId(location.hash.slice(1));
  const session = sessions.find((heading) => heading.row === row);
  if (!session && !row?.matches(".entry")) return;
  pause();
  show("story");
  if (row.hidden) widen();
  select(session?.place ?? placeOf(row));
  if (!session) explain(current, true);
  scrollToRow(row, "start");
}

function follow(hash) {
  if (location.hash !== hash) location.hash = hash;
  arrive();
}

function stepByHand(way) {
  pause();
  step(way);
}

const keys = {
  ArrowLeft: () => stepByHand(-1),
  ArrowRight: () => stepByHand(1),
  Enter: () => explain(current),
  Escape: () => explain(current, false),
  p: playOrPause,
  P: playOrPause,
  "/": () => byId("query").focus(),
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("#query, select") || (key === "Enter" && target.matches("a, button"))) return;
  if (!Object.hasOwn(keys, key)) {
    reading = target !== scrubber; // the key may well scroll
    return;
  }
  event.preventDefault();
  // Enter must go on to explain the new entry, and not press whatever had the focus.
  if (key.startsWith("Arrow") && target.closest("#story, .tabs, .contents")) target.blur();
  keys[key]();
});

for (const type of ["wheel", "touchmove", "pointerdown"]) {
  const startReading = ({ target }) => (reading = !target.closest(".live"));
  addEventListener(type, startReading, { passive: true });
}
addEventListener("scroll", followReader, { passive: true });
addEventListener("hashchange", arrive);

addEventListener("click", (event) => {
  const [link, entry] = ["a[href]", ".entry"].map((kind) => event.target.closest(kind));
  if (link?.hash === location.hash) arrive();
  if (link || !entry) return;
  pause();
  select(placeOf(entry));
  if (event.target.matches(".open")) explain(current);
});

on("scrubber", "input", () => {
  pause();
  go(scrubber.valueAsNumber);
});
on("previous", "click", keys.ArrowLeft);
on("next", "click", keys.ArrowRight);
on("play", "click", playOrPause);
on("speed", "click", changeSpeed);
on("who", "change", narrow);
on("query", "focus", () => setTimeout(prepareSearch));
on("query", "keydown", ({ key }) => key === "Enter" && byId("query").blur());
on("query", "input", () => {
  show("story");
  narrow();
});
on("show-story", "click", () => {
  show("story");
  go(current);
});
on("show-charts", "click", () => {
  show("charts");
  select(current);
  scrollToRow(document.querySelector("main"), "start");
});
on("theme", "click", () => {
  const sheet = byId("dark");
  sheet.media = matchMedia(sheet.media).matches ? "not all" : "screen";
});

document.documentElement.classList.add("scripted");
layTimeline();
pause();
select(openingPlace);
arrive();
