// Makes Back, Forward and reload restore the view. Each step of the browser's history has a key,
// under which its view is saved. Entries are saved by number, as the file may be exported again.

const MOST_STEPS = 100; // more than a browser goes back
const steps = new Map(recall("sessionStorage", location.pathname));
let stepKey;

/** Saves the current view under the current step's key. */
function keepStep() {
  steps.delete(stepKey);
  steps.set(stepKey, {
    view: byId("story").hidden ? "charts" : "story",
    query: byId("query").value,
    who: byId("who").value,
    current: numbers[current],
    chosen: numbers[chosen],
    explained: [...byId("story").getElementsByClassName("explanation")].map((part) => part.parentElement.id),
    unfolded: folds.filter(({ open }) => open).map(({ places }) => numbers[places[0]]),
    spot,
  });
}

/** Shows a saved view. */
function restore(step) {
  pause();
  byId("query").value = step.query;
  byId("who").value = step.who;
  if (!byId("who").value) byId("who").selectedIndex = 0;
  for (const fold of folds) fold.open = step.unfolded.includes(numbers[fold.places[0]]);
  for (const part of byId("story").querySelectorAll(".explanation")) explain(placeOf(part.parentElement), false);
  for (const id of step.explained) if (placeById.has(id)) explain(placeById.get(id), true);
  show(step.view);
  refilter();
  select(placeById.get(`${step.current}`) ?? openingPlace);
  chosen = placeById.get(`${step.chosen}`) ?? current;
  const { id, top, y } = step.spot;
  const entry = entries[placeById.get(id)];
  travel(() => (entry && !entry.hidden ? entry.getBoundingClientRect().top - top : y - scrollY));
}

const newKey = () => Math.random().toString(36).slice(2);

/** Starts a new step, from which Back returns to what is on screen now. */
function leave(hash) {
  noteSpot();
  keepStep();
  stepKey = newKey();
  history.pushState(stepKey, "", Object.assign(new URL(location.href), { hash }));
}

/** Shows the step that the browser is at: as it was left or, if it is new, by its address. */
function enterStep() {
  stepKey = history.state ?? newKey();
  history.replaceState(stepKey, "");
  if (steps.has(stepKey)) restore(steps.get(stepKey));
  else arrive();
}

function storeSteps() {
  noteSpot();
  keepStep();
  remember("sessionStorage", location.pathname, [...steps].slice(-MOST_STEPS));
}

function watchHistory() {
  history.scrollRestoration = "manual";
  addEventListener("scroll", noteSpot, { passive: true });
  addEventListener("popstate", () => {
    keepStep();
    enterStep();
  });
  addEventListener("pagehide", storeSteps);
  // A phone may drop a page that is in the background, and give no `pagehide`.
  document.addEventListener("visibilitychange", () => document.hidden && storeSteps());
  enterStep();
}
