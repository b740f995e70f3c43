// Switches between the story and the charts, applies the filters, and follows links.

let chartsLaid = false;

function show(view) {
  for (const each of ["story", "charts"]) {
    byId(each).hidden = each !== view;
    byId(`show-${each}`).setAttribute("aria-pressed", String(each === view));
  }
  if (view === "charts" && !chartsLaid) layCharts((place) => follow(`#${numbers[place]}`));
  chartsLaid ||= view === "charts";
  labelExtract();
}

/** Labels a filtered page for printing, where no toolbar shows the filters. Charts ignore the search. */
function labelExtract() {
  const [query, who] = [byId("story").hidden ? "" : byId("query").value.trim(), byId("who")];
  const parts = { query, who: who.value && who.selectedOptions[0].text };
  for (const [name, text] of Object.entries(parts)) {
    byId(`extract-${name}`).hidden = !text;
    fill(byId(`extract-${name}`), text);
  }
  byId("extract").hidden = !parts.query && !parts.who;
}

function refilter() {
  search(byId("query").value, byId("who").value);
  scrubber.disabled = !matches.length;
  labelExtract();
}

/** Selects the first match from the reader's own place, and remembers that place for a wider search. */
function settle() {
  const place = chosen;
  select(matchFrom(place, 1) ?? place);
  chosen = place;
}

/** Applies the search and the character filter, and scrolls to the current match. */
function narrow() {
  pause();
  refilter();
  settle();
  if (byId("story").hidden) return;
  // The cover stays away, or the field would slide about under the reader's fingers.
  const entry = entries[current];
  travel(() => Math.max(toUnderToolbar(), entry.hidden ? -Infinity : toMiddle(entry)));
}

function toggleFold(row) {
  const fold = folds.find((each) => each.row === row);
  fold.open = !fold.open;
  reading = false;
  refilter();
  if (entries[current].hidden) settle();
}

/** Shows a hidden entry, by opening its fold and, if need be, clearing the filters. */
function uncover(place) {
  if (!entries[place].hidden) return;
  if (isFolded(place)) foldAt.get(place).open = true;
  refilter();
  if (entries[place].hidden) widen();
}

function widen() {
  byId("query").value = byId("who").value = "";
  refilter();
}

/** Goes to what the address names: `#57` opens that entry, and a session's or a scene's link goes to its heading.
 *  A scene is shown whole, so that a search result can be read in its context. */
function arrive() {
  const id = location.hash.slice(1);
  const row = byId(id);
  const heading = [...sessions, ...scenes].find((each) => each.row === row);
  if (!heading && !row?.matches(".entry")) {
    fill(byId("absent").firstElementChild, id);
    byId("absent").hidden = !/^\d{1,12}$/.test(id);
    return;
  }
  pause();
  show("story");
  if (!heading) uncover(placeOf(row));
  else if (row.hidden || row.matches(".scene")) widen();
  select(heading ? (matchFrom(heading.place, 1) ?? heading.place) : placeOf(row));
  if (!heading) explain(current, true);
  travel(() => toTop(row));
}

/** Follows a link within the page, as a new step of the browser's history. */
function follow(hash) {
  const there = hash === location.hash && hash === `#${numbers[current]}` && !byId("story").hidden;
  if (!there) leave(hash);
  arrive();
}

function turnTo(view) {
  if (byId(view).hidden) leave(location.hash);
  show(view);
  settle();
  if (view === "charts") travel(toUnderToolbar);
  else if (matches.length) centre(entries[current]);
}
