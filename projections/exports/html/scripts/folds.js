// Folds each run of voided entries behind a button. Where scripts are off, they simply show.

const folds = [];
/** The fold of each voided entry, by place. */
const foldAt = new Map();

for (const entry of byId("story").querySelectorAll(".entry.voided")) {
  const place = placeOf(entry);
  const joins = foldAt.has(place - 1) && !headingPlaces.has(place);
  if (!joins) {
    folds.push({ row: element("button", "fold"), places: [], open: false });
    entry.before(folds.at(-1).row);
  }
  folds.at(-1).places.push(place);
  foldAt.set(place, folds.at(-1));
}

const isFolded = (place) => foldAt.get(place)?.open === false;

/** Counts on each button the entries that fit the search, and returns the buttons that have any. */
function labelFolds(fits) {
  const { voidedOne, voidedMany } = byId("story").dataset;
  return folds.flatMap(({ row, places, open }) => {
    const count = places.filter(fits).length;
    const label = `${count} ${count === 1 ? voidedOne : voidedMany}`;
    if (row.textContent !== label) row.textContent = label;
    row.setAttribute("aria-expanded", open);
    return count ? [row] : [];
  });
}
